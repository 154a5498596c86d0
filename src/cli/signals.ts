const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Aborts at the first Ctrl-C, so that the work can tidy up. The second ends the process. */
export function interruption(reason = 'Interrupted.'): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort(new Error(reason)));
  return controller.signal;
}

/** Settles when the process is asked to end. A second signal, of any kind, ends it at once. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    function stop(): void {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    }
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
