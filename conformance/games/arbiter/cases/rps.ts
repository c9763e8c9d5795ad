import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { quoted } from '../charges.js';
import { HANDS } from '../model/rps.js';
import type { Player, Said } from '../referee.js';

const check = checksAt('ordinary', ['rps']);
/** A line may change by chance, as a clock or a count of clients does. It does not change so often in a row. */
const SHOWINGS = 4;

const texts = defineTexts('arbiter.rps', {
  changed: {
    en: 'While {holder}’s move was held, {who} got “{got}”, which it did not get before the move.',
    es: 'Con la jugada de {holder} retenida, {who} recibió «{got}», que no recibía antes de la jugada.',
  },
  vanished: {
    en: 'While {holder}’s move was held, {who} no longer got “{got}”.',
    es: 'Con la jugada de {holder} retenida, {who} dejó de recibir «{got}».',
  },
  told: {
    en: '{who} got “{got}”, which names the move that was still held when the match ended.',
    es: '{who} recibió «{got}», que nombra la jugada que seguía retenida al acabar la partida.',
  },
});

async function plays(bench: Bench, ...rounds: string[]): Promise<void> {
  bench.needs('SCORES', 'END');
  await (await bench.match({ rounds: rounds.length })).play(rounds.flatMap((round) => round.split(' ')));
}

interface Glimpse {
  /** Who heard it, and in answer to what. */
  readonly key: string;
  readonly who: string;
  readonly got: string;
  readonly said: Said;
}

/** All that the others can get out of the server, starting with what they are sent when the holder says `line`. */
async function survey(holder: Player, rival: Player, outsider: Player, line: string): Promise<Glimpse[]> {
  const id = holder.table?.id;
  const steps = [await holder.says(line)];
  for (const each of ['SYNC', 'MOVES', 'PEERS', 'LIST', 'PING', 'MOVE lizard', 'DANCE'])
    steps.push(await rival.says(each));
  for (const each of ['LIST', `JOIN ${id}`]) steps.push(await outsider.says(each));
  const offers = steps.flatMap((said) => {
    const got = (said.heard.get(rival) ?? [])
      .flatMap(({ kind, raw }) => (kind === 'MAY' ? [raw] : []))
      .join(', ');
    return got ? [{ key: 'order of MAY', who: rival.label, got, said }] : [];
  });
  const lines = steps.flatMap((said, step) =>
    [rival, outsider].flatMap((player) =>
      (said.heard.get(player) ?? [])
        .filter((each) => each.kind !== 'TABLE' || each.table === id)
        .map(({ raw }) => ({ key: `${step} ${player.label} `, who: player.label, got: raw, said })),
    ),
  );
  return [...lines, ...offers];
}

/** A line that is steady before the move and changes with it, word for word or apart from its numbers. */
function changeIn(
  early: Glimpse[],
  before: Glimpse[],
  held: Glimpse[],
): (Glimpse & { isNew: boolean }) | undefined {
  for (const shape of [(text: string) => text, (text: string) => text.replace(/\d+/g, '#')]) {
    const only = (these: Glimpse[], those: Glimpse[]): Glimpse[] =>
      these.filter(
        ({ key, got }) => !those.some((other) => other.key === key && shape(other.got) === shape(got)),
      );
    const restless = new Set([...only(early, before), ...only(before, early)].map(({ key }) => key));
    const [added, lost] = [only(held, before), only(before, held)].map((list) =>
      list.find(({ key }) => !restless.has(key)),
    );
    const change = added ?? lost;
    if (change) return { ...change, isNew: change === added };
  }
  return undefined;
}

async function keepsSecret(bench: Bench, seat: 0 | 1, hand: string, round: number): Promise<void> {
  for (let showing = 1; ; showing++) {
    await bench.startOver();
    const live = await bench.match();
    await live.play(2 * round);
    const [holder, rival] = [live.players[seat], live.players[seat ? 0 : 1]];
    const outsider = await bench.member();
    const look = (line: string): Promise<Glimpse[]> => survey(holder, rival, outsider, line);
    const change = changeIn(await look('PING'), await look('PING'), await look(`MOVE ${hand}`));
    if (!change) return;
    const message = (change.isNew ? texts.changed : texts.vanished)({
      holder: holder.label,
      who: change.who,
      got: quoted(change.got),
    });
    if (showing === SHOWINGS) bench.fail(message, change.said);
  }
}

