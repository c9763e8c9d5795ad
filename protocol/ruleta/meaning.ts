import { type Cue, refusesFirmly } from './cues.js';
import type { Panel } from './panel.js';
import type { Line, Reply } from './reply.js';

export type Stance = 'accepted' | 'refused' | 'unclear';
export type LetterOutcome = 'hit' | 'miss' | 'refused' | 'unclear';
export type SolveOutcome = 'won' | 'lost' | 'refused' | 'unclear';

const PLAIN_SUCCESS = /^usuario (?:correcto|validado)\W*$|correctamente\W*$|con exito\W*$/;

/** The lines that carry the answer: where some have a prefix, the rest are menus and labels. */
export function answerLines({ lines }: Reply): readonly Line[] {
  const marked = lines.filter((line) => line.prefix || line.declared);
  return marked.length > 0 ? marked : lines;
}

/** The one line that best says whether the command was taken. */
export function headlineOf(reply: Reply): Line | undefined {
  // What follows an accepted command's panel is news, such as that the turn is another's, whatever its prefix.
  const told = reply.lines.slice(0, reply.lines.findIndex(({ hasPanel }) => hasPanel) + 1);
  const isAccepted = told.some(({ prefix }) => prefix?.says === 'ok');
  const lines = answerLines(isAccepted ? { ...reply, lines: told } : reply);
  return (
    lines.find((line) => line.prefix?.says === 'err') ??
    lines.find((line) => line.prefix || line.cues.size > 0) ??
    lines[0]
  );
}

export function says(reply: Reply, cue: Cue): boolean {
  return reply.lines.some((line) => line.cues.has(cue));
}

/** Accepted or refused by meaning: the prefix is not the verdict. */
export function stanceOf(reply: Reply): Stance {
  const line = headlineOf(reply);
  if (!line) return 'unclear';
  const accepts = line.cues.has('accepted');
  const refuses = line.cues.has('refused');
  if (line.declared) return refuses ? 'refused' : 'accepted';
  if (line.prefix?.says === 'err') return !refuses && PLAIN_SUCCESS.test(line.plain) ? 'accepted' : 'refused';
  if (refuses && !accepts) {
    // After +Ok, only the opening words can overrule it.
    const [opening = ''] = line.prefix ? line.plain.split(/[,.;!] /) : [line.plain];
    return refusesFirmly(opening) ? 'refused' : 'unclear';
  }
  return line.prefix || accepts ? 'accepted' : 'unclear';
}

/** For moves and requests to play, which have no second step for a demand to point to. */
export function soundsRefused(reply: Reply): boolean {
  const stance = stanceOf(reply);
  return stance === 'refused' || (stance === 'unclear' && !!headlineOf(reply)?.cues.has('refused'));
}

/** What the words claim of a letter, which may not be what the panel shows. */
export function claimOf(reply: Reply): 'hit' | 'miss' | undefined {
  for (const lines of [answerLines(reply), reply.lines]) {
    if (lines.some((line) => line.cues.has('miss'))) return 'miss';
    if (lines.some((line) => line.cues.has('hit') && !line.cues.has('refused'))) return 'hit';
    if (lines.some((line) => line.cues.has('lost'))) return 'miss';
  }
  return undefined;
}

/** In the answer to a letter. "Correcto" answers any hit, and "ya puedes resolver" ends nothing. */
export function endsTheGame(reply: Reply): boolean {
  const { lines } = reply;
  const congratulates = lines.some((line) =>
    /enhorabuena|felici|congrat|ha terminado|finalizada/.test(line.plain),
  );
  const asksToSolve = lines.some((line) => /resolver|resuelve/.test(line.plain) && !line.cues.has('won'));
  return (
    says(reply, 'winner') ||
    (congratulates && !asksToSolve) ||
    lines.some((line) => line.declared && line.cues.has('won'))
  );
}

/** The letter was the last one, and the server shows the end of the game in place of the full panel. */
export function winsUnseen(reply: Reply, before: Panel | undefined): boolean {
  const nearlyFull = !!before && before.holes > 0 && before.revealed.length > before.holes;
  const isTally = reply.lines.some((line) =>
    /completad|adivinad|acertadas|ganadas|victorias|aciertos/.test(line.plain),
  );
  const isResult = (endsTheGame(reply) || isTally) && !says(reply, 'miss') && !soundsRefused(reply);
  return nearlyFull && reply.panels.length === 0 && isResult && solveOutcomeOf(reply) !== 'lost';
}

/** For a well-formed letter. A hit is a panel that changed, whatever the words. */
export function letterOutcomeOf(reply: Reply, before: Panel | undefined): LetterOutcome {
  const panel = reply.panels.at(-1);
  if (before && panel && panel.gainsOver(before).length > 0) return 'hit';
  if (winsUnseen(reply, before)) return 'hit';
  const lines = answerLines(reply);
  if (lines.some((line) => line.cues.has('miss'))) return 'miss';

  const headline = headlineOf(reply);
  if (soundsRefused(reply) && !(claimOf(reply) === 'hit' && stanceOf(reply) !== 'refused')) {
    // "Incorrecto" and a bare -Err can be a miss: the panel that follows says so.
    const vague = headline?.cues.has('lost') || !headline?.cues.has('refused');
    const aboutTheRules = /turn|toca|punt|point|partida|comando|mensaje/.test(
      headline?.plain.split(/[.!,]/)[0] ?? '',
    );
    const failedGuess = /fall(?:o|aste|ado)/.test(headline?.plain ?? '');
    return vague && !aboutTheRules && (panel || failedGuess) ? 'miss' : 'refused';
  }
  return panel ? 'miss' : (claimOf(reply) ?? 'unclear');
}

/** For a well-formed `RESOLVER` inside a game. */
export function solveOutcomeOf(reply: Reply): SolveOutcome {
  const headline = headlineOf(reply);
  const ends = (line: Line): boolean => line.cues.has('lost') || line.cues.has('won');
  const ending = answerLines(reply).find(ends) ?? reply.lines.find(ends);
  const aboutTheCommand = /comando|mensaje|formato|sintaxis|opcion/.test(headline?.plain ?? '');
  // A result is no refusal, though it may call the phrase invalid.
  const showsThePhrase = reply.panels.at(-1)?.holes === 0;
  const isError = headline?.prefix?.says === 'err';
  const isConsolation = isError && showsThePhrase && !aboutTheCommand && !headline.cues.has('refused');
  if (isConsolation) return 'lost';
  const hasResult = !isError && (says(reply, 'winner') || showsThePhrase);
  if (soundsRefused(reply) && !hasResult && (ending !== headline || aboutTheCommand)) return 'refused';
  if (!ending) return 'unclear';
  return ending.cues.has('lost') ? 'lost' : 'won';
}
