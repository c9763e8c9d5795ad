// What the reports tell of a fuzz run, apart from how each lays it out.
import { allOf, defineTexts, type Message } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import type { FuzzFinding, FuzzLimit, FuzzSummary } from './fuzz-record.js';

const MOST_STATES = 12;
const MOST_COMMANDS = 50;

const texts = defineTexts('report.fuzzFact', {
  steps: { en: 'To see it:', es: 'Para verlo:' },
  unshrunk: {
    en: 'All that was sent. A death is shrunk only with --launch, and if it comes again:',
    es: 'Todo lo enviado. Una caída solo se reduce con --launch, y si se repite:',
  },
  reached: { en: 'Commands tried in each state', es: 'Comandos probados en cada estado' },
  pairs: {
    en: 'Pairs of state and command reached: {reached} of {all}.',
    es: 'Pares de estado y comando alcanzados: {reached} de {all}.',
  },
  tried: {
    en: 'Odd messages: {messages}. Sequences: {sequences}.',
    es: 'Mensajes raros: {messages}. Secuencias: {sequences}.',
  },
  limit: { en: 'Real limit: {characters} characters.', es: 'Límite real: {characters} caracteres.' },
  limitInCharacters: {
    en: 'Real limit: {characters} characters, which with ñ are {bytes} bytes.',
    es: 'Límite real: {characters} caracteres, que con ñ son {bytes} bytes.',
  },
  limitInBytes: {
    en: 'Real limit: {characters} characters and {bytes} bytes, so {accented} characters with ñ.',
    es: 'Límite real: {characters} caracteres y {bytes} bytes, es decir, {accented} caracteres con ñ.',
  },
  noLimit: {
    en: 'No limit was seen: messages of up to {triedUpTo} characters are carried out, whole or cut.',
    es: 'No se vio ningún límite: los mensajes de hasta {triedUpTo} caracteres se ejecutan, enteros o recortados.',
  },
  unrepeated: {
    en: 'Seen, but not again when tried, and so not counted: {ids}.',
    es: 'Visto, pero no al repetirlo, así que no cuenta: {ids}.',
  },
});

export const REACHED_TITLE = texts.reached();

const legend = defineTexts('report.fuzz.notation', {
  clients: { en: 'A: and B: are different connections.', es: 'A: y B: son conexiones distintas.' },
  accounts: {
    en: '{{user1}} and {{pass1}} are any new name and its password.',
    es: '{{user1}} y {{pass1}} son un nombre nuevo cualquiera y su clave.',
  },
  names: {
    en: '{{nameA}} is any new name, the same each time.',
    es: '{{nameA}} es un nombre nuevo cualquiera, el mismo cada vez.',
  },
  tables: {
    en: '{{tableA}} is the number of the last table that A sat at.',
    es: '{{tableA}} es el número de la última mesa en que se sentó A.',
  },
  tiles: {
    en: '{{pair}} is the tile most likely to make a pair, and {{miss}} the least.',
    es: '{{pair}} es la ficha con más opciones de formar pareja, y {{miss}} la que menos.',
  },
  phrase: { en: '{{phrase}} is the phrase of the game.', es: '{{phrase}} es la frase de la partida.' },
  values: {
    en: '{{value1}} is the latest value that the server chose, and {{value2}} the one before.',
    es: '{{value1}} es el último valor que eligió el servidor, y {{value2}} el anterior.',
  },
  odd: {
    en: '{{odd}} sends nothing. It marks a line that the server only has to survive.',
    es: '{{odd}} no envía nada. Marca una línea a la que el servidor solo tiene que sobrevivir.',
  },
  fill: {
    en: '{x..200} repeats x until the message has 200 characters.',
    es: '{x..200} repite x hasta que el mensaje tiene 200 caracteres.',
  },
  byte: { en: '\\x20 is the byte with that code.', es: '\\x20 es el byte con ese código.' },
  acts: {
    en: '{{connect}} only connects, {{close}} closes the socket, and {{reset}} cuts it off.',
    es: '{{connect}} solo conecta, {{close}} cierra el socket y {{reset}} lo corta de golpe.',
  },
  seams: {
    en: '{{pause}} splits a message in two writes, and {{end}} joins two in one.',
    es: '{{pause}} parte un mensaje en dos escrituras y {{end}} une dos en una.',
  },
});

const USES: Readonly<Record<keyof typeof legend, RegExp>> = {
  clients: /^B:/,
  accounts: /\{(?:user|pass)\d/,
  names: /\{name[A-Z]\}/,
  tables: /\{table[A-Z]\}/,
  tiles: /\{(?:pair|miss)\}/,
  phrase: /\{phrase\}/,
  values: /\{value\d/,
  odd: /\{odd\}/,
  fill: /\.\.\d+\}/,
  byte: /\\x/,
  acts: /\{(?:connect|close|reset)\}/,
  seams: /\{(?:pause|end)\}/,
};

/** Explains as much of the scripts' notation as these use. */
export function notation(findings: readonly FuzzFinding[]): Message[] {
  const lines = findings.flatMap(({ script }) => script);
  const names = Object.keys(USES) as (keyof typeof USES)[];
  return names.filter((name) => lines.some((line) => USES[name].test(line))).map((name) => legend[name]());
}

export function scriptTitle({ shrunk }: FuzzFinding): Message {
  return shrunk === false ? texts.unshrunk() : texts.steps();
}

function limitFact({ characters, bytes, accented, triedUpTo }: FuzzLimit): Message | undefined {
  if (characters === null || bytes === null) return triedUpTo ? texts.noLimit({ triedUpTo }) : undefined;
  if (accented === undefined) return texts.limit({ characters });
  return (accented === characters ? texts.limitInCharacters : texts.limitInBytes)({
    characters,
    bytes,
    accented,
  });
}

export function fuzzFacts({ messages, sequences, reached, limit, unrepeated = [] }: FuzzSummary): Message[] {
  return [
    texts.tried({ messages, sequences }),
    reached.length > 0 &&
      texts.pairs({ reached: reached.filter(({ times }) => times > 0).length, all: reached.length }),
    limitFact(limit),
    unrepeated.length > 0 && texts.unrepeated({ ids: allOf(unrepeated) }),
  ].flatMap((fact) => fact || []);
}

/** How often each command was tried in each state. */
export function reachedGrid(reached: FuzzSummary['reached']): {
  states: string[];
  rows: { command: string; times: number[] }[];
} {
  const states = [...new Set(reached.map(({ state }) => state))].slice(0, MOST_STATES);
  const commands = [...new Set(reached.map(({ command }) => command))].slice(0, MOST_COMMANDS);
  const rows = commands.map((command) => {
    const own = reached.filter((each) => each.command === command);
    const times = states.map((state) => own.find((each) => each.state === state)?.times ?? 0);
    return { command: plainText(command), times };
  });
  return { states: states.map(plainText), rows };
}
