import type { Bench } from '../bench.js';
import { firstOf } from '../model/post.js';
import type { Player } from '../referee.js';

/** For the server to free the places of earlier cases. */
export const SETTLING_MS = 500;

/** Connects up to `count` clients, and gives the first that is not served. */
export async function crowd(
  bench: Bench,
  count: number,
): Promise<{ served: number; next?: Player | undefined }> {
  const { quirks } = bench.session;
  for (let served = 0; served < count; served++) {
    const next = await bench.guest(bench.newReferee()).catch(() => undefined);
    if (!next) return { served };
    const { client, inbox } = next.reader;
    const isGreeted = !quirks.greets || inbox.lines.length + inbox.strays.length > 0;
    if (isGreeted && !firstOf(inbox.lines, 'BYE'))
      client.connection.write(Buffer.from(quirks.barrier + quirks.lineEnd));
    if (!isGreeted || !(await next.reader.reply(quirks.timeoutMs))) return { served, next };
  }
  return { served: count };
}