export const rpsCases: readonly ArbiterCase[] = [
  check(
    'rps.round/first-seat-wins',
    { en: 'Each winning move scores for seat 0', es: 'Cada jugada ganadora puntúa para el asiento 0' },
    (bench) => plays(bench, 'rock scissors', 'scissors paper', 'paper rock'),
  ),
  check(
    'rps.round/second-seat-wins',
    { en: 'Each winning move scores for seat 1', es: 'Cada jugada ganadora puntúa para el asiento 1' },
    (bench) => plays(bench, 'scissors rock', 'paper scissors', 'rock paper'),
  ),
  check(
    'rps.round/equal-moves',
    { en: 'Equal moves score nothing', es: 'Las jugadas iguales no puntúan' },
    (bench) => plays(bench, 'rock rock', 'paper paper', 'scissors scissors'),
  ),
  check(
    'rps.round/either-moves-first',
    { en: 'It makes no difference who moves first', es: 'Da igual quién juegue primero' },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      bench.needs('SCORES');
      for (const hand of HANDS) {
        await leo.says('MOVE rock');
        await ana.says(`MOVE ${hand}`);
      }
    },
  ),
  check(
    'move.relay/in-order-of-seat',
    {
      en: 'The moves are told in order of seat, not of arrival',
      es: 'Las jugadas se comunican por orden de asiento, no de llegada',
    },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      await leo.says('MOVE rock');
      await ana.says('MOVE paper');
    },
  ),
  check(
    'move.turn/no-second-thoughts',
    { en: 'A held move cannot be changed', es: 'Una jugada retenida no se puede cambiar' },
    async (bench) => {
      const [ana, leo] = (await bench.match()).players;
      await leo.saysEach('MOVE rock', 'MOVE paper');
      await ana.says('MOVE paper');
    },
  ),
  check(
    'rps.length/one-round',
    { en: 'A match of one round ends with it', es: 'Una partida de una ronda acaba con ella' },
    (bench) => plays(bench, 'rock paper'),
  ),
  check(
    'rps.length/decided-early',
    {
      en: 'Every round is played, even once the winner is certain',
      es: 'Se juegan todas las rondas, aunque ya se sepa quién gana',
    },
    (bench) => plays(bench, ...Array<string>(5).fill('paper rock')),
  ),
  check(
    'rps.length/drawn-rounds-count',
    {
      en: 'Drawn rounds count towards a match of twelve',
      es: 'Las rondas empatadas cuentan en una partida de doce',
    },
    (bench) => plays(bench, ...Array<string>(11).fill('rock rock'), 'rock paper'),
  ),
  check(
    'game.result/most-points',
    {
      en: 'The player with most points wins, whoever took the last round',
      es: 'Gana quien tiene más puntos, gane quien gane la última ronda',
    },
    async (bench) => {
      await plays(bench, 'paper rock', 'paper rock', 'rock paper');
      await plays(bench, 'rock paper', 'rock paper', 'paper rock');
    },
  ),
  check(
    'game.result/tie',
    { en: 'Equal scores are a tie', es: 'Las puntuaciones iguales son un empate' },
    async (bench) => {
      await plays(bench, 'paper rock', 'rock paper');
      await plays(bench, 'rock rock');
    },
  ),

  ...HANDS.map((hand, at) =>
    check(
      `secret.move/held-${hand}`,
      {
        en: `While ${hand} is held, nothing changes in what the rival or an outsider can get`,
        es: `Con ${hand} retenida, no cambia nada de lo que pueden recibir el rival o un tercero`,
      },
      async (bench) => {
        for (const seat of [0, 1] as const) await keepsSecret(bench, seat, hand, (at + seat) % 3);
      },
    ),
  ),
  checksAt('leaving', ['rps'])(
    'secret.move/never-after-a-forfeit',
    {
      en: 'A held move is not sent when either player leaves',
      es: 'Una jugada retenida no se envía cuando se va cualquiera de los dos',
    },
    async (bench) => {
      for (const leaver of [0, 1] as const) {
        let telling: { got: string; said: Said } | undefined;
        for (const hand of HANDS) {
          await bench.startOver();
          const { players } = await bench.match();
          await players[0].says(`MOVE ${hand}`);
          const said = await players[leaver].says('LEAVE');
          const names = (raw: string): boolean =>
            HANDS.every((each) => raw.toLowerCase().includes(each) === (each === hand));
          const got = said.heard.get(players[1])?.find(({ raw }) => names(raw))?.raw;
          telling = got === undefined ? undefined : { got, said };
          if (!telling) break;
        }
        if (telling) bench.fail(texts.told({ who: 'B', got: quoted(telling.got) }), telling.said);
      }
    },
  ),
];
