/** Aborts on Ctrl-C. The handlers stay on: under `npm run`, one Ctrl-C arrives twice. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => controller.abort()).on('SIGTERM', () => controller.abort());
  return controller.signal;
}
