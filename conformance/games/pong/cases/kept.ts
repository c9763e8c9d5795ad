import { isWon, sameScore, topScore } from '../../../../load/pong/court.js';
import { scoreText } from '../../../../protocol/pong/gloss.js';
import { defineTexts } from '../../../../text/messages.js';
import { blocked, fail } from '../../../engine/case.js';
import { check, type PongCase } from '../bench.js';
import { ignoringLoss } from '../seat.js';
import type { Tape } from '../tape.js';

/** Past the 2 s after which a host might take silence for a lost connection. */
const SILENCE_MS = 2600;

const texts = defineTexts('pong.kept', {
  waits: {
    en: 'The states stopped as soon as the guest sent nothing.',
    es: 'Los estados se detuvieron en cuanto el invitado dejó de enviar.',
  },
  dropsSilent: {
    en: 'The host closed the connection after {ms} ms of silence.',
    es: 'El anfitrión cerró la conexión tras {ms} ms de silencio.',
  },
  closed: {
    en: 'The host closed the connection at {score}, in mid-game.',
    es: 'El anfitrión cerró la conexión con {score}, en plena partida.',
  },
  stalled: {
    en: 'The states stopped at {score}, in mid-game.',
    es: 'Los estados se detuvieron con {score}, en plena partida.',
  },
});

/** The host closed it at a point, as if the game were over. */
export function endedEarly(tape: Tape): boolean {
  const { link, frames, court } = tape;
  if (!link.newest || link.fate !== 'closed' || isWon(link.newest) || tape.provoked) return false;
  const { n, ballX } = link.newest;
  const step = Math.abs(tape.ballStep(n).dx);
  const isOut =
    ballX + step > court.right + court.paddleWidth || ballX - step < court.left - court.paddleWidth;
  return (
    topScore(link.newest) > 1 &&
    (isOut || frames.slice(-3).some((frame) => !sameScore(frame, tape.at(n - 3))))
  );
}

export const keptCases: readonly PongCase[] = [
  check(
    'prelude',
    'connection.kept/silent-guest',
    {
      en: 'A guest that sends nothing keeps getting states',
      es: 'Un invitado que no envía nada sigue recibiendo estados',
    },
    (bench) =>
      bench.inGame(async (tape) => {
        const { link } = tape;
        const last = link.send(0);
        const isKept = await ignoringLoss(
          link.play(
            () => undefined,
            ({ at }) => at > last.at + SILENCE_MS,
          ),
        );
        if (isKept || link.fate === 'flooded' || isWon(link.newest) || endedEarly(tape)) return;
        const evidence = bench.show(last, link.newest, link.ending);
        const ms = Math.round((link.ending?.at ?? 0) - last.at);
        if (link.fate === 'closed') {
          tape.provoked = true;
          fail(texts.dropsSilent({ ms }), evidence);
        }
        await link.hold(0, 1);
        bench.stand.waitsForInput = true;
        bench.convict(texts.waits(), evidence.events);
      }),
  ),
  check(
    'final',
    'connection.kept/whole-run',
    {
      en: 'A guest that plays by the rules is served until its game is over',
      es: 'Un invitado que cumple las reglas es atendido hasta que acaba su partida',
    },
    async (bench) => {
      bench.mustBeReadable();
      const broken = bench.seat.breaks.find(({ tape }) => !tape.provoked && !endedEarly(tape));
      if (!broken) return;
      const { tape, ending } = broken;
      const score = tape.link.newest ? scoreText(tape.link.newest) : '0–0';
      const message = (ending.direction === 'silence' ? texts.stalled : texts.closed)({ score });
      const evidence = bench.show(tape.link.newest, ending);
      if (bench.run.incidents.length > 0) blocked(['server.survives'], message, evidence);
      bench.convict(message, evidence.events, ['connection.kept', 'score.end', 'stranger.refused']);
    },
  ),
];
