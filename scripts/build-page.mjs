// Bundles the practice table's page. Usage: node scripts/build-page.mjs [FOLDER]
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const source = fileURLToPath(new URL('../src/practice/page', import.meta.url));
const folder = process.argv[2] ?? fileURLToPath(new URL('../dist/src/practice/page', import.meta.url));

await build({
  input: join(source, 'main.ts'),
  platform: 'browser',
  output: { file: join(folder, 'page.js'), format: 'esm', minify: true, comments: { legal: true } },
});
await Promise.all(['index.html', 'roundel.svg'].map((file) => copyFile(join(source, file), join(folder, file))));
const sheets = ['frame', 'panels', 'messages', 'composer', 'dialog'].map((name) =>
  readFile(join(source, 'styles', `${name}.css`)),
);
await writeFile(join(folder, 'page.css'), await Promise.all(sheets));
