import { DetailedError } from '../../../protocol/detailed-error.js';
import { defineTexts } from '../../../protocol/text.js';
import { lastLines } from '../../../reports/server-output.js';
import { runCommand } from '../command.js';
import type { Limits } from '../limits.js';
import { confined, outerLayer, type Sandbox } from './bubblewrap.js';
import { sharesFor } from './view.js';

const PROBE_MS = 30_000;

const texts = defineTexts('grading.sandbox', {
  none: {
    en: 'There is no sandbox here, so no submission was run.',
    es: 'Aquí no hay entorno aislado, así que no se ha ejecutado ninguna entrega.',
  },
  needs: {
    en: 'It needs Linux (WSL 2 will do), bubblewrap 0.8 or later (sudo apt install bubblewrap) and user namespaces.',
    es: 'Hace falta Linux (vale WSL 2), bubblewrap 0.8 o posterior (sudo apt install bubblewrap) y espacios de nombres de usuario.',
  },
  said: { en: '| {line}', es: '| {line}' },
  otherwise: {
    en: 'A list of addresses needs none. --no-sandbox runs the students’ code one at a time, with access to all your files.',
    es: 'Una lista de direcciones no lo necesita. --no-sandbox ejecuta el código del alumnado de uno en uno, con acceso a todos tus archivos.',
  },
});

/** Tries both layers. Throws a `UserError` that says what is missing. */
export async function openSandbox(libraries: string | undefined, limits: Limits): Promise<Sandbox> {
  let said: string[] = [];
  if (process.platform === 'linux') {
    const sandbox = { shares: sharesFor(libraries), asRoot: process.getuid?.() === 0 };
    const trial = confined('true', '', sandbox, limits);
    const { code, output } = await runCommand([...outerLayer(sandbox, limits), '/bin/sh', '-c', trial], {
      timeoutMs: PROBE_MS,
    });
    if (code === 0) return sandbox;
    said = lastLines(output, 3);
  }
  throw new DetailedError(texts.none(), [
    ...said.map((line) => texts.said({ line })),
    texts.needs(),
    texts.otherwise(),
  ]);
}
