// The protocol's table of commands. Where its text allows two readings, a ruling allows both.
import { LINE_LIMIT } from '../../../../protocol/arbiter/figures.js';
import { bytesOf, lengthOf } from '../../../kit/wire.js';
import { type ClauseId, isGameName } from '../rubric.js';
import { allows } from './match.js';
import { due } from './post.js';
import { Ruling } from './ruling.js';
import { type Person, STATES, type State } from './table.js';
import { MARK, type World } from './world.js';

/** No server has had so many tables. */
export const NO_TABLE = 987_654_321;
/** Tabs, other controls and bytes that are not UTF-8, which a server may trim, split at or refuse. */
export const MURKY = /[\p{Cc}\p{Cs}\ufeff]|[^\S ]/u;
/** Numbers that some languages read and others do not. */
const LOOSE_NUMBER = /^(?:[+-]?0\d*|\+\d+)$/;
const SEATED: readonly State[] = ['waiting', 'playing'];

interface Order {
  readonly ruling: Ruling;
  readonly world: World;
  readonly person: Person;
  readonly words: readonly string[];
}

interface Command {
  readonly clause: ClauseId;
  readonly when: readonly State[];
  /** The least and the most after the command's own. */
  readonly words: readonly [number, number];
  readonly isQuery?: boolean;
  rule(order: Order): Ruling['effect'];
}

function query(clause: ClauseId, when: readonly State[], rule: Command['rule']): Command {
  return { clause, when, words: [0, 0], isQuery: true, rule };
}

function isLoose(word: string): boolean {
  return word !== '0' && LOOSE_NUMBER.test(word);
}

function ruleGame({ ruling, world, words: [game = ''] }: Order): boolean {
  const isOurs = game === world.game.name;
  // A server may have other games, but none with a name like this.
  if (isGameName(game.toLowerCase()) || game.toLowerCase() === world.game.name.toLowerCase())
    ruling.mayRefuseIf(!isOurs, 'game');
  else ruling.refuseIf(true, ruling.clause, 'game');
  ruling.mayRefuseIf(!isOurs && !/^[a-z]\w*$/.test(game), 'syntax');
  return isOurs;
}

function ruleMark({ ruling }: Order, mark: string | undefined): void {
  ruling.refuseIf(mark !== undefined && !MARK.test(mark), 'table.marks', 'syntax', 'option');
}

function ruleOptions({ ruling, world }: Order, words: readonly string[]): Record<string, number> {
  const options: Record<string, number> = {};
  for (const word of words) {
    const [, key = '', value = ''] = /^([a-z]+)=([+-]?\d+)$/i.exec(word) ?? [];
    const { ranges } = world.game;
    const name = Object.keys(ranges).find((each) => each.toLowerCase() === key.toLowerCase()) ?? '';
    const range = ranges[name];
    ruling.refuseIf(!range || name in options || !allows(range, Number(value)), 'table.options', 'option');
    const isPlain = range && allows(range, Number(value)) && word === `${name}=${Number(value)}`;
    ruling.mayRefuseIf(
      !isPlain && (key !== (name || key) || !/^[a-z]+=(?:0|[1-9]\d{0,8})$/.test(word)),
      'syntax',
      'option',
    );
    if (range) options[name] = Number(value);
  }
  return options;
}

