// Reads every file in a folder as an upload, in a process of its own, and prints what came of each.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { readUpload } from '../../src/formats/read.ts';
import { readMapImage } from '../../src/formats/scenarios/map-image.ts';
import { ruleSets } from '../../src/rules/index.ts';

const [folder] = process.argv.slice(2);
const outcomes = {};
for (const name of readdirSync(folder)) {
  const bytes = readFileSync(path.join(folder, name));
  const kind = name.split('-')[0];
  const reading = kind === 'image' ? readMapImage(bytes) : readUpload({ source: { name, bytes }, kind }, ruleSets);
  outcomes[name] = await reading.then(() => 'Accepted', String);
}
console.log(JSON.stringify({ outcomes, megabytes: process.resourceUsage().maxRSS / 1024 }));
