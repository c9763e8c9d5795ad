import { Lobby } from './lobby.js';
import { Login } from './login.js';
import { Panel } from './panel.js';
import { FEW_PROVERBS } from './proverbs.js';
import { anyTerminator } from './readers.js';
import { Server } from './server.js';
import { Session } from './session.js';
import { Solo } from './solo.js';
import { Table } from './table.js';
import { PLAIN_VOICE } from './voice.js';
import { endWith, inOneWrite } from './writers.js';

const PARTS = { Server, Session, Login, Lobby, Panel, Solo, Table };

const FIGURES = {
  ceiling: 50,
  tableSize: 3,
  limit: 200,
  consonantPoints: 50,
  vowelCost: 50,
  /** Pairs of the most attempts in a band and its points. */
  scoreBands: [
    [4, 150],
    [8, 100],
    [11, 70],
    [15, 50],
  ],
};

const WIRE = {
  reader: anyTerminator,
  frame: endWith('\n'),
  newline: '\n', // between the lines of one message
  deliver: inOneWrite,
  encoding: 'utf8', // or 'windows-1252'
  nagle: false,
  replyDelay: 0,
  acceptDelay: 0,
};

const COMMANDS = {
  register: ['REGISTRO', 'REGISTER'],
  user: ['USUARIO'],
  password: ['PASSWORD'],
  solo: ['PARTIDA-INDIVIDUAL'],
  group: ['PARTIDA-GRUPO'],
  consonant: ['CONSONANTE'],
  vowel: ['VOCAL'],
  solve: ['RESOLVER'],
  quit: ['SALIR'],
};

/** One setting for each point that the statement leaves open. */
const READINGS = {
  flagDashes: ['-', '–'],
  upperCaseCommands: false,
  registeringLogsIn: false,
  afterStumble: 'retry', // or 'restart', 'close'
  allowsSecondLogin: false,
  longestName: Number.POSITIVE_INFINITY,
  countsSolve: false,
  countsRefused: false,
  countsRepeats: true,
  soloVowelsCost: false,
  refusalPassesTurn: false,
  junkWaitsForTurn: false,
  repeatedLetter: 'wasted', // or 'refused', 'paid'
  matching: 'lenient', // or 'strict'
  holePerByte: false,
  asciiLettersOnly: false,
  letterCase: 'either', // or 'lower', 'upper'
  fullPanelWins: false,
  turnOrder: 'connection', // or 'request', 'reverse', 'random'
  leaderWins: false,
  tieGoesTo: 'all', // or 'first', 'last'
  countsGroupGames: false,
  leavingLoses: false,
  quitLeavesSocketOpen: false,
  quitDeletesAccount: false,
  limitInBytes: false,
  terminatorSpills: false,
  overflow: 'refuse', // or 'close', 'cut', 'whole'
  overCeiling: 'refused', // or 'refusedAtLogin', 'unanswered'
};

export const DEFAULTS = {
  ...PARTS,
  ...FIGURES,
  ...WIRE,
  ...READINGS,
  // What a session throws ends the process, unless this takes it.
  onError: undefined,
  commands: COMMANDS,
  voice: PLAIN_VOICE,
  proverbs: FEW_PROVERBS,
  seed: 1,
};

function layered(options, layer) {
  const unknown = Object.keys(layer).find((key) => !(key in DEFAULTS));
  if (unknown) throw new Error(`Unknown server option: ${unknown}`);
  const voice = { ...options.voice, ...layer.voice };
  return { ...options, ...layer, voice, commands: { ...options.commands, ...layer.commands } };
}

/** The `start({ port, onDeath })` of a correct server, changed by each layer of options in turn. */
export function starter(...layers) {
  const options = layers.reduce(layered, DEFAULTS);
  return (where) => new options.Server(options).start(where);
}
