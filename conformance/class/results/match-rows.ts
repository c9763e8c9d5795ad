import type { Student } from '../../../reports/class/model.js';
import { bestOf, folded, likeness, namesAgree, theOnly } from '../input/names.js';
import type { Participant, Worksheet } from './worksheet.js';

/** What Moodle calls everyone under blind marking. */
const ANONYMOUS = /\bparticipante?$/;
/** Above any likeness of names. */
const BY_MOODLE = 10;

interface Claim {
  readonly id: string;
  readonly rows: readonly Participant[];
  readonly strength: number;
}

/** The rows that get each submission's grade, by its id. */
export type Matches = ReadonlyMap<string, readonly Participant[]>;

/** Without what Moodle changes to make a file's name of it. */
function asFileName(team: string): string {
  return team.normalize('NFC').replace(/[\s_&<>"`|':\\/]/g, '');
}

function teamClaim({ id, name, feedbackPrefix }: Student, { participants }: Worksheet): Claim | undefined {
  const strengthOf = ({ team }: Participant): number => {
    if (team === '') return 0;
    if (asFileName(team) === asFileName(name)) return BY_MOODLE;
    return Number(feedbackPrefix === null && folded(team) !== '' && folded(team) === folded(name));
  };
  const rows = bestOf(participants, strengthOf);
  const [first] = rows;
  return (
    first && {
      id,
      rows: rows.every(({ team }) => team === first.team) ? rows : [],
      strength: strengthOf(first),
    }
  );
}

/** A group's number looks like a participant's, so a number counts only where the name does not deny it. */
function personClaim({ id, name, participant }: Student, { participants }: Worksheet): Claim | undefined {
  const mayBeNamed = (row: Participant): boolean =>
    ANONYMOUS.test(folded(name)) || (row.name === '' ? row.team === '' : namesAgree(row.name, name));
  const strengthOf = (row: Participant): number =>
    participant === null
      ? likeness(row.name, name)
      : BY_MOODLE * Number(row.number === participant && mayBeNamed(row));
  const row = theOnly(participants, strengthOf);
  return row && { id, rows: [row], strength: strengthOf(row) };
}

/** A row goes to the submission with the best claim to it, and to none where two are as good. */
export function matchRows(students: readonly Student[], sheet: Worksheet): Matches {
  const claims = students.flatMap(
    (student) => teamClaim(student, sheet) ?? personClaim(student, sheet) ?? [],
  );
  const winnerOf = (row: Participant): Claim | undefined =>
    theOnly(claims, ({ rows, strength }) => (rows.includes(row) ? strength : 0));
  return new Map(claims.map((claim) => [claim.id, claim.rows.filter((row) => winnerOf(row) === claim)]));
}
