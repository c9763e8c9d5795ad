import type { Tree } from '@lezer/common';
import type { Message } from '../../text/messages.js';

/** In each submission's folder. Nothing in it goes to the student. */
export const REVIEW_FOLDER = 'review';
export const WORK_PAGE = 'work.html';

/** One of the files that a student handed in. Its path and text are untrusted. */
export interface WorkFile {
  readonly path: string;
  /** Its place on the page, which holds nothing of the path. */
  readonly id: string;
  readonly bytes: number;
  /** The student did not write what is `given` or `foreign`. `other` is neither code nor for reading. */
  readonly kind: 'code' | 'given' | 'foreign' | 'document' | 'image' | 'other';
  readonly text?: string | undefined;
  readonly tree?: Tree | undefined;
  readonly isMarkdown?: boolean | undefined;
  /** How many pictures a PDF or Word file holds. */
  readonly pictures?: number | undefined;
  /** The name of a copy beside the page. It ends as the content says, whatever the student called it. */
  readonly copy?: string | undefined;
  /** Why it is not shown, or not whole. */
  readonly note?: Message | undefined;
}

export interface Place {
  readonly anchor: string;
  readonly label: string;
  readonly quote: string;
}

/** Something that was found, or looked for in vain. It is never a grade. */
export interface Finding {
  readonly text: string;
  readonly isAbsent: boolean;
  readonly places: readonly Place[];
}

/** A line of the rubric, in the page's language. */
export interface Evidence {
  readonly part?: string | undefined;
  readonly title: string;
  readonly findings: readonly Finding[];
}

export function isOwn({ kind }: WorkFile): boolean {
  return kind !== 'given' && kind !== 'foreign';
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function lineAnchor({ id }: WorkFile, line: number): string {
  return `${id}-${line}`;
}
