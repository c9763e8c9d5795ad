import type { Shape } from '../reply-shapes.js';
import type { Line, Reply } from './reply.js';

/** Menus, prompts and tips are left out: it does no harm if they spill into the next reply. */
function matters(line: Line): boolean {
  return !!line.prefix || line.hasPanel || line.cues.size > 0 || /[\d@]/.test(line.plain);
}

function tokenOf(line: Line): string {
  const marks = [
    line.prefix?.says,
    line.hasPanel && 'panel',
    /\d/.test(line.plain) && 'number',
    ...line.cues,
  ];
  return marks.filter(Boolean).join(' ');
}

function telling(reply: Reply): readonly Line[] {
  const lines = reply.lines.filter(matters);
  return lines.length > 0 ? lines : reply.lines;
}

/**
 * The kinds of line that a reply has. A line with no terminator is whole only if all its words are there.
 * Words of no kind may be a whole refusal or the start of a hit, so they count too.
 */
export function outlineOf(reply: Reply): Shape {
  if (!reply.lines.some(matters)) return wordingOf(reply);
  const lines = telling(reply);
  const tokens = lines.map((line) =>
    reply.unfinished && line === reply.lines.at(-1) ? `${tokenOf(line)} …${line.skeleton}` : tokenOf(line),
  );
  // A full panel may be followed by the end of the game.
  return reply.panels.at(-1)?.holes === 0 ? ['full', ...tokens] : tokens;
}

/** The very words, by which a refusal is recognised whichever command drew it. */
export function wordingOf(reply: Reply): Shape {
  return [...telling(reply).map((line) => `${tokenOf(line)} ${line.skeleton}`), reply.unfinished ? '…' : '.'];
}

export function isOpenEnded(reply: Reply): boolean {
  const lastRow = reply.text.slice(reply.text.lastIndexOf('\n') + 1);
  return /\d$/.test(lastRow) || (!!reply.opening && lastRow.includes(reply.opening.panel.style.hole));
}
