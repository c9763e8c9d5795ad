import { z } from 'zod';
import { type Message, say, type Text } from '../../text/messages.js';

/** What the bench can look for in a student's files. */
export const SEARCHES = [
  'structure',
  'legibility',
  'errors',
  'threads',
  'arguments',
  'building',
  'flow',
  'functions',
  'examples',
  'uploadName',
] as const;
export type Search = (typeof SEARCHES)[number];

/** A line of the rubric that the teacher judges, and what to show beside it. */
export interface HandCheck<Words = Message> {
  /** The criterion by hand that it belongs to, if any. */
  readonly part?: string | undefined;
  readonly title: Words;
  readonly search: Search;
  /** For `flow` and `examples`, the commands that the documents should show. For `uploadName`, how the name ends. */
  readonly terms?: readonly Words[] | undefined;
}

const TEXT = z.object({ en: z.string(), es: z.string() });

export const STORED_CHECKS: z.ZodType<HandCheck<Text>[]> = z.array(
  z.object({
    part: z.string().optional(),
    title: TEXT,
    search: z.enum(SEARCHES),
    terms: z.array(TEXT).optional(),
  }),
);

/** As a class folder keeps them: in both languages, and with the edition's commands. */
export function storedChecks(checks: readonly HandCheck[] = []): HandCheck<Text>[] {
  const said = (words: Message): Text => ({ en: say(words, 'en'), es: say(words, 'es') });
  return checks.map(({ title, terms, ...rest }) => ({
    ...rest,
    title: said(title),
    terms: terms?.map(said),
  }));
}