const COMMANDS: Readonly<Record<string, Command>> = {
  PING: query('command.ping', STATES, () => () => {}),
  GAMES: query(
    'lobby.games',
    STATES,
    ({ world, person }) =>
      (told, post) =>
        world.listGames(person, told, post),
  ),
  LIST: query('lobby.list', STATES, ({ world, person }) => (_, post) => {
    post.send([person], ...world.openTables.map(({ listing }) => due(listing, 'lobby.list')));
  }),
  SYNC: query(
    'table.sync',
    SEATED,
    ({ person }) =>
      (_, post) =>
        person.table?.sync(person, post),
  ),
  PEERS: query('chat.peers', SEATED, ({ world, person }) => (told, post) => {
    if (person.table) world.listPeers(person, person.table, told, post);
  }),
  MOVES: query('move.list', ['playing'], ({ person }) => (_, post) => {
    const moves = person.table?.invited.includes(person)
      ? person.table.match?.legalFor(person.seat)
      : undefined;
    post.send([person], ...(moves ?? []).map((move) => due(`MAY ${move}`, 'move.list')));
  }),
  CHAT: {
    clause: 'chat.peers',
    when: STATES,
    words: [1, 1],
    rule({ ruling, person, words: [word = ''] }) {
      const port = /^\+?\d+$/.test(word) ? Number(word) : 0;
      ruling.refuseIf(port < 1 || port > 65_535, 'chat.peers', 'syntax', 'option');
      ruling.mayRefuseIf(isLoose(word), 'syntax');
      return () => Object.assign(person, { chatPort: port });
    },
  },
  NAME: {
    clause: 'lobby.name',
    when: ['guest'],
    words: [1, 1],
    rule({ ruling, world, person, words: [name = ''] }) {
      ruling.refuseIf(!/^[\p{L}\p{M}\p{N}_-]{1,16}$/u.test(name), 'lobby.name', 'syntax');
      ruling.mayRefuseIf(!/^[\w-]+$/.test(name), 'syntax');
      const alike = world.people.filter((other) => other.name?.toLowerCase() === name.toLowerCase());
      ruling.refuseIf(
        alike.some((other) => other.name === name && !other.isGone),
        'lobby.name',
        'taken',
      );
      // A short name may be a stranger's.
      ruling.mayRefuseIf(alike.length > 0 || name.length < 6, 'taken');
      return () => Object.assign(person, { name });
    },
  },
  CREATE: {
    clause: 'table.create',
    when: ['lobby'],
    words: [1, Number.POSITIVE_INFINITY],
    rule(order) {
      const { ruling, world, person, words } = order;
      const isOurs = ruleGame(order);
      const mark = /.=|=./.test(words[1] ?? '') ? undefined : words[1];
      ruleMark(order, mark);
      const options = ruleOptions(order, words.slice(mark === undefined ? 1 : 2));
      if (Object.keys(options).length > 0) ruling.clause = 'table.options';
      else if (mark !== undefined) ruling.clause = 'table.marks';
      return isOurs ? (told, post) => world.open(person, { mark, options }, told, post) : undefined;
    },
  },
  PLAY: {
    clause: 'table.play',
    when: ['lobby'],
    words: [1, 2],
    rule(order) {
      const { world, person, words } = order;
      const mark = words[1];
      const isOurs = ruleGame(order);
      ruleMark(order, mark);
      if (!isOurs) return undefined;
      return (told, post) => {
        const table = world.openTables.find(
          (each) => each.openedByPlay && !each.match && !each.hasMark(mark),
        );
        if (!table) return world.open(person, { mark }, told, post);
        world.giveMark(person, table, mark, told, post);
        table.sit(person, told, post, 'table.play');
      };
    },
  },
  JOIN: {
    clause: 'table.join',
    when: ['lobby'],
    words: [1, 2],
    rule(order) {
      const { ruling, world, person } = order;
      const [word = '', mark] = order.words;
      const id = /^\+?\d+$/.test(word) ? Number(word) : undefined;
      const table = id === undefined ? undefined : world.table(id);
      ruling.refuseIf(id === undefined, 'command.syntax', 'syntax', 'table');
      ruling.mayRefuseIf(isLoose(word) || word.length > 9, 'syntax', 'table');
      ruleMark(order, mark);
      if (table?.life !== 'open') {
        ruling.refuseIf(id !== undefined && id >= NO_TABLE, 'table.join', 'table');
        ruling.refuseIf(table?.life === 'gone', table?.match ? 'game.again' : 'table.leave', 'table');
        ruling.mayRefuseIf(
          table?.life !== 'gone' && (id ?? NO_TABLE) < NO_TABLE,
          'table',
          'full',
          'busy',
          'taken',
        );
        return undefined;
      }
      ruling.refuseIf(table.match && !table.takesLatePlayers, 'match.full', 'full');
      ruling.refuseIf(table.ballot, 'vote.admit', 'busy');
      ruling.refuseIf(table.hasMark(mark), 'table.marks', 'taken');
      ruling.mayRefuseIf(mark !== undefined && table.ballot?.asker.mark === mark, 'taken');
      if (table.match) ruling.clause = 'vote.admit';
      return (told, post) => {
        world.giveMark(person, table, mark, told, post);
        if (table.match) table.ask(person, post);
        else table.sit(person, told, post, 'table.join');
      };
    },
  },
  MOVE: {
    clause: 'move.legal',
    when: ['playing'],
    words: [1, Number.POSITIVE_INFINITY],
    rule({ ruling, person, words }) {
      const { table } = person;
      const move = words.join(' ');
      const isInvited = table?.invited.includes(person);
      // Whoever is not playing has no turn either.
      ruling.refuseIf(!isInvited, 'move.turn', 'turn');
      ruling.refuseIf(table?.match && !table.match.isLegal(move, person.seat), 'move.legal', 'illegal');
      ruling.mayRefuseIf(table?.match && !table.match.moves.includes(move), 'syntax');
      return (told, post) => table?.move(person, move, told, post);
    },
  },
  VOTE: {
    clause: 'vote.admit',
    when: ['playing'],
    words: [2, 2],
    rule({ ruling, world, person, words: [name = '', answer = ''] }) {
      const { table } = person;
      const asker = table?.ballot?.asker.name;
      const isOpen = asker?.toLowerCase() === name.toLowerCase() && !table?.ballot?.inFavour.has(person);
      ruling.refuseIf(!/^(?:yes|no)$/i.test(answer), 'command.syntax', 'syntax');
      ruling.refuseIf(!isOpen, world.game.isOpen ? 'vote.admit' : 'command.state', 'state');
      ruling.mayRefuseIf(!/^[\w-]{1,16} (?:yes|no)$/.test(`${name} ${answer}`), 'syntax');
      ruling.mayRefuseIf(asker !== name, 'state');
      if (/^no$/i.test(answer)) ruling.clause = 'vote.refuse';
      return (_, post) => (/^no$/i.test(answer) ? table?.turnAway(post) : table?.approve(person, post));
    },
  },
  LEAVE: {
    clause: 'match.leave',
    when: [...SEATED, 'asking'],
    words: [0, 0],
    rule({ ruling, world, person }) {
      if (person.state === 'waiting') ruling.clause = 'table.leave';
      if (person.state === 'asking') ruling.clause = 'vote.refuse';
      return (_, post) => world.leave(person, post);
    },
  },
  QUIT: {
    clause: 'command.quit',
    when: STATES,
    words: [0, 0],
    rule:
      ({ world, person }) =>
      (_, post) => {
        world.leave(person, post);
        person.isGone = true;
      },
  },
};

