import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';

const texts = defineTexts('ruleta.newcomer', {
  twice: {
    en: 'One command got the same answer twice.',
    es: 'Un comando recibió dos veces la misma respuesta.',
  },
  mistaken: {
    en: 'The new client is called by the name of the one that left.',
    es: 'Al cliente nuevo se le llama por el nombre del que se fue.',
  },
});

/** The answers that hold a run of lines and, straight after it, the same run again. */
function repetitionIn(answers: readonly Answer[]): Answer[] {
  const lines = answers.flatMap((answer) =>
    answer.reply.lines.map((line) => ({ answer, key: `${line.prefix?.text} ${line.hasPanel} ${line.text}` })),
  );
  for (let length = 1; 2 * length <= lines.length; length++) {
    for (let start = 0; start + 2 * length <= lines.length; start++) {
      const both = lines.slice(start, start + 2 * length);
      if (both.slice(length).every(({ key }, at) => key === both[at]?.key))
        return [...new Set(both.map(({ answer }) => answer))];
    }
  }
  return [];
}

/** Plays the shortest game, and returns what came for it. */
export async function playBriefly(bench: Bench, client: Client): Promise<Answer[]> {
  const before = client.history.length;
  if (bench.remote.can('solo.solve')) await (await bench.soloGame(client)).giveUp();
  else await client.probe({ optional: true });
  return client.history.slice(before);
}

/** `usual` is the same exchange with nothing before it: a server may repeat itself by design. */
export function mustNotRepeat(answers: readonly Answer[], usual: readonly Answer[]): void {
  const repeated = repetitionIn(answers);
  if (repeated.length > 0 && repetitionIn(usual).length === 0) fail(texts.twice(), ...repeated);
}

/** A player leaves in this way, and the next to come must inherit nothing. */
export async function mustStartClean(bench: Bench, leave: (client: Client) => Promise<void>): Promise<void> {
  const leaver = await bench.member('fresh');
  const name = leaver.userName?.toLowerCase() ?? '';
  const usual = [...leaver.history, ...(await playBriefly(bench, leaver))];
  // With someone behind it, the leaver is not the last entry of the server's lists.
  await bench.member();
  await leave(leaver);

  const newcomer = await bench.member('fresh');
  if (newcomer.userName === leaver.userName) return;
  await playBriefly(bench, newcomer);
  mustNotRepeat(newcomer.history, usual);
  const namesOf = (answer: Answer): string[] => answer.reply.lines.flatMap((line) => line.names);
  const named = new Set(newcomer.history.flatMap(namesOf));
  const mistaken = newcomer.history.find((answer) => answer.opening && namesOf(answer).includes(name));
  if (mistaken && named.size === 1) fail(texts.mistaken(), mistaken);
}
