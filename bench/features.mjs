// Each of the larger features at a usual size and at ten times it. None should slow by more than its size grows.
import * as largest from './largest.mjs';
import { median, ms, row, scratch } from './measure.mjs';
import { launch, TALLYHO } from './processes.mjs';

const { times, hexAt } = largest;
const GROWTH = 10;
const REPEATS = 7;

const command = (table, user, line) => async (n) =>
  (await table.run(user, typeof line === 'string' ? line : line(n))).ms;

/** Each sets up a game of a size, and gives what to time in it. */
const FEATURES = {
  async 'Fog, 30 counters'(table, size) {
    await table.bring('umpire', `/scenario import name:Fog${size}`, {
      file: largest.fogMap(30 * size, 3, ['Red', 'Blue']),
    });
    await table.begin(`rules:free scenario:Fog${size}`);
    return {
      'a plot': command(table, 'Red', (n) => `/unit plot unit:Ship${2 * n} to:${hexAt(n, 50)}`),
      'a move': command(table, 'umpire', (n) => `/unit move unit:Ship1 to:${hexAt(10 * n, 50)}`),
      async '`/map go`'() {
        for (const seat of ['Red', 'Blue']) await table.run(seat, '/game done');
        const moves = await table.run('umpire', '/map go');
        await table.run('umpire', '/umpire next');
        return moves.ms;
      },
      'a side’s map': command(table, 'Blue', (n) => `/game map around:Ship${2 * n + 1}`),
    };
  },
  async 'A roster of 30'(table, size) {
    await table.begin('rules:free');
    const file = largest.roster(30 * size, 6);
    await table.bring('umpire', `/roster import name:Fleet${size}`, { file });
    return {
      'a change': command(table, 'Red', '/unit set unit:Ship0 change:Track aa +1'),
      '`/game status`': command(table, 'Red', '/game status'),
      async 'adding it'() {
        await table.run('umpire', '/game end');
        await table.press('umpire', 'End');
        await table.begin('rules:free');
        return (await table.run('umpire', `/roster use roster:Fleet${size}`)).ms;
      },
    };
  },
  async 'An inbox of 9'(table, size) {
    await table.begin('rules:free');
    const line = `/dispatch to:umpire text:${'Can guns cross the ford? '.repeat(8)}`;
    for (const send of ['Red', 'Blue'].map((seat) => table.prepare(seat, line)))
      for (let n = 0; n < 4.5 * size - 2; n++) await send();
    return { 'reading it': command(table, 'umpire', '/umpire inbox'), 'a dispatch': command(table, 'Red', line) };
  },
  async 'A chart of 20 rows by 10'(table, size) {
    await table.begin('rules:free');
    await table.bring('umpire', `/chart import name:Combat${size}`, { file: largest.chart(20 * size, 10) });
    const line = `/chart roll chart:Combat${size} attack:14 defence:5 shift:1`;
    return { 'a roll': command(table, 'Red', line), 'its odds': command(table, 'Red', `${line} odds:true`) };
  },
  async 'A go of 6 steps'(table, size) {
    await table.begin('rules:tgw');
    for (const seat of ['Red', 'Blue']) await table.run(seat, `/tgw add name:${seat}Camel count:70`);
    const step = command(table, 'umpire', (n) => `/tgw speed aircraft:RedCamel ${n + 1} speed:18`);
    for (let n = 0; n < 6 * size; n++) await step(n + REPEATS);
    return { 'one more': step };
  },
};

export async function run() {
  const { discord, stop } = await launch(TALLYHO, `sqlite://${scratch}/features.sqlite`);
  for (const [index, [feature, setUp]] of Object.entries(FEATURES).entries()) {
    const usual = await setUp(largest.channelOf(discord, `usual${index}`), 1);
    const large = await setUp(largest.channelOf(discord, `large${index}`), GROWTH);
    for (const work of Object.keys(usual)) {
      const pairs = [];
      for (const n of times(REPEATS, Number)) pairs.push([await usual[work](n), await large[work](n)]);
      const [small, big] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
      const ratio = big / small;
      row(
        `${feature}, times ten: ${work}`,
        ms(big),
        `Usual size: ${ms(small)}`,
        ratio,
        `Under ${GROWTH}×`,
        ratio < GROWTH,
      );
    }
  }
  await stop();
  await discord.close();
}
