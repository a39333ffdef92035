import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

// By the package's own name, so that it holds for the source and for the build, which lies one folder deeper.
const ROOT = path.dirname(createRequire(import.meta.url).resolve('tallyho/package.json'));

/** The files with one extension in a folder that ships with Tallyho, named without it. */
export function packageFiles(folder: string, extension: string): { name: string; text: string }[] {
  return readdirSync(path.join(ROOT, folder))
    .filter((file) => file.endsWith(extension))
    .sort()
    .map((file) => ({
      name: path.basename(file, extension),
      text: readFileSync(path.join(ROOT, folder, file), 'utf8'),
    }));
}
