import { setTimeout as sleep } from 'node:timers/promises';
import { describeDirection } from '../../../../protocol/pong/describe.js';
import { INPUT_BYTES } from '../../../../protocol/pong/figures.js';
import { encodeInput } from '../../../../protocol/pong/frames.js';
import { blocked, defineTexts, fail } from '../../../kit/engine.js';
import { checkAt, type PongBench, type PongCase } from '../bench.js';
import { isWon } from '../court.js';
import { ignoringLoss } from '../guest-slot.js';
import type { Recording } from '../recording.js';
import { awaitStillness, type Drill, drill, makeRoom, mustSteer, push } from '../scenes/steering.js';
import { failDrill, noMove, SLOWEST_BEATS } from '../shared/drills.js';

const PIECES = 12;
const PIECE_MS = 20;

const texts = defineTexts('pong.input.framing', {
  misread: { en: 'The paddle moved the wrong way.', es: 'La pala se movió en sentido contrario.' },
  heldUp: {
    en: 'The states stopped until the rest of the input came.',
    es: 'Los estados se detuvieron hasta que llegó el resto de la entrada.',
  },
  waits: {
    en: 'The host ticks only when an input comes.',
    es: 'El anfitrión solo avanza cuando llega una entrada.',
  },
  dropped: { en: 'The host closed the connection.', es: 'El anfitrión cerró la conexión.' },
  piece: {
    en: 'part of a run of “{direction}”, cut after each fifth byte',
    es: 'parte de una serie de «{direction}», cortada tras cada quinto byte',
  },
});

/** Plays a drill whose bytes a careless host may lose its place in, or hang up on. */
async function mustObey(
  bench: PongBench,
  send: (recording: Recording, direction: number) => Promise<Drill['sent']>,
): Promise<void> {
  const control = await mustSteer(bench);
  let way = 1;
  const played = await drill(bench, async (recording, begin) => {
    way = await makeRoom(recording, control);
    begin();
    const sent: Drill['sent'][number][] = [];
    const isKept = await ignoringLoss(
      send(recording, way * control.downwards).then((events) => sent.push(...events)),
    );
    if (isKept || isWon(recording.client.newest)) return sent;
    recording.provoked = true;
    return fail(texts.dropped(), bench.show(recording.client.newest, ...sent, recording.client.ending));
  });
  const wrong = played.moves.find(({ by }) => by * way < 0);
  if (!wrong && played.moves.length > 0) return;
  played.recording.spoilt = bench.slot.takesMore || !!bench.run.setup.restart;
  failDrill(bench, wrong ? texts.misread() : noMove(), played, [], wrong?.n);
}

export const inputFraming: readonly PongCase[] = [
  checkAt(
    'ordinary',
    'input.framing/spare-byte-and-clock',
    {
      en: 'An input is obeyed whatever its spare byte and its clock hold',
      es: 'Una entrada se obedece lleven lo que lleven su byte libre y su reloj',
    },
    (bench) =>
      mustObey(bench, (recording, direction) => push(recording, () => encodeInput(direction, 0, 0xcd))),
  ),
  checkAt(
    'ordinary',
    'input.framing/split',
    {
      en: 'Inputs that are cut across packets are put together',
      es: 'Se recomponen las entradas que llegan partidas entre paquetes',
    },
    (bench) =>
      mustObey(bench, async (recording, direction) => {
        // Each packet starts with the last byte of a clock, which would read as the opposite direction.
        const input = (): Buffer =>
          recording.client.input(direction).fill(-direction & 0xff, INPUT_BYTES - 1);
        const stream = Buffer.concat(Array.from({ length: PIECES }, input));
        const sent = [];
        for (let at = -1; at < stream.length; at += INPUT_BYTES) {
          const event = recording.client.send(stream.subarray(Math.max(at, 0), at + INPUT_BYTES));
          sent.push({ ...event, gloss: texts.piece({ direction: describeDirection(direction) }) });
          await sleep(PIECE_MS);
        }
        await awaitStillness(recording, 0);
        return sent.slice(0, 2);
      }),
  ),
  checkAt(
    'ordinary',
    'input.framing/half-an-input',
    {
      en: 'The game goes on while the rest of an input is on its way',
      es: 'La partida sigue mientras el resto de una entrada está en camino',
    },
    async (bench) => {
      if (bench.stand.waitsForInput) blocked(['connection.kept'], texts.waits());
      await bench.inGame(async (recording) => {
        const { client } = recording;
        const input = client.input(0);
        const sent = client.send(input.subarray(0, INPUT_BYTES / 2));
        await ignoringLoss(client.hold(undefined, SLOWEST_BEATS));
        const [{ stalled, fate }, events] = [client, [sent, client.newest, client.ending]];
        client.send(input.subarray(INPUT_BYTES / 2));
        recording.provoked ||= fate === 'closed' && !isWon(client.newest);
        if (fate === 'closed' && recording.provoked) fail(texts.dropped(), bench.show(...events));
        await client.hold(0, 1);
        if (stalled) bench.failByStates(texts.heldUp(), events);
      });
    },
  ),
];
