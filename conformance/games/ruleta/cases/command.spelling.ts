import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import {
  fill,
  idOf,
  keywordText,
  SPELT,
  type Spelt,
  STATEMENT_REGISTERS,
  stated,
  statementSpellings,
} from '../../../../protocol/ruleta/client/dialect.js';
import { isVowel } from '../../../../protocol/ruleta/letters.js';
import { says } from '../../../../protocol/ruleta/meaning.js';
import { SPEAKS_OF_FUNDS } from '../../../../protocol/ruleta/numbers.js';
import { aside, defineTexts, fail, NotApplicable } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import type { ClauseId } from '../clauses.js';
import { findings } from '../findings.js';
import { anyClient, cased } from '../shared/samples.js';
import { place } from '../states.js';

const check = checksAt('junk');

const texts = defineTexts('ruleta.command.spelling', {
  understands: {
    en: '“{command}” is understood as the statement spells it',
    es: '«{command}» se entiende tal como lo escribe el enunciado',
  },
  speltOtherwise: {
    en: 'It is not understood. This server wants “{command}”.',
    es: 'No se entiende. Este servidor quiere «{command}».',
  },
});

interface Command {
  /** The clause that fails if the command works under no name. */
  readonly clause: ClauseId;
  readonly tryOut: (bench: Bench, template: string) => Promise<[Answer, works: boolean]>;
}

function letterCommand(letter: string): Command['tryOut'] {
  return async (bench, template) => {
    const { client } = await place(bench, bench.playsSolo ? 'solo' : 'on-turn');
    client.requires(isVowel(letter) ? 'vowel' : 'consonant');
    const answer = await client.ask(fill(template, { letter: cased(bench, letter) }), { kind: 'spelling' });
    return [answer, answer.played || SPEAKS_OF_FUNDS.test(answer.skeleton)];
  };
}

const COMMANDS: Readonly<Record<Spelt, Command>> = {
  register: {
    clause: 'register.new',
    tryOut: async (bench, template) => {
      const account = bench.remote.accounts.invent();
      const answer = await (await bench.guest()).ask(fill(template, account), { kind: 'register' });
      return [answer, answer.taken];
    },
  },
  user: {
    clause: 'login.user',
    tryOut: async (bench, template) => {
      const { client, account } = await bench.registered();
      const answer = await client.ask(fill(template, account), { kind: 'user' });
      return [answer, answer.taken];
    },
  },
  password: {
    clause: 'login.password',
    tryOut: async (bench, template) => {
      const { client, account } = await bench.registered();
      if (!template.includes('{user}')) await client.user(account.user);
      const answer = await client.ask(fill(template, account), { kind: 'password' });
      return [answer, answer.taken];
    },
  },
  solo: {
    clause: 'solo.start',
    tryOut: async (bench, template) => {
      bench.requires('solo');
      const answer = await (await bench.member()).startSolo(template);
      return [answer, !!answer.opening];
    },
  },
  group: {
    clause: 'group.wait',
    tryOut: async (bench, template) => {
      bench.requires('queue');
      const client = await bench.member();
      const answer = await bench.seating.join(client, true, template);
      // Another spelling was needed, so a bare "+Ok." to this one shows no queue.
      const understood =
        template === bench.remote.dialect.commands.group ||
        says(answer.reply, 'waiting') ||
        client.phase === 'table';
      return [answer, understood && client.phase !== 'lobby'];
    },
  },
  consonant: { clause: 'solo.hit', tryOut: letterCommand('t') },
  vowel: { clause: 'solo.hit', tryOut: letterCommand('a') },
  solve: {
    clause: 'solo.solve-wrong',
    tryOut: async (bench, template) => {
      const { client } = await place(bench, bench.playsSolo ? 'solo' : 'on-turn');
      client.requires('solve');
      const answer = await client.ask(fill(template, { phrase: WRONG_PHRASE }), { kind: 'spelling' });
      return [answer, !answer.missing && answer.solveOutcome !== 'refused'];
    },
  },
  quit: {
    clause: 'quit.anytime',
    tryOut: async (bench, template) => {
      const answer = await (await anyClient(bench)).quit({}, template);
      // Silence is no goodbye from a server that has another word for it.
      const isIgnored = answer.missing === 'silent' && template !== bench.remote.dialect.commands.quit;
      return [answer, answer.closed || (answer.stance !== 'refused' && !isIgnored)];
    },
  },
};

function spellingCase(name: Spelt): RuletaCase {
  const { clause, tryOut } = COMMANDS[name];
  return checksAt('odd')(
    `command.spelling/${idOf(name)}`,
    texts.understands({ command: keywordText(name) }),
    async (bench) => {
      if (bench.figures.commands?.[name] === null) throw new NotApplicable();
      const own = bench.remote.dialect.commands[name];
      const isOwn = own !== null && statementSpellings(name, bench.figures).includes(own);
      const [answer, works] = await tryOut(bench, isOwn ? own : stated(bench.figures, name));
      if (works) return;
      if (isOwn || (own === null && name !== 'user')) aside(findings.needs({ cause: clause }));
      fail(texts.speltOtherwise({ command: own ?? bench.remote.dialect.commands.password }), answer);
    },
  );
}

export const commandSpelling: readonly RuletaCase[] = [
  ...SPELT.map(spellingCase),
  check(
    'command.spelling/register-variants',
    {
      en: 'Each of the statement’s spellings of REGISTRO either creates the account or is refused',
      es: 'Cada forma de escribir REGISTRO en el enunciado crea la cuenta o se rechaza',
    },
    async (bench) => {
      // An edition that spells it for itself does so in one way.
      if (bench.figures.commands?.register) throw new NotApplicable();
      bench.requires('register');
      const taken: boolean[] = [];
      for (const template of STATEMENT_REGISTERS.slice(0, 3)) {
        const account = bench.remote.accounts.invent();
        const answer = await (await bench.guest()).ask(fill(template, account), {
          kind: 'register',
          optional: true,
        });
        taken.push(answer.stance === 'accepted');
        const lasts =
          bench.remote.can('password') &&
          bench.remote.habits.accountsLast !== 'one-connection' &&
          !bench.remote.dialect.registerLogsIn;
        const login =
          answer.stance === 'accepted' && lasts ? await (await bench.guest()).logIn(account) : undefined;
        if (login && !login.taken) bench.warn(findings.notServedAfter(), answer, login);
        await bench.leave();
      }
      const [registro, register, enDash] = taken;
      const ownIsDashed = bench.remote.dialect.commands.register?.includes('–');
      if (registro || register)
        bench.reading('register-name', registro && register ? 'both' : registro ? 'registro' : 'register');
      if (registro || ownIsDashed)
        bench.reading('register-dash', ownIsDashed ? 'en-dash' : enDash ? 'both' : 'hyphen');
    },
  ),
  check(
    'command.spelling/other-case',
    {
      en: 'A command in the other letter case is carried out or refused',
      es: 'Un comando con otras mayúsculas se atiende o se rechaza',
    },
    async (bench) => {
      const { client, account } = await bench.returning();
      const text = client.spell(bench.remote.dialect.commands.user === null ? 'password' : 'user', account);
      const recased = text.replace(/[\p{L}_-]+/u, (word) =>
        word === word.toUpperCase() ? word.toLowerCase() : word.toUpperCase(),
      );
      const answer = await client.ask(recased, { kind: 'recased' });
      if (answer.missing) bench.warn(findings[answer.missing](), answer);
      else bench.reading('command-case', answer.taken ? 'either' : 'one', answer);
    },
  ),
];
