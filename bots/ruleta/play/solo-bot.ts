import type { Client } from '../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { SoloGame } from '../../../protocol/ruleta/client/solo-game.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { soloScore } from '../../../protocol/ruleta/model/points.js';
import type { Message } from '../../../text/messages.js';
import { strategyAt } from '../../rotation.js';
import type { Context } from './context.js';
import { objectionIn } from './group-replies.js';
import type { Audience, Outcome, Player } from './record.js';
import { RefusedLetters } from './refused-letters.js';
import { quote } from './stop-reason.js';

/** A party keeps every byte of its games, so a long run changes connection now and then. */
const GAMES_A_VISIT = 50;
const REFUSED_CONSONANTS_TO_STOP = 3;

/** One bot, which plays individual games one after another. */
export class SoloBot {
  private visit: { readonly party: Party; client?: Client | undefined; games: number } | undefined;

  constructor(private readonly context: Context) {}

  async arrive(): Promise<void> {
    const { connections } = this.context;
    const party = connections.newParty();
    this.visit = { party, games: 0 };
    const [client] = await connections.logIn(party, 1);
    this.visit.client = client;
  }

  async leave(): Promise<void> {
    const party = this.visit?.party;
    this.visit = undefined;
    if (party) await this.context.connections.logOut(party);
  }

  async play(number: number, audience: Audience): Promise<Outcome> {
    const game = await this.start();
    const player = { name: game.client.userName ?? '', strategy: strategyAt(this.context.plan, number, 0) };
    audience.start([player], game.panel.text);
    return new SoloPlay(this.context, game, player, audience).toTheEnd();
  }

  /** A server that will not start another game on a used connection may on a new one. */
  private async start(): Promise<SoloGame> {
    const { visit } = this;
    if (visit && visit.games < GAMES_A_VISIT) {
      try {
        visit.games++;
        return await visit.party.soloGame(visit.client);
      } catch (error) {
        const refused = error instanceof Setback && !error.answers[0]?.missing;
        if (!refused || visit.games === 1) throw error;
      }
    }
    await this.leave();
    await this.arrive();
    return this.start();
  }
}

class SoloPlay {
  private readonly refused = new RefusedLetters();
  private recollection: string | undefined;
  private refusedConsonants = 0;

  constructor(
    private readonly context: Context,
    private readonly game: SoloGame,
    private readonly player: Player,
    private readonly audience: Audience,
  ) {}

  async toTheEnd(): Promise<Outcome> {
    const { context, game } = this;
    const strategy = context.strategy(this.player.strategy);
    while (!game.over) {
      await context.beforeMove();
      this.recollection = context.origins.recollect(game.puzzle, this.recollection);
      const decision = strategy.solo({
        ...game.puzzle,
        attempts: game.attempts,
        refused: this.refused.letters,
      });
      if (decision.move === 'resolve') return this.resolve(decision.phrase, decision.reason);
      await this.ask(decision.letter, decision.reason);
    }
    return this.outcome(game.panel.text, true);
  }

  private async ask(letter: string, reason: Message): Promise<void> {
    const { game, audience, refused } = this;
    const answer = await game.play(letter);
    if (answer.played) {
      const occurrences = game.occurrences(letter);
      if (occurrences > 0 && !isVowel(letter)) refused.noteEarnings();
      this.refusedConsonants = 0;
      return audience.move({
        kind: 'letter',
        player: 0,
        letter,
        occurrences,
        panel: game.panel.text,
        reason,
      });
    }
    if (!isVowel(letter)) this.refusedConsonants++;
    if (answer.missing || answer.closed || this.refusedConsonants >= REFUSED_CONSONANTS_TO_STOP)
      throw new Setback('letter', [answer]);
    refused.add(letter, objectionIn(answer.reply));
    audience.move({ kind: 'refused', player: 0, letter, answer: quote(answer) });
  }

  private async resolve(phrase: string, reason: Message): Promise<Outcome> {
    const { game } = this;
    const { answer, won } = await game.solve(phrase);
    if (answer.missing || answer.solveOutcome === 'refused') throw new Setback('letter', [answer]);
    if (won) game.remote.solver.remember(phrase, game.puzzle);
    this.audience.move({ kind: 'resolve', player: 0, phrase, right: won === true, reason });
    return this.outcome(phrase, won === true);
  }

  private outcome(guess: string, solved: boolean): Outcome {
    const { puzzle, attempts, revealed, panel, remote } = this.game;

    const phrase = solved ? guess : (revealed ?? null);
    const wrong = solved ? undefined : guess;
    return {
      panel: panel.text,
      phrase,
      origin: this.context.origins.originOf({ puzzle, phrase, wrong, recollection: this.recollection }),
      players: [
        {
          ...this.player,
          score: solved ? soloScore(attempts, remote.figures) : 0,
          attempts,
          solved,
          won: solved,
        },
      ],
      personWon: false,
    };
  }
}
