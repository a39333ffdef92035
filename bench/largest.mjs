// Files as large, or as awkward, as the limits allow, and a user who brings them.
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import writeWorkbook from 'write-excel-file/node';
import { stringify } from 'yaml';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const csv = (rows) => file('sheet.csv', rows.map((row) => row.join(',')).join('\n'));
const words = (length, index) => `Text ${index} `.padEnd(length, 'and so on ').trim();

const SEATS = ['Red', 'Blue'];
const placed = (count, name, more) =>
  times(count, (n) => ({
    name: `${name}${n}`,
    seat: SEATS[n % 2],
    at: `${(n % 2 ? 42 : 26) + (n % 5)},${(6 + (60 * n) / count).toFixed(1)}`,
    ...more,
  }));
const FORCES = {
  tgw: {
    aircraft: placed(24, 'Scout', { profile: 'Two-seater' }),
    troops: placed(60, 'Gun', { weapon: 'LMG' }),
    targets: placed(60, 'Dump'),
  },
  cdtob: {
    aircraft: placed(30, 'Stuka', { at: undefined, type: 'Stuka', arrives: 10 }),
    companies: placed(90, 'Flak', { count: 3, gun: '37mm', speed: 6, goal: '36,36' }).map((each) => ({
      ...each,
      name: `${each.name}A`,
    })),
  },
  epic: {
    units: placed(60, 'Unit').map((unit, n) => ({ ...unit, profile: ['Strike fighter', 'Tank', 'Airship'][n % 3] })),
  },
  awi: { units: placed(80, 'Foot', { quality: 4, figures: 20 }) },
};
export const TABLETOP = Object.keys(FORCES);

/** Sixty points, each nearly opposite the last, so that every side crosses most of the others. */
const knot = (turn) =>
  times(60, (n) => [Math.cos, Math.sin].map((wave) => (36 + 35 * wave(n * 3.04 + turn)).toFixed(1)).join());

function scenario(rules, terrain, forces) {
  const sides = SEATS.map((name, n) => ({ name, edge: n ? 'east' : 'west' }));
  const table = { width: 72, depth: 72, unit: rules === 'epic' ? 'cm' : 'in', terrain };
  const data = { rules, title: 'Knots', turns: 6, sides, table, ...forces };
  return file('knots.yaml', stringify(data, { collectionStyle: 'flow', lineWidth: 0 }));
}

/** One hatched shape, given 150 times by an alias. */
export const slowToDraw = () =>
  scenario('tgw', Array(150).fill({ kind: 'ruins', outline: knot(0) }), {
    aircraft: placed(2, 'Scout', { profile: 'Fighter' }),
  });

export const largestScenario = (rules) =>
  scenario(
    rules,
    times(150, (n) => (n % 2 ? { kind: 'wood', outline: knot(n) } : { kind: 'hedge', line: knot(n) })),
    FORCES[rules],
  );

export const hexAt = (column, row) => [column, row].map((n) => String(n + 1).padStart(2, '0')).join('');

/** Hidden counters, many in sight of each other. */
export function fogMap(units, tracks, seats) {
  const card = times(tracks, (n) => `t${String.fromCharCode(97 + (n % 26), 97 + n / 26)} 12`).join(', ');
  const data = {
    rules: 'free',
    title: 'Fog',
    seats,
    map: { grid: 'hexes', columns: 100, rows: 100 },
    sighting: { range: 30, identify: 15 },
    marks: times(units / 3, (n) => ({ name: `Port${n}`, at: hexAt(n % 99, (n * 7) % 97) })),
    units: times(units, (n) => ({
      name: `Ship${n}`,
      seat: seats[n % seats.length],
      at: hexAt((n * 37) % 99, (n * 11) % 97),
      hidden: true,
      tracks: card,
    })),
  };
  return file('fog.yaml', stringify(data));
}

export const deck = () =>
  csv([['name', 'count', 'text', 'Lore'], ...times(500, (n) => [`Card${n}`, 4, words(500, n), words(950, n)])]);

export const chart = (rows, columns) =>
  csv([
    [`d${rows}`, ...times(columns, (n) => `${n + 1}:1`)],
    ...times(rows, (row) => [row + 1, ...times(columns, (n) => `Hit ${(row + n) % 90}`)]),
  ]);

export const roster = (units, tracks) =>
  csv([
    ['Name', 'Seat', 'Lore', ...times(tracks, (n) => `Track ${String.fromCharCode(97 + (n % 26), 97 + n / 26)}`)],
    ...times(units, (n) => [`Ship${n}`, SEATS[n % 2], words(30 * tracks, n), ...times(tracks, (t) => t + 1)]),
  ]);

/** 360,000 cells, and a small deck beside them. */
export async function workbook() {
  const sheets = [
    { sheet: 'Deck', data: [['name', 'count'], ...times(20, (n) => [`Card${n}`, 2])] },
    { sheet: 'Sums', data: times(3600, () => times(100, () => 1)) },
  ];
  return { name: 'book.xlsx', bytes: await writeWorkbook(sheets).toBuffer() };
}

export async function image() {
  const noise = { type: 'gaussian', mean: 128, sigma: 60 };
  const tile = await sharp({ create: { width: 1250, height: 1250, channels: 3, noise } })
    .jpeg()
    .toBuffer();
  return { name: 'map.jpg', bytes: await sharp(tile).resize(5000).jpeg({ quality: 85 }).toBuffer() };
}

/** Gives commands and presses buttons in one channel. A refusal would make a timing meaningless, so it throws. */
export function channelOf(discord, channel) {
  async function accepted(what, answering) {
    const answer = await answering;
    if (answer.failed || /^(Not done|Something went wrong)/.test(answer.text))
      throw new Error(`${what.slice(0, 80)}: ${answer.text.slice(0, 600)}`);
    return answer;
  }
  // Users are named for the channel, so that none runs out of their allowance.
  const named = (user) => `${user}-${channel}`;
  const run = (user, line, files) => accepted(line, discord.run(named(user), line, { channel, files }));
  const press = (user, label, message) => accepted(`${label}`, discord.press(named(user), label, { channel, message }));
  async function bring(user, line, files) {
    const preview = await run(user, line, files);
    // A long preview comes in several messages, and the last has the buttons.
    for (let wait = 0; wait < 100 && !preview.messages.at(-1).buttons.includes('Confirm'); wait++) await sleep(100);
    return press(user, 'Confirm');
  }
  async function begin(line, seats = SEATS) {
    await run('umpire', `/game new umpire:true ${line}`);
    for (const seat of seats) await run(seat, `/game join seat:${seat}`);
    await run('umpire', '/game start');
  }
  return { run, press, bring, begin, prepare: (user, line) => discord.prepare(named(user), line, { channel }) };
}
