import { fill, SPELT, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import { type Figures, TEXT_IDS } from '../../../../protocol/ruleta/figures.js';
import { fixedText } from '../../../../protocol/ruleta/fixed-texts.js';
import type { Block, Cell, Message, Policy, Section, Statement } from '../../../kit/engine.js';
import { casesFor } from '../catalogue.js';
import { ANSWER_KINDS } from '../shared/answer-kinds.js';
import { converse, PROVERB } from './conversations.js';
import { openPointsOf } from './open-points.js';
import { texts } from './texts.js';

const BLANKS = {
  en: { user: '<name>', password: '<password>', letter: '<letter>', phrase: '<phrase>' },
  es: { user: '<nombre>', password: '<clave>', letter: '<letra>', phrase: '<frase>' },
};

/** A sentence, and the clauses that ask for what it says. It is left out with the last of them. */
type Rule = readonly [Message, ...clauses: string[]];

/** Writes the statement of one edition. */
class Writer {
  readonly games: { readonly solo: boolean; readonly group: boolean };

  constructor(
    private readonly figures: Figures,
    private readonly isJudged: (id: string) => boolean,
  ) {
    this.games = { solo: isJudged('solo.start'), group: isJudged('group.start') };
  }

  get parts(): Required<Pick<Statement, 'opening' | 'commands' | 'sections' | 'closing'>> {
    const { solo, group } = this.games;
    const sections = [
      this.replies(),
      this.numbers(),
      ...(solo || group ? [this.game()] : []),
      ...(solo ? [this.soloGame()] : []),
      ...(group ? [this.groupGame()] : []),
    ];
    return { opening: [this.messages()], commands: this.commands(), sections, closing: [this.clients()] };
  }

  private rules(...rules: Rule[]): Block[] {
    const kept = rules.filter(([, ...clauses]) => clauses.length === 0 || clauses.some(this.isJudged));
    return kept.length > 0 ? [{ list: kept.map(([sentence]) => sentence) }] : [];
  }

  private has(name: Spelt): boolean {
    const { solo, group } = this.games;
    if (name === 'solo' || name === 'group') return this.games[name];
    if (name === 'consonant' || name === 'vowel' || name === 'solve') return solo || group;
    return this.figures.commands?.[name] !== null;
  }

  private messages(): Section {
    const blocks = this.rules(
      [texts.lines()],
      [texts.greets(), 'connection.greeting'],
      [texts.prefixes()],
      [texts.unknown(), 'command.unknown', 'command.malformed'],
      [texts.limit({ limit: this.figures.messageLimit }), 'message.limit', 'message.overflow'],
    );
    return { title: texts.messages(), blocks };
  }

  private commands(): Cell[][] {
    return SPELT.filter((name) => this.has(name)).map((name) => {
      const template = stated(this.figures, name);
      const form = texts.form({ en: fill(template, BLANKS.en), es: fill(template, BLANKS.es) });
      return [{ code: form }, name === 'password' && !this.has('user') ? texts.oneStep() : texts[name]()];
    });
  }

  private replies(): Section {
    const isSaid = (clause: string): boolean => {
      if (clause === 'login.user') return this.has('user');
      if (clause.startsWith('group.')) return this.games.group;
      return !clause.startsWith('solo.') || this.has('solve');
    };
    const rows = TEXT_IDS.filter((id) => this.isJudged(`reply.wording/${id}`)).flatMap((id) =>
      ANSWER_KINDS.filter((kind) => kind.id === id && isSaid(kind.clause)).map(({ title, refuses }) => [
        title,
        { code: `${refuses ? '-Err.' : '+Ok.'} ${fixedText(this.figures, id)}` },
      ]),
    );
    const table = { head: [texts.answerTo(), texts.reply()], rows };
    return {
      title: texts.replies(),
      blocks: rows.length > 0 ? [{ paragraph: texts.copyThem() }, table] : [],
    };
  }

  private numbers(): Section {
    const ofATable = this.games.group ? (['tableSize', 'consonantPoints', 'vowelCost'] as const) : [];
    const names = ['port', 'ceiling', 'messageLimit', ...ofATable] as const;
    const rows = names.map((name) => [texts[name](), { code: String(this.figures[name]) }]);
    return { title: texts.figures(), blocks: [{ head: [texts.figure(), texts.value()], rows }] };
  }

  private game(): Section {
    const blocks = this.rules([texts.proverbs()], [texts.panel()], [texts.reveals()], [texts.required()]);
    return { title: texts.game(), blocks };
  }

  private soloGame(): Section {
    const { scoreBands } = this.figures;
    const startOf = (at: number): number => (scoreBands[at - 1]?.upTo ?? -1) + 1;
    const rows = [
      ...scoreBands.map(({ upTo, points }, at) => [texts.band({ from: startOf(at), to: upTo }), points]),
      [texts.lastBand({ from: startOf(scoreBands.length) }), 0],
    ];
    const rules = this.rules(
      [texts.soloStart()],
      [texts.statistics(), 'solo.stats'],
      [texts.attempts(), 'solo.score', 'solo.stats'],
    );
    const isScored = ['solo.score', 'solo.stats'].some(this.isJudged);
    const bands = isScored ? [{ head: [texts.attemptsHead(), texts.points()], rows }] : [];
    return { title: texts.soloGame(), blocks: [...rules, ...bands] };
  }

  private groupGame(): Section {
    const { tableSize, consonantPoints, vowelCost } = this.figures;
    const blocks = this.rules(
      [texts.waits({ size: tableSize })],
      [texts.starts()],
      [texts.turns()],
      [texts.earns({ points: consonantPoints })],
      vowelCost === 0
        ? [texts.free()]
        : [texts.costs({ cost: vowelCost }), 'group.vowel-cost', 'group.vowel-funds'],
      [texts.broadcasts(), 'group.broadcast'],
      [texts.ends()],
      [texts.leaves(), 'group.leave', 'group.last-player'],
    );
    return { title: texts.groupGame(), blocks };
  }

  private clients(): Section {
    const blocks = this.rules(
      [
        texts.atOnce({ ceiling: this.figures.ceiling }),
        'capacity.fifty',
        'capacity.ceiling',
        'capacity.release',
      ],
      [texts.independent(), 'concurrency.independent'],
      [this.has('solve') ? texts.isolatedGames() : texts.isolated(), 'concurrency.isolation'],
      [texts.races(), 'concurrency.register-race', 'concurrency.turn-lock', 'concurrency.matchmaking'],
      [texts.survives(), 'server.survives'],
    );
    return { title: texts.clients(), blocks };
  }
}

export function statementOf(policy: Policy<Figures>, isJudged: (id: string) => boolean): Statement {
  const { figures } = policy;
  const writer = new Writer(figures, isJudged);
  const { parts } = writer;
  const { sections, cautions } = openPointsOf(policy, isJudged);
  return {
    ...parts,
    closing: [...parts.closing, ...sections],
    explains: casesFor(figures).map(({ id }) => id),
    cautions,
    serverFiles: { proverbs: [PROVERB] },
    converse: (server) => converse(server, figures, writer.games),
  };
}
