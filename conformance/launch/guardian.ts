// A process of its own. Its standard input closes when the bench ends, even by SIGKILL, and it then
// kills the server. So the bench needs no signal handlers for that.
import { ProcessTree } from './process-tree.js';

const [root, since] = process.argv.slice(2).map(Number);
if (root && since) {
  const tree = new ProcessTree(root, since);
  tree.members();
  process.stdin.on('close', () => tree.kill()).resume();
}
