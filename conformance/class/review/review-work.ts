import { ClassTranslator } from '../../../reports/class/translator.js';
import type { HandCheck } from '../../../reports/marking/checks.js';
import { type Evidence, isOwn, WORK_PAGE } from '../../../reports/marking/model.js';
import { renderWorkPage } from '../../../reports/marking/work-page.js';
import type { Language, Text } from '../../../text/messages.js';
import { CodeEvidence } from './code-evidence.js';
import { DocumentEvidence, uploadName } from './document-evidence.js';
import type { Found } from './findings.js';
import { Outline } from './outline.js';
import { readWork } from './read-work.js';

export interface ReviewJob {
  readonly student: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The paths of those that the teacher gave out. */
  readonly given: readonly string[];
  readonly names: readonly string[];
  readonly leftOut: readonly string[];
  readonly checks: readonly HandCheck<Text>[];
  readonly language: Language;
  /** False once parsing has failed or taken too long. */
  readonly parses: boolean;
}

export interface Review {
  readonly evidence: readonly Evidence[];
  /** The page, and the copies that it links to. */
  readonly written: ReadonlyMap<string, string | Uint8Array>;
}

/** One submission's page, and its evidence for each line of the rubric. */
export async function reviewWork(job: ReviewJob): Promise<Review> {
  const { student, names, language } = job;
  const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const handedIn = new Map([...job.files].map(([path, bytes]) => [path, asBuffer(bytes)]));
  const { files, copies, unlisted } = await readWork(handedIn, new Set(job.given), job.parses);
  const outlines = files.filter(({ kind }) => kind === 'code').map((file) => new Outline(file));
  const [code, documents] = [new CodeEvidence(outlines), new DocumentEvidence(files.filter(isOwn))];

  function search({ search: kind, terms = [] }: HandCheck<Text>): Found[] {
    const words = terms.map((term) => term[language]);
    if (kind === 'uploadName') return uploadName(names, words);
    if (kind === 'building' || kind === 'flow' || kind === 'examples') return documents[kind](words);
    const obstacle = code.obstacle();
    if (obstacle) return [obstacle];
    return kind === 'functions'
      ? documents.functions(outlines.flatMap(({ functions }) => functions))
      : code[kind]();
  }

  const translator = new ClassTranslator(language);
  const evidence = job.checks.map((check) => ({
    part: check.part,
    title: translator.title(check),
    findings: search(check).map(({ text, isAbsent = false, places = [] }) => ({
      text: translator.say(text),
      isAbsent,
      places,
    })),
  }));
  const page = renderWorkPage({ student, files, leftOut: [...unlisted, ...job.leftOut] }, language);
  return { evidence, written: new Map<string, string | Uint8Array>([...copies, [WORK_PAGE, page]]) };
}
