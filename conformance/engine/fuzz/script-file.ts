import { MAX_RECORD_BYTES, parseRecord } from '../../../reports/record-file.js';
import { readTextFile } from '../../../settings/text-file.js';
import { DetailedError } from '../../../text/detailed-error.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { clipped, plainText } from '../../../text/visible.js';
import { isAct, LONGEST_MESSAGE, piecesOf, SEAMS, type Step, stepOf } from './script.js';

export const MOST_STEPS = 2000;
const MOST_MISTAKES_SHOWN = 10;
const SEPARATOR = '---';

const texts = defineTexts('fuzz.script-file', {
  unusable: { en: '{path} cannot be replayed:', es: 'No se puede repetir {path}:' },
  located: { en: 'line {line}: {mistake}', es: 'línea {line}: {mistake}' },
  notAStep: {
    en: '“{text}” is not a step. Write a client’s capital letter, a colon and the message: A: HOLA',
    es: '«{text}» no es un paso. Escribe la letra mayúscula del cliente, dos puntos y el mensaje: A: HOLA',
  },
  noSuchSymbol: {
    en: '{symbol} stands for nothing here. To send a brace, write \\x7B.',
    es: '{symbol} no significa nada aquí. Para enviar una llave, escribe \\x7B.',
  },
  tooLong: {
    en: 'A message can have {most} characters at most.',
    es: 'Un mensaje puede tener como máximo {most} caracteres.',
  },
  tooMany: { en: '{path} has more than {most} steps.', es: '{path} tiene más de {most} pasos.' },
  empty: { en: '{path} holds no finding to replay.', es: '{path} no contiene ningún hallazgo que repetir.' },
});

function mistakeIn(line: string, symbols: RegExp): Message | undefined {
  const step = stepOf(line);
  if (!step) return texts.notAStep({ text: clipped(line) });
  if (isAct(step.text)) return undefined;
  if (step.text.length > LONGEST_MESSAGE) return texts.tooLong({ most: LONGEST_MESSAGE });
  for (const piece of piecesOf(step.text)) {
    if (piece.kind === 'fill' && piece.upTo > LONGEST_MESSAGE)
      return texts.tooLong({ most: LONGEST_MESSAGE });
    if (piece.kind === 'symbol' && !symbols.test(piece.name) && !Object.hasOwn(SEAMS, piece.name))
      return texts.noSuchSymbol({ symbol: `{${clipped(piece.name)}}` });
  }
  return undefined;
}

/** `symbols` matches the names that the game gives a meaning to. `path` only names the source in errors. */
export function parseScripts(source: string, path: string, symbols: RegExp): Step[][] {
  const lines = source
    .split('\n')
    .map((text, at) => ({ text: text.trim(), line: at + 1 }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
  const steps = lines.filter(({ text }) => text !== SEPARATOR);
  if (steps.length === 0) throw new UserError(texts.empty({ path }));
  if (steps.length > MOST_STEPS) throw new UserError(texts.tooMany({ path, most: MOST_STEPS }));
  const mistakes = steps.flatMap(({ text, line }) => {
    const mistake = mistakeIn(text, symbols);
    return mistake ? [texts.located({ line, mistake })] : [];
  });
  if (mistakes.length > 0)
    throw new DetailedError(texts.unusable({ path }), mistakes.slice(0, MOST_MISTAKES_SHOWN));

  const scripts: Step[][] = [[]];
  for (const step of lines.map(({ text }) => stepOf(text))) {
    if (step) scripts.at(-1)?.push(step);
    else scripts.push([]);
  }
  return scripts.filter((script) => script.length > 0);
}

export interface TitledScript {
  readonly title?: string;
  readonly script: readonly string[];
}

export function formatScripts(scripts: readonly TitledScript[], header: readonly string[] = []): string {
  const comment = (text: string): string => `# ${plainText(text)}`;
  const blocks = scripts.flatMap(({ title, script }) => [
    SEPARATOR,
    ...(title ? [comment(title)] : []),
    ...script,
  ]);
  return `${[...header.map(comment), ...blocks].join('\n')}\n`;
}

/** Reads a file of scripts, or the findings of a run record. */
export async function readScripts(path: string, symbols: RegExp): Promise<Step[][]> {
  const source = await readTextFile(path, MAX_RECORD_BYTES);
  const isRecord = source.trimStart().startsWith('{');
  const scripts = isRecord ? formatScripts(parseRecord(source, path).fuzz?.findings ?? []) : source;
  return parseScripts(scripts, path, symbols);
}
