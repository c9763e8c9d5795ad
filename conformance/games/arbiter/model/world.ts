import { isIP } from 'node:net';
import type { Options } from '../../../../protocol/arbiter/lines.js';
import { defineTexts } from '../../../kit/engine.js';
import type { ClauseId } from '../rubric.js';
import { Untracked } from '../violation.js';
import { optionWords, usualOptions } from './games.js';
import { allows, type Game } from './match.js';
import { ANY, due, firstOf, type Post, type Told } from './post.js';
import { type Person, Table } from './table.js';

export const MARK = /^[!-\-/-<>-~]$/;
const MULTICAST = /^(?:2(?:2[4-9]|3\d)\.|ff[\da-f]{2}:)/i;

const texts = defineTexts('arbiter.world', {
  noSeat: {
    en: 'The command was accepted, and no “* SEATED table game seat options” came.',
    es: 'El comando se aceptó y no llegó ningún «* SEATED mesa juego asiento opciones».',
  },
  reused: { en: 'Table {table} is not a new table.', es: 'La mesa {table} no es una mesa nueva.' },
  options: {
    en: '“{line}” should list {options}.',
    es: '«{line}» debería indicar {options}.',
  },
  range: {
    en: '“{line}” lacks the option {key}, or gives it a value that is not allowed.',
    es: 'A «{line}» le falta la opción {key}, o le da un valor no permitido.',
  },
  otherMark: {
    en: '{name} asked for the mark {wanted}, and got {mark}.',
    es: '{name} pidió el símbolo {wanted} y recibió {mark}.',
  },
  badMark: {
    en: '{name} got the mark {mark}, which is taken or is not a valid mark.',
    es: '{name} recibió el símbolo {mark}, que está tomado o no es válido.',
  },
  address: {
    en: '“{line}” does not give a player’s IP address.',
    es: '«{line}» no da la dirección IP de un jugador.',
  },
  group: {
    en: '“{line}” is not a multicast address and a port.',
    es: '«{line}» no es una dirección multicast y un puerto.',
  },
  sharedGroup: { en: 'Two tables have the group {group}.', es: 'Dos mesas tienen el grupo {group}.' },
});

/** The clients and tables of one conversation, and the choices that the server has made for them. */
export class World {
  readonly people: Person[] = [];
  readonly tables: Table[] = [];

  /** `defaults` are the game's options on this server, where they are known. */
  constructor(
    readonly game: Game,
    readonly defaults: Options | undefined,
  ) {}

  get openTables(): Table[] {
    return this.tables.filter(({ life }) => life === 'open');
  }

  table(id: number): Table | undefined {
    return this.tables.findLast((each) => each.id === id);
  }

  open(
    person: Person,
    asked: { mark?: string | undefined; options?: Options },
    told: Told,
    post: Post<Person>,
  ): void {
    const { mark, options: given } = asked;
    const clause = given ? 'table.create' : 'table.play';
    const seated = firstOf(told.own, 'SEATED');
    if (!seated) {
      post.object('table.create', 'SEATED-missing', texts.noSeat(), 'fatal');
      return;
    }
    const earlier = this.table(seated.table);
    const hasCompany = firstOf(told.own, 'PLAYER', ({ name }) => !this.isOurs(name));
    if (!given && earlier?.life !== 'open' && (hasCompany || earlier?.life === 'fading'))
      throw new Untracked();
    if (earlier?.life === 'open')
      post.object(clause, 'table-shared', texts.reused({ table: seated.table }), 'fatal');
    else if (earlier) post.object('table.create', 'table-reused', texts.reused({ table: seated.table }));

    const { options: listed, raw: line } = seated;
    const differs = ([key, value]: [string, number]): boolean => (listed[key] ?? value) !== value;
    const options = { ...usualOptions(this.game), ...this.defaults, ...given, ...listed };
    const wanted = { ...this.defaults, ...given };
    const complaint = texts.options({ line, options: optionWords(wanted).join(' ') });
    const wrong = Object.entries(wanted)
      .filter(differs)
      .filter(([key]) => key in this.game.ranges);
    const key = this.badKeyIn(listed);
    const isRelied = wrong.some(([each]) => each in (given ?? {}) || (each !== 'clock' && each !== 'vote'));
    if (wrong.length > 0)
      post.object('table.options', 'options-ignored', complaint, isRelied ? 'fatal' : 'none');
    else if (key)
      post.object(
        'table.options',
        'options-listed',
        texts.range({ line, key }),
        this.badKeyIn(options) ? 'fatal' : 'none',
      );
    if (this.badKeyIn(options)) return;
    const table = new Table(seated.table, this.game, options, listed, !given);
    this.tables.push(table);
    this.giveMark(person, table, mark, told, post);
    table.sit(person, told, post, 'table.create');
  }

