import type { Remote } from './remote.js';

/** The dialect as a file would hold it. Ready-made accounts stay out, since records are passed around. */
export function dialectDocument({ dialect, encoding }: Pick<Remote, 'dialect' | 'encoding'>): object {
  const { framing, hole, letterCase, registerLogsIn, commands, patterns } = dialect;
  const hasBlocks = framing.receive === 'block' || framing.send.endsWith('block');
  const { blockSize, ...ends } = framing;
  const known = Object.entries({ encoding, hole, letterCase, registerLogsIn }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    format: 1,
    framing: hasBlocks ? framing : ends,
    ...Object.fromEntries(known),
    commands: { ...commands },
    patterns,
  };
}
