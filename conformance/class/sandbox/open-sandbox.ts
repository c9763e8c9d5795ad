import { readFile } from 'node:fs/promises';
import { shellWord } from '../../../reports/rerun.js';
import { lastLines } from '../../../reports/server-output.js';
import { DetailedError } from '../../../text/detailed-error.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import { runCommand } from '../command.js';
import type { Limits } from '../limits.js';
import { findJdk, onPath } from '../tools.js';
import { confined, outerLayer, type Sandbox } from './bubblewrap.js';
import { sharesFor } from './mounts.js';

const PROBE_MS = 30_000;
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const APPARMOR_PROFILE = '/etc/apparmor.d/bwrap';

const texts = defineTexts('grading.sandbox', {
  none: {
    en: 'There is no sandbox here, so no submission was run.',
    es: 'Aquí no hay entorno aislado, así que no se ha ejecutado ninguna entrega.',
  },
  needs: {
    en: 'It needs Linux (WSL 2 will do), bubblewrap 0.6.1 or later (sudo apt install bubblewrap) and user namespaces.',
    es: 'Hace falta Linux (vale WSL 2), bubblewrap 0.6.1 o posterior (sudo apt install bubblewrap) y espacios de nombres de usuario.',
  },
  said: { en: '| {line}', es: '| {line}' },
  restricted: {
    en: 'AppArmor keeps bubblewrap from making user namespaces. These two commands allow it, for every user of this machine:',
    es: 'AppArmor impide a bubblewrap crear espacios de nombres de usuario. Estos dos comandos lo permiten, a todos los usuarios de esta máquina:',
  },
  command: { en: '  {command}', es: '  {command}' },
  otherwise: {
    en: 'A list of addresses needs none. --no-sandbox runs the students’ code one at a time, with access to all your files.',
    es: 'Una lista de direcciones no lo necesita. --no-sandbox ejecuta el código del alumnado de uno en uno, con acceso a todos tus archivos.',
  },
});

/** `isRestricted` is how Ubuntu comes from 24.04 on. */
export function remedyFor(bwrap: string | undefined, isRestricted: boolean): Message[] {
  if (bwrap === undefined || !isRestricted) return [texts.needs()];
  const profile = `abi <abi/4.0>, profile bwrap "${bwrap}" flags=(unconfined) { userns, }`;
  const commands = [
    `echo ${shellWord(profile)} | sudo tee ${APPARMOR_PROFILE}`,
    `sudo apparmor_parser -r ${APPARMOR_PROFILE}`,
  ];
  return [texts.restricted(), ...commands.map((command) => texts.command({ command }))];
}

/** Tries both layers. Throws a `UserError` that says what is missing. */
export async function openSandbox(libraries: string | undefined, limits: Limits): Promise<Sandbox> {
  let said: string[] = [];
  if (process.platform === 'linux') {
    const sandbox = { ...sharesFor(findJdk(), libraries), asRoot: process.getuid?.() === 0 };
    const trial = confined('true', '', sandbox, limits);
    const { code, output } = await runCommand([...outerLayer(sandbox, limits), '/bin/sh', '-c', trial], {
      timeoutMs: PROBE_MS,
    });
    if (code === 0) return sandbox;
    said = lastLines(output, 3);
  }
  const isRestricted = (await readFile(APPARMOR_SWITCH, 'latin1').catch(() => '')).trim() === '1';
  throw new DetailedError(texts.none(), [
    ...said.map((line) => texts.said({ line })),
    ...remedyFor(onPath('bwrap'), isRestricted),
    texts.otherwise(),
  ]);
}
