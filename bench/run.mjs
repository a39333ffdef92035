// `npm run bench [-- PART…]` prints the tables of docs/speed.md.
import { availableParallelism, cpus } from 'node:os';

const PARTS = ['client', 'engine', 'dice', 'maps', 'start-up', 'memory', 'bystander', 'features', 'sweep'];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (wanted.some((part) => !PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(', ')}.`);

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0].model}.\n`);
console.log('| Work | Tallyho | Beside | Ratio | Goal |\n|---|---|---|---|---|');
for (const part of PARTS.filter((name) => wanted.includes(name))) await (await import(`./${part}.mjs`)).run();
process.exit(0);
