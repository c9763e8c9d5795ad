import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { quoted } from '../charges.js';
import { HANDS } from '../model/rps.js';
import type { Player, Said } from '../referee.js';

/** A line may change by chance, as a clock or a count of clients does. It does not change so often in a row. */
const SHOWINGS = 4;

const texts = defineTexts('arbiter.secret.move', {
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

export const secretMove: readonly ArbiterCase[] = [
  // Alone, since moves at other tables would make a line that leaks look unsteady.
  ...HANDS.map(
    (hand, at): ArbiterCase => ({
      ...checksAt('ordinary', ['rps'])(
        `secret.move/held-${hand}`,
        {
          en: `While ${hand} is held, nothing changes in what the rival or an outsider can get`,
          es: `Con ${hand} retenida, no cambia nada de lo que pueden recibir el rival o un tercero`,
        },
        async (bench) => {
          for (const seat of [0, 1] as const) await keepsSecret(bench, seat, hand, (at + seat) % 3);
        },
      ),
      isolation: 'server',
    }),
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
