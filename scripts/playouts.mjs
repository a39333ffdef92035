// `node scripts/playouts.mjs RULES [GAMES]` runs a rule set's playout tests at full size, and prints their figures.
import { spawnSync } from 'node:child_process';

const [rules, games = '500'] = process.argv.slice(2);
if (!rules) throw new Error('Usage: node scripts/playouts.mjs RULES [GAMES]');
const vitest = ['node_modules/vitest/vitest.mjs', 'run', `test/rules/${rules}/playouts.test.ts`, '--testTimeout=0'];
const { status } = spawnSync(process.execPath, vitest, { stdio: 'inherit', env: { ...process.env, PLAYOUTS: games } });
process.exit(status ?? 1);
