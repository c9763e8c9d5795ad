import { setTimeout as sleep } from 'node:timers/promises';
import { isWon, topScore } from '../../../../load/pong/court.js';
import { Link } from '../../../../load/pong/link.js';
import { BROKEN_PROMISE_MS, INPUT_BYTES, LOSS_NOTICED_MS } from '../../../../protocol/pong/figures.js';
import { encodeHeartbeat } from '../../../../protocol/pong/frames.js';
import { scoreText } from '../../../../protocol/pong/gloss.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, failConclusively } from '../../../engine/case.js';
import { check, type PongBench, type PongCase } from '../bench.js';
import { awaitStillness, type Drill, drill, isLive, makeRoom, mustSteer } from '../scenes/steering.js';
import { ignoringLoss, NoSeat, type Parting } from '../seat.js';
import type { Tape } from '../tape.js';
import { mustKeepStep } from './input.js';

const LATE_MS = LOSS_NOTICED_MS + 1000;
const DEAF_MS = 500;
const BEATS_TO_DIE = 10;
const JUNK_INPUTS = 2000;
const CROWD = 8;

const texts = defineTexts('pong.rough', {
  stuck: {
    en: 'The host still listens, but a new guest got no playable settings in time.',
    es: 'El anfitrión sigue escuchando, pero un invitado nuevo no recibió a tiempo ajustes jugables.',
  },
  late: {
    en: 'A new guest was served only after {seconds} s.',
    es: 'Solo se atendió a un invitado nuevo al cabo de {seconds} s.',
  },
  retired: {
    en: 'The host stopped listening after its guest. That is allowed, but make sure that it did not crash.',
    es: 'El anfitrión dejó de escuchar tras su invitado. Se permite, pero comprueba que no se haya caído.',
  },
  oldScore: {
    en: 'A new guest’s game began at {score}.',
    es: 'La partida de un invitado nuevo empezó con {score}.',
  },
  kept: {
    en: 'The host kept the guest, so it would not notice a pulled cable.',
    es: 'El anfitrión mantuvo al invitado, así que no notaría un cable desenchufado.',
  },
  heartbeat: { en: 'heartbeat', es: 'latido' },
  junk: { en: 'the end of {count} bytes of junk', es: 'el final de {count} bytes de basura' },
});

function mustLetGo(bench: PongBench, parting: Parting | undefined): void {
  if (!parting) return;
  const { outcome, waitedMs, events } = parting;
  const seconds = Math.round(waitedMs / 1000);
  if (outcome === 'unserved') bench.convict(texts.stuck(), events, ['guest.lost/closes']);
  if (outcome === 'refused')
    bench.conclude(bench.seat.partings[0] === parting ? 'warn' : 'pass', texts.retired(), ...events);
  else if (waitedMs > LATE_MS) fail(texts.late({ seconds }), bench.show(...events));
  else bench.show(...events);
}

async function part(
  bench: PongBench,
  how: 'closed' | 'reset',
  before?: (tape: Tape) => Promise<void>,
): Promise<Parting | undefined> {
  const tape = await bench.inGame(async (game) => {
    await game.link.hold(0, 2);
    await before?.(game);
    return game;
  });
  bench.dare(tape, how === 'closed' ? 'left' : 'aborted');
  bench.show(tape.link.newest);
  return bench.seat.change(how);
}

/** A host that stops listening has died only if it is known to take one guest after another. */
async function learnItsWays(bench: PongBench): Promise<void> {
  if (bench.seat.partings.length === 0) await part(bench, 'closed');
}

/** Sends what a host may hang up on. The runner then sees whether it lives. */
async function provoke(bench: PongBench, tape: Tape, bytes: Buffer): Promise<Drill['sent']> {
  const { link } = tape;
  const hex = bytes.toString('hex', 0, INPUT_BYTES).replace(/..(?!$)/g, '$& ');
  bench.dare(tape, 'sent', bytes.length > INPUT_BYTES ? `${hex} …` : hex);
  tape.provoked = true;
  const event = link.send(bytes);
  const sent = bytes.length > INPUT_BYTES ? { ...event, gloss: texts.junk({ count: bytes.length }) } : event;
  bench.show(sent);
  await ignoringLoss(link.hold(bench.stand.waitsForInput ? 0 : undefined, BEATS_TO_DIE / 2));
  return [sent];
}

/** A paddle that stays put while the ball rests may only be held. */
function wasHeard({ tape, from, moves }: Drill): boolean {
  return moves.length > 0 || tape.link.fate !== 'open' || isLive(tape, from + 2);
}

