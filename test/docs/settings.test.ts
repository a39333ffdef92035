import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { SETTING_NAMES } from '../../bin/settings.ts';

const text = (file: string) => readFileSync(file, 'utf8');

test.each(SETTING_NAMES)('%s is in the manual and .env.example, and Docker Compose hands it to the bot', (name) => {
  expect(text('docs/hosting.md')).toContain(`\`${name}\``);
  expect(text('.env.example')).toContain(`\n${name}=`);
  expect(parse(text('compose.yaml')).services.tallyho.environment[name]).toMatch(`\${${name}:`);
});
