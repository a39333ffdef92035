import { expect, onTestFinished, test, vi } from 'vitest';
import { groupCommitAdapter } from '../../src/store/adapter.ts';
import { Disconnected } from '../../src/store/errors.ts';
import { recordKind, Store } from '../../src/store/store.ts';

test('a machine that cannot load SQLite is told the remedy in one line, and can use PostgreSQL', async () => {
  // Test files share their modules, so the mock needs fresh ones, and must leave none behind.
  vi.resetModules();
  vi.doMock('libsql', () => {
    throw new Error('The specified module could not be found.');
  });
  onTestFinished(() => {
    vi.doUnmock('libsql');
    vi.resetModules();
  });
  const { locate } = await import('../../src/store/location.ts');
  await expect(locate('sqlite://games.sqlite')).rejects.toThrow(/^SQLite cannot be loaded.*Visual C\+\+.*$/);
  await expect(locate('postgres://localhost/games')).resolves.toHaveProperty('open');
});

test('only a write that was sent before the connection broke is uncertain', async () => {
  const notes = recordKind({ name: 'note', migrations: [] });
  const down = () => Promise.reject(new Disconnected('Down'));
  const commit = vi.fn(down).mockRejectedValueOnce(new Error('Connection reset'));
  const store = new Store(groupCommitAdapter({ get: down, commit }));
  const write = (id) => store.write(notes.entry(id, {})).catch(({ name }) => name);
  expect(await Promise.all([write('a'), write('b')])).toEqual(['UncertainCommit', 'UncertainCommit']);
  expect(await Promise.all([write('a'), write('b')])).toEqual(['Disconnected', 'Disconnected']);
});