export const leavingCases: readonly PongCase[] = [
  check(
    'leaving',
    'guest.lost/closes',
    {
      en: 'When the guest closes its connection, the host gives up that game within 2 s',
      es: 'Cuando el invitado cierra su conexión, el anfitrión abandona esa partida en 2 s como mucho',
    },
    async (bench) => {
      bench.mustBeReadable();
      // The change of guest between two games may have shown it already, and cannot be shown again.
      const { seat } = bench;
      const final = (): Parting | undefined =>
        seat.partings.find(
          ({ outcome }) => outcome === 'unserved' || (outcome === 'refused' && !seat.takesMore),
        );
      const parting =
        final() ??
        (await part(bench, 'closed').catch((error: unknown) => {
          // The game may end just as this case begins.
          if (error instanceof NoSeat && final()) return final();
          throw error;
        }));
      mustLetGo(bench, parting);
    },
  ),
  check(
    'leaving',
    'guest.lost/next-game-is-new',
    { en: 'The next guest gets a game at 0–0', es: 'El siguiente invitado recibe una partida con 0–0' },
    async (bench) => {
      await learnItsWays(bench);
      await bench.inGame(async () => {});
      const old = bench.seat.tapes
        .flatMap(({ frames }) => frames.slice(0, 1))
        .find((frame) => topScore(frame) > 0);
      if (old) bench.convict(texts.oldScore({ score: scoreText(old) }), [old], ['score.points']);
    },
  ),
  check(
    'leaving',
    'guest.lost/heartbeats-stop',
    {
      en: 'A guest whose heartbeats stop should be dropped',
      es: 'Debería expulsarse a un invitado cuyos latidos cesan',
    },
    (bench) =>
      bench.inGame(async (tape) => {
        const { link } = tape;
        tape.provoked = true;
        const sent = {
          ...link.send(encodeHeartbeat(performance.now() - link.startedAt)),
          gloss: texts.heartbeat(),
        };
        const until = sent.at + BROKEN_PROMISE_MS + 1000;
        await ignoringLoss(
          link.play(
            () => undefined,
            (newest, beats) => (newest.at > until && beats > 120) || newest.at > until + 2000,
          ),
        );
        tape.spoilt = true;
        if (link.fate === 'open') bench.conclude('warn', texts.kept(), sent, link.newest);
        else bench.show(sent, link.ending);
        if (link.stalled) await ignoringLoss(link.hold(0, 1));
      }),
  ),
];

export const roughCases: readonly PongCase[] = [
  check(
    'rough',
    'input.speed/big-directions',
    {
      en: 'A direction such as 127 does not make the paddle faster',
      es: 'Una dirección como 127 no hace más rápida la pala',
    },
    async (bench) => {
      const control = await mustSteer(bench);
      await learnItsWays(bench);
      for (const size of [3, 127]) {
        const act = async (tape: Tape, begin: () => void) => {
          const way = (await makeRoom(tape, control)) * control.downwards;
          begin();
          const sent = await provoke(bench, tape, tape.link.input(way * size));
          await ignoringLoss(awaitStillness(tape, 0, 3));
          return sent;
        };
        await mustKeepStep(bench, await drill(bench, act, wasHeard));
      }
    },
  ),
  check(
    'rough',
    'guest.lost/in-mid-input',
    {
      en: 'The host gives up a game whose guest leaves in the middle of an input',
      es: 'El anfitrión abandona la partida de un invitado que se va a mitad de una entrada',
    },
    async (bench) => {
      await learnItsWays(bench);
      const half = async (tape: Tape): Promise<void> => {
        tape.provoked = true;
        bench.show(tape.link.send(tape.link.input(1).subarray(0, INPUT_BYTES / 2)));
      };
      mustLetGo(bench, await part(bench, 'closed', half));
    },
  ),
  check(
    'rough',
    'guest.lost/never-reads-then-resets',
    {
      en: 'The host gives up a game whose guest stops reading, and is then reset',
      es: 'El anfitrión abandona la partida de un invitado que deja de leer y luego corta de golpe',
    },
    async (bench) => {
      await learnItsWays(bench);
      const deafen = async ({ link }: Tape): Promise<void> => {
        link.stopReading();
        await sleep(DEAF_MS);
      };
      mustLetGo(bench, await part(bench, 'reset', deafen));
    },
  ),
  check(
    'rough',
    'server.survives/junk',
    {
      en: 'The host outlives a long run of meaningless bytes',
      es: 'El anfitrión sobrevive a una larga serie de bytes sin sentido',
    },
    async (bench) => {
      await learnItsWays(bench);
      const junk = Buffer.from(
        Array.from({ length: JUNK_INPUTS * INPUT_BYTES }, (_, at) => 128 + at * 37 + (at >> 8)),
      );
      await bench.inGame(async (tape) => {
        await provoke(bench, tape, junk);
        await ignoringLoss(tape.link.hold(0, BEATS_TO_DIE));
        tape.spoilt = true;
      });
    },
  ),
  check(
    'rough',
    'server.survives/strangers-that-vanish',
    {
      en: 'The host outlives strangers that connect, and are reset at once',
      es: 'El anfitrión sobrevive a desconocidos que se conectan y cortan de golpe',
    },
    async (bench) => {
      await learnItsWays(bench);
      await bench.inGame(async (tape) => {
        const { run, seat } = bench;
        bench.dare(tape, 'aborted');
        tape.provoked = true;
        for (let count = 0; count < CROWD && !isWon(tape.link.newest); count++) {
          const stranger = await Link.open(run.target, run.setup.timeoutMs).catch(() => undefined);
          stranger?.reset();
          if (count === 0) bench.show(tape.link.newest, ...(stranger?.opening ?? []), stranger?.ending);
          // A short backlog that is never emptied lets no more in.
          if (!stranger) break;
        }
        seat.ghosts++;
        await ignoringLoss(tape.link.hold(0, BEATS_TO_DIE));
      });
    },
  ),
];

export const survival: PongCase = check(
  'final',
  'server.survives/whole-run',
  {
    en: 'The host stays up through all the other cases',
    es: 'El anfitrión sigue en pie durante todos los demás casos',
  },
  async (bench) => {
    const { incidents, failed } = bench.run;
    const death = incidents.find(
      ({ during }) => !during?.startsWith('server.survives/') || !failed.has(during),
    );
    if (!death) return bench.mustBeReadable();
    bench.show(...death.log);
    failConclusively(death.message, ...death.evidence);
  },
);