export const VERBS = Object.keys(COMMANDS);
const UNKNOWN_VERB = 'unknown';

/** `line` has no end. In it a lone surrogate stands for a byte that is not UTF-8. */
export function rule(world: World, person: Person, line: string): Ruling {
  const [first = '', ...words] = line.split(' ').filter((word) => word !== '');
  const verb = first.toUpperCase();
  const command = Object.hasOwn(COMMANDS, verb) ? COMMANDS[verb] : undefined;
  const ruling = new Ruling(command ? verb : UNKNOWN_VERB, command?.clause ?? 'command.unknown');
  const isMurky = MURKY.test(line);
  const isLong = lengthOf(line) > LINE_LIMIT;
  if (first === '') ruling.replies = isLong ? 'perhaps' : 'never';
  else if (/^[\p{Cc}\p{Cs}\s]*$/u.test(line)) ruling.replies = 'perhaps';
  ruling.refuseIf(isLong, 'line.limit', 'long');
  // Java counts an emoji as two.
  ruling.mayRefuseIf((isMurky ? bytesOf(line, 'utf-8').length : line.length) > LINE_LIMIT, 'long');
  if (isMurky) {
    ruling.mayRefuseIf(true, 'unknown', 'syntax', 'state', 'taken', 'game', 'table', 'option');
    ruling.mayRefuseIf(true, 'full', 'busy', 'turn', 'illegal');
    return ruling;
  }
  ruling.refuseIf(!command, 'command.unknown', 'unknown');
  ruling.mayRefuseIf(verb !== first, 'unknown');
  ruling.mayRefuseIf(!/^[A-Z]+$/.test(first), 'syntax');
  if (!command) return ruling;
  ruling.refuseIf(!command.when.includes(person.state), 'command.state', 'state');
  ruling.refuseIf(
    words.length < command.words[0] || words.length > command.words[1],
    'command.syntax',
    'syntax',
  );
  ruling.isQuery = command.isQuery ?? false;
  ruling.effect = command.rule({ ruling, world, person, words });
  return ruling;
}
