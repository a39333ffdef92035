import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandGroups } from '../../commands/index.ts';
import { commandReference } from '../../src/discord/reference.ts';

test('docs/commands.md is current: `npm run generate` rewrites it', () => {
  expect(readFileSync('docs/commands.md', 'utf8')).toBe(commandReference(commandGroups));
});
