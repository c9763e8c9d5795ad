import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { type OwnCommands, SupervisedBench } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { DialectClient, type Setting } from './client.js';

/** A group game in which every seat is the case's. */
export interface DialectTable {
  readonly players: readonly DialectClient[];
  /** Where the server does not say who it is, consonants are played until that shows. */
  onTurn(): Promise<DialectClient>;
  offTurn(): Promise<DialectClient>;
  /** Whoever is on turn plays a consonant. Gives that player. */
  play(): Promise<DialectClient>;
  /** Consonants are played until one is in the phrase. Gives the player who has scored. */
  score(): Promise<DialectClient>;
}

/** What a teacher's case of ruleta or login works with. Its clients leave when it ends. */
export class DialectBench extends SupervisedBench {
  private readonly setting: Setting;

  /** `kind` labels the teacher's own commands. */
  constructor(
    private readonly bench: Bench,
    kind: string,
    commands: OwnCommands,
  ) {
    super(bench.log, bench.remote.pace.timeoutMs, bench.careful);
    this.setting = { bench, kind, commands, supervisor: this.supervisor, timeoutMs: this.timeoutMs };
  }

  /** As the policy sets them. */
  get figures(): Figures {
    return this.bench.figures;
  }

  /** Logged in, with a new account. */
  client(): Promise<DialectClient> {
    return this.supervisor.wait(
      async () => new DialectClient(await this.bench.member('fresh'), this.setting),
    );
  }

  /** Greeted, and not logged in. */
  guest(): Promise<DialectClient> {
    return this.supervisor.wait(async () => new DialectClient(await this.bench.guest(), this.setting));
  }

  /** A client whose individual game has just started. */
  soloGame(): Promise<DialectClient> {
    return this.supervisor.wait(async () => {
      this.bench.requires('solo');
      const game = await this.bench.soloGame(await this.bench.member('fresh'));
      return new DialectClient(game.client, this.setting, game);
    });
  }

  /** A group game that has just started. */
  table(): Promise<DialectTable> {
    return this.supervisor.wait(async () => this.viewOf(await this.bench.seating.table('fresh')));
  }

  override freshName(): string {
    return this.bench.remote.accounts.invent().user;
  }

  override async finish(): Promise<void> {
    await super.finish();
    // A command that the bench does not know may have changed an account, so none is lent again.
    if (this.bench.remote.dialect.commands.register === null) return;
    for (const client of this.bench.clients) client.account = undefined;
  }

  private viewOf(table: Table): DialectTable {
    const { bench, supervisor, setting } = this;
    const players = new Map(table.seats.map((seat) => [seat, new DialectClient(seat, setting, table)]));
    const playerBy = (find: () => Promise<Client>) => (): Promise<DialectClient> =>
      supervisor.wait(async () => {
        const seat = await find();
        return players.get(seat) ?? new DialectClient(seat, setting, table);
      });
    const settled = async (): Promise<Table['turns']> => {
      bench.restsOn('group.turn/consonant');
      while (!table.turns.sure) await table.play(table.consonant('hit'));
      return table.turns;
    };
    return {
      players: [...players.values()],
      onTurn: playerBy(async () => (await settled()).holder),
      offTurn: playerBy(async () => (await settled()).bystander ?? table.turns.holder),
      play: playerBy(async () => {
        bench.restsOn('group.turn/consonant');
        return (await table.play(table.consonant('hit'))).player;
      }),
      score: playerBy(async () => (await table.playUntil('hit')).player),
    };
  }
}
