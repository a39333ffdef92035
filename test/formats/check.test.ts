import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../bin/check.ts';
import { temporaryFolder } from '../support/club.ts';

test('tallyho check prints a question, exits with 1, and takes the answer as a flag', async () => {
  const file = path.join(temporaryFolder(), 'orders.csv');
  writeFileSync(file, 'Number,Name\n2,Advance\n3,Hold\n6,Retire');
  const [out, remarks] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  onTestFinished(() => vi.restoreAllMocks());

  expect(await check([file])).toBe(1);
  expect(remarks.mock.lastCall[0]).toMatch(/^Is “Number” a count\?\n +--answer count=A .*\n +--answer count=none /);
  expect(out).not.toHaveBeenCalled();
  expect(await check([file, '--answer', 'count=A'])).toBe(0);
  expect(out.mock.lastCall[0]).toContain('A deck of 11 cards');
  await expect(check([file, '--answer', 'count=Z'])).rejects.toThrow('Choose A or none');
});
