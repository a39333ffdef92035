// `/game import` runs this on a worker thread, which rule sets cannot cross to.
import type { NamedFile } from '../../src/formats/upload.ts';
import { type Imported, readImport } from '../../src/games/exports/import-reading.ts';
import { ruleSets } from '../../src/rules/index.ts';

export const read = (files: readonly NamedFile[]): Promise<Imported> => readImport(files, ruleSets);
