import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { fail, type Stage } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import type { CaseId } from '../clauses.js';

const texts = defineTexts('ruleta.fresh-start', {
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
async function playBriefly(bench: Bench, client: Client): Promise<Answer[]> {
  const before = client.history.length;
  if (bench.remote.can('solo.solve')) await (await bench.soloGame(client)).giveUp();
  else await client.probe({ optional: true });
  return client.history.slice(before);
}

/** `usual` is the same exchange with nothing before it: a server may repeat itself by design. */
function mustNotRepeat(answers: readonly Answer[], usual: readonly Answer[]): void {
  const repeated = repetitionIn(answers);
  if (repeated.length > 0 && repetitionIn(usual).length === 0) fail(texts.twice(), ...repeated);
}

function newcomerCase(
  stage: Stage,
  id: CaseId,
  expected: Text,
  leave: (client: Client) => Promise<void>,
): RuletaCase {
  return checksAt(stage, { isolation: 'server' })(id, expected, async (bench) => {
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
  });
}

export const freshStartCases: readonly RuletaCase[] = [
  newcomerCase(
    'ordinary',
    'quit.anytime/next-client-starts-clean',
    {
      en: 'The client after one that left gets one answer to each command, as itself',
      es: 'El cliente que llega tras irse otro recibe una sola respuesta por comando, con su propio nombre',
    },
    (client) => client.leave(),
  ),
  checksAt('repeated')(
    'solo.replay/one-answer',
    {
      en: 'In a second game, each command still gets one answer',
      es: 'En una segunda partida, cada comando sigue recibiendo una sola respuesta',
    },
    async (bench) => {
      bench.requires('solo');
      bench.restsOn('solo.replay/after-a-loss');
      const client = await bench.member('fresh');
      const first = await playBriefly(bench, client);
      mustNotRepeat(await playBriefly(bench, client), first);
    },
  ),
];

export const afterADropCase: RuletaCase = newcomerCase(
  'rough',
  'concurrency.isolation/after-a-dropped-connection',
  {
    en: 'The client after one that was cut off gets one answer to each command, as itself',
    es: 'El cliente que llega tras cortarse otro recibe una sola respuesta por comando, con su propio nombre',
  },
  (client) => client.hangUp(),
);
