import { INPUT_BYTES } from '../../../../protocol/pong/figures.js';
import { survivesWholeRun } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';
import { isWon } from '../court.js';
import { ignoringLoss } from '../guest-slot.js';
import { RecordingClient } from '../recording-client.js';
import { BEATS_TO_DIE, learnItsWays, provoke } from '../shared/parting.js';

const JUNK_INPUTS = 2000;
const CROWD = 8;

export const serverSurvives: readonly PongCase[] = [
  checkAt(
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
      await bench.inGame(async (recording) => {
        await provoke(bench, recording, junk);
        await ignoringLoss(recording.client.hold(0, BEATS_TO_DIE));
        recording.spoilt = true;
      });
    },
  ),
  checkAt(
    'rough',
    'server.survives/strangers-that-vanish',
    {
      en: 'The host outlives strangers that connect, and are reset at once',
      es: 'El anfitrión sobrevive a desconocidos que se conectan y cortan de golpe',
    },
    async (bench) => {
      await learnItsWays(bench);
      await bench.inGame(async (recording) => {
        const { run, slot } = bench;
        bench.noteAct(recording, 'aborted');
        recording.provoked = true;
        for (let count = 0; count < CROWD && !isWon(recording.client.newest); count++) {
          const stranger = await RecordingClient.open(run.target, run.setup.timeoutMs).catch(() => undefined);
          stranger?.reset();
          if (count === 0)
            bench.show(recording.client.newest, ...(stranger?.opening ?? []), stranger?.ending);
          // A short backlog that is never emptied lets no more in.
          if (!stranger) break;
        }
        slot.ghosts++;
        await ignoringLoss(recording.client.hold(0, BEATS_TO_DIE));
      });
    },
  ),
  {
    ...survivesWholeRun,
    async run(bench) {
      await survivesWholeRun.run(bench);
      // A host that never played has had nothing to survive.
      bench.mustBeReadable();
    },
  },
];
