// A program that writes numbered pairs of records, ten at a time, and prints each number once it is acknowledged.
import { writeSync } from 'node:fs';
import { openStore } from '../../src/store/open.ts';
import { recordKind } from '../../src/store/store.ts';

const notes = recordKind<string>({ name: 'note', migrations: [] });
const store = await openStore(process.argv[2] ?? '');
const text = 'x'.repeat(2000);
let next = 0;

async function writeUntilRefused() {
  for (;;) {
    const number = next++;
    try {
      await store.write(notes.entry(`left${number}`, text), notes.entry(`right${number}`, text));
    } catch {
      return writeSync(1, `refused ${number}\n`);
    }
    writeSync(1, `written ${number}\n`);
  }
}

await Promise.all(Array.from({ length: 10 }, writeUntilRefused));
writeSync(1, `readable ${(await store.read(notes, 'left0'))?.length}\n`);
await store.close();
