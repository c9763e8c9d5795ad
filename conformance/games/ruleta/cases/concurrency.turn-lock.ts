import { defineTexts, fail } from '../../../kit/engine.js';
import { frame } from '../../../kit/wire.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { mustLockOneTable, refusalOutOfTurn } from '../load/lock-checks.js';
import { chatter } from '../shared/others-served.js';
import { atSomeTable } from '../shared/table.js';

const check = checksAt('races');

const texts = defineTexts('ruleta.concurrency.turn-lock', {
  playedTwice: {
    en: 'The first of two moves missed, and the second was accepted all the same.',
    es: 'La primera de dos jugadas falló, y aun así se aceptó la segunda.',
  },
});

export const concurrencyTurnLock: readonly RuletaCase[] = [
  check(
    'concurrency.turn-lock/all-at-once',
    {
      en: 'When all the players move in the same instant, some order of their moves explains every answer',
      es: 'Si todos juegan en el mismo instante, algún orden de sus jugadas explica todas las respuestas',
    },
    mustLockOneTable,
  ),
  checksAt('sharing')(
    'concurrency.turn-lock/twice-in-a-row',
    {
      en: 'A player who misses cannot get a second move in by sending it at once',
      es: 'Quien falla no puede colar una segunda jugada enviándola de inmediato',
    },
    async (bench) => {
      const refusal = await refusalOutOfTurn(bench);
      const { joined } = await bench.recall(chatter);
      await atSomeTable(bench, async (table) => {
        while (!table.turns.sure) await table.play(table.consonant('hit'));
        const { holder } = table.turns;
        const letter = table.consonant('miss');
        table.tried.add(letter);
        const intruder = table.consonant('hit');
        const [first, second] = [letter, intruder].map((each) =>
          holder.spell('consonant', { letter: holder.cased(each) }),
        );
        const [one, two] = [first, second].map((text) =>
          frame(holder.encode(text ?? ''), bench.remote.dialect.framing),
        );
        if (!first || !second || !one || !two) return undefined;
        // Where two commands may not share a write, the second follows the first byte of the answer.
        holder.write(first, 'race', joined ? Buffer.concat([one, two]) : one);
        if (!joined && (await holder.connection.changed(performance.now() + bench.remote.pace.timeoutMs)))
          holder.connection.write(two);
        const refuses = ({ lines }: { lines: readonly { skeleton: string }[] }): boolean =>
          lines.some(
            (line) => line.skeleton === refusal || (refusal !== '' && line.skeleton.endsWith(refusal)),
          );
        const patienceMs = bench.remote.pace.briefMs + 2 * bench.remote.habits.tableMoveMs;
        const answer = await holder.hear({ kind: 'twice', until: refuses, linger: true, patienceMs }, first);
        table.turns.loseTrack();
        table.panel = holder.panel ?? table.panel;
        if (table.occurrences(letter) > 0) return undefined;
        if (refuses(answer.reply)) return true;
        // Only the panel proves that the second was played.
        return table.occurrences(intruder) > 0 ? fail(texts.playedTwice(), answer) : undefined;
      });
    },
  ),
];
