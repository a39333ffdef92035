import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openSteps, withStep } from '../../src/engine/orders/undo-steps.ts';
import { placesAfter } from '../../src/games/storage/boards.ts';
import { changesBetween, withChanges } from '../../src/games/storage/changes.ts';
import { newHead } from '../../src/games/storage/records.ts';
import { headEntries, readBoard, readHead } from '../../src/games/storage/stored-games.ts';

const stored = (value) => JSON.parse(JSON.stringify(value));

// Few keys and values, so that two of these often have parts in common.
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, 'a', null),
    fc.array(tie('json'), { maxLength: 4 }),
    fc
      .array(fc.tuple(fc.constantFrom('to', 'length', '__proto__'), fc.option(tie('json'), { nil: undefined })), {
        maxLength: 3,
      })
      .map(Object.fromEntries),
  ),
}));

test('stored changes turn any value into any other, with its keys in order', () => {
  const boards = fc.record({ state: json });
  const property = fc.property(boards, boards, boards, (first, second, third) => {
    let value = stored(first);
    for (const [before, after] of [
      [first, second],
      [second, third],
    ]) {
      value = withChanges(value, stored(changesBetween(before, after) ?? []));
      expect(JSON.stringify(value)).toBe(JSON.stringify(after));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

function storedGame(units) {
  const rows = new Map();
  const store = { read: async (kind, id) => kind.unpack(id, JSON.parse(rows.get(kind.key(id)))) };
  const board = { state: { units: Array.from({ length: units }, (_, id) => ({ id, name: `Unit ${id}`, speed: 0 })) } };
  const game = { store, rows, head: newHead({ id: '1', guild: '1', channel: '1' }, { board, undo: [] }), commit };
  function commit(board, undo) {
    const { head } = game;
    const after = { ...head.game, board, undo };
    game.head = { ...head, revision: head.revision + 1, game: after, places: placesAfter(head, after) };
    const entries = headEntries(head, game.head);
    for (const { key, value } of entries) rows.set(key, JSON.stringify(value));
    return entries
      .filter(({ key }) => key.startsWith('board:'))
      .reduce((sum, { key }) => sum + rows.get(key).length, 0);
  }
  return game;
}

function moved(board, number) {
  const copy = stored(board);
  copy.state.units[number % copy.state.units.length].speed = number;
  return copy;
}

test('through any run of moves, bots’ moves and undos, every board that a game needs reads back', async () => {
  const events = fc.array(fc.constantFrom('move', 'move', 'secret', 'bot', 'bots', 'undo', 'talk'), { minLength: 80 });
  const property = fc.asyncProperty(events, async (run) => {
    const game = storedGame(3);
    const snapshots = new Map();
    let number = 0;
    for (const event of run.flatMap((each) => (each === 'bots' ? Array(9).fill('bot') : each))) {
      const { board, undo } = game.head.game;
      if (event === 'talk' || (event === 'undo' && undo.length === 0)) game.commit(board, undo);
      else if (event === 'undo' && undo.at(-1).secret) game.commit(moved(board, ++number), undo.slice(0, -1));
      else if (event === 'undo') game.commit(await readBoard(game.store, game.head, undo.at(-1).id), undo.slice(0, -1));
      else if (event === 'bot') game.commit(moved(board, ++number), undo);
      else {
        const steps = withStep(undo, { by: '1', ...(event === 'secret' && { secret: { seats: [], edits: [] } }) });
        snapshots.set(steps.at(-1).id, board);
        game.commit(moved(board, ++number), steps);
      }
      expect((await readHead(game.store, '1')).game.board).toEqual(game.head.game.board);
    }
    for (const { id } of openSteps(game.head.game.undo))
      expect(await readBoard(game.store, game.head, id)).toEqual(snapshots.get(id));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a move among 300 units writes a tenth of the board or less, and a long game takes no more room', () => {
  const game = storedGame(300);
  const size = JSON.stringify(game.head.game.board).length;
  const play = (moves) =>
    Array.from({ length: moves }, (_, number) => {
      const { board, undo } = game.head.game;
      return game.commit(moved(board, number), withStep(undo, { by: '1' }));
    }).reduce((sum, bytes) => sum + bytes);
  play(50);
  const rows = game.rows.size;
  expect(play(200) / 200).toBeLessThan(size / 10);
  expect(game.rows.size).toBe(rows);
});
