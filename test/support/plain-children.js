// Loaded before every test. Tap would put its module tracker into each process that a test starts, which
// doubles the cost of starting one, and is not how users run it.
import processOnSpawn from 'process-on-spawn';

processOnSpawn.removeAllListeners();
delete process.env.NODE_OPTIONS;