  giveMark(person: Person, table: Table, wanted: string | undefined, told: Told, post: Post<Person>): void {
    const { name = '' } = person;
    const named = (line: { name: string }): boolean => line.name === name;
    const mark = (firstOf(told.all, 'PLAYER', named) ?? firstOf(told.all, 'BALLOT', named))?.mark;
    if (mark !== undefined && wanted !== undefined && mark !== wanted)
      post.object('table.marks', 'mark-ignored', texts.otherMark({ name, wanted, mark }));
    else if (mark !== undefined && (!MARK.test(mark) || table.hasMark(mark)))
      post.object('table.marks', 'mark-chosen', texts.badMark({ name, mark }));
    person.mark = mark ?? wanted ?? ANY;
  }

  listGames(person: Person, told: Told, post: Post<Person>): void {
    const { name } = this.game;
    const line = firstOf(told.own, 'GAME', ({ game }) => game === name);
    const key = line && this.badKeyIn(line.options);
    if (line && key) post.object('lobby.games', 'GAME-options', texts.range({ line: line.raw, key }));
    // The defaults that count are those that a table gets.
    const known = Object.entries(this.defaults ?? {}).filter(([each]) => !key && each in this.game.ranges);
    const options = { ...(line?.options ?? usualOptions(this.game)), ...Object.fromEntries(known) };
    post.send([person], due(['GAME', name, ...optionWords(options)].join(' '), 'lobby.games'));
  }

  listPeers(person: Person, table: Table, told: Told, post: Post<Person>): void {
    const clause = 'chat.peers';
    const peers = table.players.map(({ seat, name, chatPort }) => `PEER ${seat} ${name} ${ANY} ${chatPort}`);
    const odd = firstOf(told.own, 'PEER', ({ address }) => !isHostAddress(address));
    if (odd) post.object(clause, 'PEER-address', texts.address({ line: odd.raw }));
    const line = firstOf(told.own, 'GROUP');
    if (line && table.group === undefined) {
      const group = `${line.address} ${line.port}`;
      if (!isIP(line.address) || !MULTICAST.test(line.address) || line.port < 1 || line.port > 65_535)
        post.object(clause, 'GROUP-address', texts.group({ line: line.raw }));
      else if (this.openTables.some((other) => other.group === group))
        post.object(clause, 'GROUP-shared', texts.sharedGroup({ group }));
      table.group = group;
    }
    post.send(
      [person],
      ...[...peers, `GROUP ${table.group ?? `${ANY} ${ANY}`}`].map((text) => due(text, clause)),
    );
  }

  /** `clause` stands for the way in which it left, where that is not a command. */
  leave(person: Person, post: Post<Person>, clause?: ClauseId): void {
    const { table, state } = person;
    if (state === 'asking') table?.turnAway(post);
    else
      table?.remove([person], 'left', post, clause ?? (state === 'waiting' ? 'table.leave' : 'match.leave'));
  }

  hangUp(person: Person, post: Post<Person>): void {
    const { table } = person;
    person.isGone = true;
    this.leave(person, post, 'match.disconnect');
    if (table?.players.length === 0) table.life = 'fading';
  }

  private isOurs(name: string): boolean {
    return this.people.some((each) => each.name === name && !each.isGone);
  }

  private badKeyIn(options: Options): string | undefined {
    return Object.entries(this.game.ranges).find(
      ([key, range]) => !allows(range, options[key] ?? Number.NaN),
    )?.[0];
  }
}

function isHostAddress(address: string): boolean {
  if (/^(?:localhost|[a-z][\w-]*(?:\.[\w-]+)+)$/i.test(address)) return true;
  return isIP(address) !== 0 && !MULTICAST.test(address) && !/^[0.:]+$/.test(address);
}
