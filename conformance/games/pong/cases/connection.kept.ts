import { scoreText } from '../../../../protocol/pong/describe.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { isWon } from '../court.js';
import { ignoringLoss } from '../guest-slot.js';
import { endedEarly } from '../shared/early-end.js';

/** Past the 2 s after which a host might take silence for a lost connection. */
const SILENCE_MS = 2600;

const texts = defineTexts('pong.connection.kept', {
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

export const connectionKept: readonly PongCase[] = [
  checkAt(
    'prelude',
    'connection.kept/silent-guest',
    {
      en: 'A guest that sends nothing keeps getting states',
      es: 'Un invitado que no envía nada sigue recibiendo estados',
    },
    (bench) =>
      bench.inGame(async (recording) => {
        const { client } = recording;
        const last = client.send(0);
        const isKept = await ignoringLoss(
          client.play(
            () => undefined,
            ({ at }) => at > last.at + SILENCE_MS,
          ),
        );
        if (isKept || client.fate === 'flooded' || isWon(client.newest) || endedEarly(recording)) return;
        const evidence = bench.show(last, client.newest, client.ending);
        const ms = Math.round((client.ending?.at ?? 0) - last.at);
        if (client.fate === 'closed') {
          recording.provoked = true;
          fail(texts.dropsSilent({ ms }), evidence);
        }
        await client.hold(0, 1);
        bench.stand.waitsForInput = true;
        bench.failByStates(texts.waits(), evidence.events);
      }),
  ),
  checkAt(
    'final',
    'connection.kept/whole-run',
    {
      en: 'A guest that plays by the rules is served until its game is over',
      es: 'Un invitado que cumple las reglas es atendido hasta que acaba su partida',
    },
    async (bench) => {
      bench.mustBeReadable();
      const broken = bench.slot.breaks.find(({ recording }) => !recording.provoked && !endedEarly(recording));
      if (!broken) return;
      const { recording, ending } = broken;
      const score = recording.client.newest ? scoreText(recording.client.newest) : '0–0';
      const message = (ending.direction === 'silence' ? texts.stalled : texts.closed)({ score });
      const deaths = bench.run.incidents.length > 0 ? ['server.survives'] : [];
      const causes = [...deaths, 'connection.kept', 'score.end', 'stranger.refused'];
      bench.failByStates(message, [recording.client.newest, ending], causes);
    },
  ),
];
