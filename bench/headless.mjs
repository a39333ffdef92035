// Tallyho's games without Discord.
import { randomBytes } from 'node:crypto';
import { pino } from 'pino';
import { cryptoRandom } from '../dist/src/dice/random.js';
import { newGame } from '../dist/src/engine/lifecycle/starting.js';
import { answer } from '../dist/src/engine/orders/automatic.js';
import { join } from '../dist/src/engine/people/seating.js';
import { Games } from '../dist/src/games/games.js';
import { ruleSets } from '../dist/src/rules/index.js';

const entropy = (bytes) => randomBytes(bytes).toString('hex');
let interactions = 10n ** 18n;

/** Holds records as objects, as boardgame.io's own memory store does. */
export function memoryStore() {
  const records = new Map();
  return {
    read: async (kind, id) => records.get(kind.key(id))?.data,
    write: async (...entries) => entries.map(({ key, value }) => records.set(key, value)),
    close: async () => {},
  };
}

export function headless(store) {
  const sent = async () => 'sent';
  const clock = { now: Date.now, after: () => () => {} };
  const delivery = {
    fits: () => true,
    post: async () => ({ outcome: 'sent' }),
    edit: async () => true,
    retire: sent,
    direct: sent,
  };
  return new Games({
    store,
    ruleSets,
    delivery,
    isListening: () => true,
    clock,
    shards: 'bench',
    log: pino({ level: 'error' }),
    random: cryptoRandom,
    entropy,
  });
}

/** A game of WW1 aircraft between users 1 and 2. Returns a function that gives an order in it. */
export async function aircraftGame(games, place, units) {
  const caller = (user, order = {}) => ({ ...place, id: String(interactions++), user, lacks: [], order });
  async function commit(replying) {
    const reply = await replying;
    reply.settle(true);
    return reply;
  }
  const give = (user, command, input) =>
    commit(games.change(caller(user, { command, input }), (session) => answer(session, session.order)));
  const sit = (session) => join(session);
  const rules = ruleSets.find(({ name }) => name === 'tgw');
  const game = newGame({ rules, decks: [], host: '1', umpire: false, newKey: () => entropy(16) });
  await commit(games.create(caller('1'), game, undefined, sit));
  await commit(games.change(caller('2'), sit));
  for (const user of ['1', '2']) await give(user, 'tgw add', { name: `Scout${user}`, count: units / 2 });
  return give;
}
