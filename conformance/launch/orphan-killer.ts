// A process of its own, told of each server as it starts and ends. Its standard input closes when the
// bench ends, even by SIGKILL, and it then kills those that are left. So the bench needs no signal handlers.
import { createInterface } from 'node:readline';
import { ProcessTree } from './process-tree.js';

const trees = new Map<string, ProcessTree>();

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const [mark = '', root, since] = line.split(' ');
    if (root === undefined) return void trees.delete(mark);
    const tree = new ProcessTree(Number(root), Number(since), mark);
    trees.set(mark, tree);
    try {
      // It must know the root now, to tell it from a later process with its id.
      tree.members();
    } catch {
      // The bench reports a tool that fails.
    }
  })
  .on('close', () => {
    for (const tree of trees.values()) tree.kill();
  });
