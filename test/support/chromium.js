import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Undefined where there is none on the PATH. */
export const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: CHROMIUM });
}
