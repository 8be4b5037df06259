const CRC = ' (CRC)';

/** Tobii appends this to some pages' addresses. It is the same stimulus. */
export function withoutCrc(name: string): string {
  return name.endsWith(CRC) ? name.slice(0, -CRC.length) : name;
}
