import t from 'tap';
import { mustRefuse } from '#conformance/games/ruleta/assertions';
import { Answer } from '#protocol/ruleta/client/answer';
import { usualHabits } from '#protocol/ruleta/client/profile';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';

function refuse(text, isInCompany) {
  const answer = new Answer('HOLA', readReply(text, { vocabulary: new Vocabulary() }), [], 'open');
  mustRefuse({ isInCompany, remote: { habits: usualHabits(3) } }, answer);
}

t.test('unknown words among notices are a refusal only with the server to itself', async (t) => {
  const notice = 'Nuevo cliente conectado\n';
  t.throws(() => refuse(`${notice}Se fue el 5\n`, true), { step: 'connect' });
  t.doesNotThrow(() => refuse(`${notice}Se fue el 5\n`, false));
  t.doesNotThrow(() => refuse(`${notice}-Err. Mensaje no válido\n`, true));
});
