// The longest that somebody in another server waits for a roll, while one user gives the worst that the limits allow.
import { setTimeout as sleep } from 'node:timers/promises';
import { SEAT_NAMES } from '../dist/src/engine/lifecycle/starting.js';
import * as largest from './largest.mjs';
import { median, ms, row, scratch } from './measure.mjs';
import { launch, TALLYHO } from './processes.mjs';

const { times, hexAt } = largest;
const GOAL = 100;
const PAUSE_MS = 5;

const ODDS = [
  '/odds dice:10000d6',
  '/odds dice:200d100kh100',
  '/odds dice:1d1000000',
  '/odds dice:d300*d300',
  '/odds dice:5000d6!kh2500',
  '/tgw ground-fire weapon:LMG range:6 target-speed:12 shots:100 odds:true',
  '/tgw blast weapon:bomb under:25 partly:25 odds:true',
  '/cdtob flak aircraft:Typhoon guns:30x quad 20mm at 3, 30x quad 37mm at 4 odds:true',
  '/cdtob attack aircraft:Typhoon targets:20 target:afv armour:3 odds:true',
  '/epic fire at:high thruster range:10 reach:50 hit:4 dice:60 models:20 save:4 odds:true',
  '/epic combat attacker-caf:3 defender-caf:3 attackers:20 defenders:20 odds:true',
  '/epic dogfight attacker-caf:3 defender-caf:3 attackers:20 defenders:20 odds:true',
  '/awi shoot range:3 figures:100 odds:true',
];

const playing = (rules) => async (table) => {
  await table.bring('Red', `/scenario import name:${rules}`, { file: largest.largestScenario(rules) });
  await table.run('Red', `/game new rules:${rules} scenario:${rules}`);
  for (const line of ['/game join seat:Red', '/game bot', '/game start']) await table.run('Red', line);
  for (let move = 0; move < 3; move++) {
    let turn;
    // The bot may have more moves to make first.
    do turn = (await table.run('Red', '/game turn')).messages.at(-1);
    while (JSON.stringify(turn).includes('not waiting on you'));
    const answer = await table.press('Red', 0, turn);
    if (answer.messages.at(-1)?.buttons[0] === 'Confirm') await table.press('Red', 'Confirm');
  }
};

const inputsWith = ({ workbook, image }) => ({
  async 'A 2 KB scenario that is slow to draw'({ bring, begin }) {
    await bring('Red', '/scenario import name:Slow', { file: largest.slowToDraw() });
    await begin('rules:tgw scenario:Slow');
  },
  ...Object.fromEntries(
    largest.TABLETOP.map((rules) => [`The largest ${rules} scenario, against a bot`, playing(rules)]),
  ),
  'A workbook of 360,000 cells': ({ bring }) => bring('Red', '/deck import sheet:Deck', { file: workbook }),
  async 'The largest deck, chart and roster'({ run, bring, begin }) {
    await begin('rules:free');
    await bring('umpire', '/roster import name:Fleet', { file: largest.roster(300, 30) });
    await bring('umpire', '/deck import name:Cards', { file: largest.deck() });
    await bring('umpire', '/chart import name:Combat', { file: largest.chart(200, 50) });
    for (const line of [
      '/deck deal deck:Cards unit:Ship0 count:100',
      '/chart show chart:Combat',
      '/roster export',
      '/game status',
    ])
      await run('umpire', line);
  },
  async 'The largest image'({ run, begin }) {
    await begin('rules:free');
    await run('umpire', '/map new grid:hexes columns:100 rows:100', { image });
  },
  async 'The heaviest odds'({ run }) {
    for (const [index, line] of ODDS.entries()) await run(`user${index}`, line);
  },
  async '300 counters of 12 seats in fog'({ run, bring, begin }) {
    await bring('umpire', '/scenario import name:Fog', { file: largest.fogMap(300, 30, SEAT_NAMES) });
    await begin('rules:free scenario:Fog', SEAT_NAMES);
    const path = times(60, (n) => hexAt(n, n % 2 ? 0 : 98)).join(' ');
    for (const [n, seat] of SEAT_NAMES.entries()) await run(seat, `/unit plot unit:Ship${n} to:${path}`);
    for (const line of [
      '/map go',
      `/unit move unit:Ship20 to:${path}`,
      '/map sighting range:200',
      '/game map',
      '/hand',
      '/map save name:Saved',
    ])
      await run('umpire', line);
  },
  async 'An inbox of 600 dispatches'({ run, prepare, begin }) {
    await begin('rules:free', SEAT_NAMES);
    const text = 'Hold the bridge. '.repeat(117);
    await Promise.all(
      SEAT_NAMES.map(async (seat) => {
        const send = prepare(seat, `/dispatch to:umpire text:${text}`);
        for (let n = 0; n < 50; n++) await send();
      }),
    );
    for (const line of ['/umpire inbox', '/hand', '/game log', '/umpire next']) await run('umpire', line);
  },
  async '`10000d6` 200 times, and that game’s export'({ run, prepare, begin }) {
    await begin('rules:free');
    const roll = prepare('Red', '/roll dice:10000d6');
    for (let n = 0; n < 200; n++) await roll();
    await run('umpire', '/game export');
  },
});

export async function run() {
  const inputs = inputsWith({ workbook: await largest.workbook(), image: await largest.image() });
  const { discord, stop } = await launch(TALLYHO, `sqlite://${scratch}/bystander.sqlite`);
  const roll = discord.prepare('bystander', '/roll dice:2d6', { guild: 'elsewhere', channel: 'elsewhere' });
  async function waitsDuring(work) {
    const waits = [];
    let busy = true;
    const working = work.finally(() => (busy = false));
    async function rolling() {
      for (; busy; await sleep(PAUSE_MS)) {
        const asked = performance.now();
        await roll();
        waits.push(performance.now() - asked);
      }
    }
    await Promise.all([working, rolling()]);
    return waits;
  }
  const plain = median(await waitsDuring(sleep(1500)));
  for (const [index, [name, give]] of Object.entries(inputs).entries()) {
    const longest = Math.max(...(await waitsDuring(give(largest.channelOf(discord, `t${index}`)))));
    const ratio = longest / plain;
    row(
      `A bystander’s longest wait: ${name}`,
      ms(longest),
      `A plain roll: ${ms(plain)}`,
      ratio,
      `Under ${GOAL}×`,
      ratio < GOAL,
    );
  }
  await stop();
  await discord.close();
}
