import { Panel } from '../base/panel.js';
import { ACCENTED_PROVERBS } from '../base/proverbs.js';
import {
  crlfLines,
  cStrings,
  eachRead,
  eachReadTrimmed,
  lines,
  readUtf,
  wholeBlocks,
} from '../base/readers.js';
import { blocks, endWith, writeUtf } from '../base/writers.js';

const paint = (code, text) => `\x1b[${code}m${text}\x1b[0m`;

export const WIRE_FORMATS = [
  {
    id: 'windows',
    description:
      "CRLF and Windows-1252. The statement's +0k. and en dash, mixed with the usual ones; REGISTRO only, " +
      'with en dashes only; "Existe la consonante" for vowels; accented proverbs; statistics on several lines.',
    options: {
      reader: lines,
      frame: endWith('\r\n'),
      newline: '\r\n',
      encoding: 'windows-1252',
      commands: { register: ['REGISTRO'] },
      flagDashes: ['–'],
      proverbs: ACCENTED_PROVERBS,
      voice: {
        greeting: '+0k. Usuario conectado',
        unknownUser: '–Err. Usuario incorrecto',
        wrongPassword: '–Err. Error en la validación',
        noun: () => 'consonante',
        board: (panel) => `\n${panel}`,
        stats: ({ wins, losses, total }) =>
          `\nFrases acertadas: ${wins}\nFrases falladas: ${losses}\nPuntuación: ${total}`,
      },
    },
  },
  {
    id: 'c-strings',
    description:
      'NUL ends each message, both ways. REGISTER only, with -u only; no accents in the texts; the limit in ' +
      'bytes; lower-case letters and capital commands only; SALIR closes without a word; a bare opening panel.',
    options: {
      reader: cStrings,
      frame: endWith('\0'),
      commands: { register: ['REGISTER'] },
      flagDashes: ['-'],
      limitInBytes: true,
      letterCase: 'lower',
      upperCaseCommands: true,
      proverbs: ['agua pasada no mueve molino', 'de tal palo, tal astilla', 'la avaricia rompe el saco'],
      voice: {
        dress: (text) => text.normalize('NFD').replace(/\u0301/g, ''),
        goodbye: null,
        soloStart: ({ panel }) => panel,
      },
    },
  },
  {
    id: 'unterminated',
    description:
      'No terminator in or out: one read is one message, a newline spoils it, and messages run together. ' +
      'Registering logs in; second login allowed; a longer message closes the connection.',
    options: {
      reader: eachRead,
      frame: endWith(''),
      registeringLogsIn: true,
      allowsSecondLogin: true,
      overflow: 'close',
      voice: { board: (panel) => `. ${panel}`, points: (seat) => ` (${seat.points} puntos)` },
    },
  },
  {
    id: 'zero-blocks',
    description:
      'Blocks of 250 bytes padded with zeros, and it waits for whole blocks. The limit in bytes; names and ' +
      'passwords of 20 at most; USUARIO again after a wrong password or junk; turns in order of request.',
    options: {
      reader: wholeBlocks(250),
      frame: blocks(250),
      limitInBytes: true,
      longestName: 20,
      afterStumble: 'restart',
      turnOrder: 'request',
    },
  },
  {
    id: 'dirty-blocks',
    description:
      'Sends blocks of 350 bytes with old text after the NUL; takes one read as one message, however it ends. ' +
      'A hole per byte (warn), and accented letters cannot be asked for; a longer message is cut (warn).',
    options: {
      reader: eachReadTrimmed,
      frame: blocks(350, '\x7f\xfe\x01-Err. Usuario incorrecto\n\0\0\x90+Ok. --a- -- 150\0\xff'),
      matching: 'strict',
      holePerByte: true,
      asciiLettersOnly: true,
      overflow: 'cut',
      proverbs: [
        'Más vale tarde que nunca',
        'Perro ladrador, poco mordedor',
        'En boca cerrada no entran moscas',
      ],
    },
  },
  {
    id: 'write-utf',
    description:
      "Java's writeUTF and readUTF. Statistics in English; second login allowed; a longer message is carried " +
      'out whole (warn); the 51st client is left unanswered until a place is free (warn).',
    options: {
      reader: readUtf,
      frame: writeUtf,
      allowsSecondLogin: true,
      overflow: 'whole',
      overCeiling: 'unanswered',
      voice: {
        board: (panel) => `\n${panel}`,
        points: (seat) => `\nScore: ${seat.points}`,
        stats: ({ wins, losses, total }) => `\nStats{score=${total}, wins=${wins}, losses=${losses}}`,
      },
    },
  },
  {
    id: 'coloured',
    description:
      'Colour codes around prefixes, letters and numbers. +OK. (warn); capital letters only, in capital ' +
      'panels; a full panel ends the game as won; leaving counts as a loss.',
    options: {
      letterCase: 'upper',
      fullPanelWins: true,
      leavingLoses: true,
      proverbs: ['QUIEN TIENE BOCA SE EQUIVOCA', 'A LO HECHO, PECHO', 'LA CABRA SIEMPRE TIRA AL MONTE'],
      voice: {
        dress: (text) =>
          text.replace(/^\+Ok\./, paint('1;32', '+OK.')).replace(/^-Err\./, paint(31, '-Err.')),
        board: (panel) => `\n${panel.replace(/\p{L}+/gu, (letters) => paint(33, letters))}`,
        points: (seat) => `\nPuntos: ${paint(36, seat.points)}`,
      },
    },
  },
  {
    id: 'telnet',
    description:
      'Only CRLF ends a command. REGISTRO with -u only; a fixed text in another letter case (warn); ' +
      'accented letters are visible from the start (warn).',
    options: {
      reader: crlfLines,
      frame: endWith('\r\n'),
      flagDashes: ['-'],
      proverbs: ACCENTED_PROVERBS,
      voice: { knownUser: '+Ok. usuario correcto' },
      Panel: class extends Panel {
        isGuessable(character) {
          return /[a-z]/i.test(character);
        }
      },
    },
  },
];
