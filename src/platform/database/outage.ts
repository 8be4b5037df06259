const OUTAGE_CODES = new Set([
  'ECONNREFUSED',
  // PostgreSQL: shutting down, crashed, starting up, out of connections.
  '57P01',
  '57P02',
  '57P03',
  '53300',
  // Prisma: unreachable, timed out, connection closed, no connection free, transaction not started in time.
  'P1001',
  'P1008',
  'P1017',
  'P2024',
  'P2028',
]);

interface DatabaseError {
  code?: string;
  message?: string;
  meta?: { driverAdapterError?: DatabaseError };
  cause?: { kind?: string; originalCode?: string };
}

/** Whether trying again later may help. */
export function isDatabaseDown(error: unknown): boolean {
  const { code, message, meta, cause } = (error ?? {}) as DatabaseError;
  return (
    OUTAGE_CODES.has(code ?? cause?.originalCode ?? '') ||
    ['DatabaseNotReachable', 'ConnectionClosed'].includes(cause?.kind ?? '') ||
    (message?.startsWith('Connection terminated') ?? false) ||
    (meta?.driverAdapterError !== undefined && isDatabaseDown(meta.driverAdapterError))
  );
}
