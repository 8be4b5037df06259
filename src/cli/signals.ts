const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** From this call on, a signal no longer kills the process, so that it can close what it has opened. */
export function whenAskedToStop(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)));
}
