import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/dice/random.ts';
import { handReports } from '../../src/engine/cards/deck-reports.ts';
import { seatViewer } from '../../src/engine/facts.ts';
import { answer, botAnswer, readyAnswers } from '../../src/engine/orders/automatic.ts';
import { inboxReport } from '../../src/engine/secrets/inbox.ts';
import { Session } from '../../src/engine/session.ts';
import { mapOf, statusReport, turnReport } from '../../src/engine/views/status.ts';
import { shippedWith } from '../../src/formats/shipped.ts';
import { readImport } from '../../src/games/exports/import-reading.ts';
import { gameFrom } from '../../src/games/exports/portable.ts';
import { Refusal } from '../../src/report/refusal.ts';
import { ruleSets } from '../../src/rules/index.ts';
import { Club } from '../support/club.ts';
import { exported, forged } from '../support/exports.ts';
import { SEEDS } from '../support/playout.ts';
import { attached, bring } from '../uploads/support.ts';

const EDITS = 25;
const SEATING = 'alice: /game join\nbob: /game join\numpire: /game start';
const named = (name) => ruleSets.find((rules) => rules.name === name);

async function onBotsTable(club, rules, channel = 'table') {
  const [{ name }] = shippedWith(named(rules)).scenarios.filter(
    ({ scenario }) =>
      named(rules)
        .map.seats(scenario)
        .filter(({ bot }) => !bot).length > 1,
  );
  await club.script(`umpire: /game new rules:${rules} scenario:${name} umpire:true\n${SEATING}`, { channel });
  for (let move = 0; move < 3; move++) await club.takeTurn(channel);
  return (await exported(club, 'umpire', { channel })).json;
}

const FREE = `umpire: /map new grid:hexes sighting:3
  umpire: /map mark name:Port at:0303
  alice: /unit add name:Hood; Ark tracks:hull 12 lost at 0, fuel 40 -2 a turn conditions:veteran at:0202
  bob: /unit add name:Raider at:0404
  alice: /unit plot unit:Hood to:0505
  bob: /unit move unit:Raider to:0909`;

async function onOwnTable(club, rules) {
  const there = { channel: 'own' };
  await club.script(`umpire: /game new rules:${rules} umpire:true\n${SEATING}`, there);
  if (rules === 'free') await club.script(FREE, there);
  else {
    const roster = attached(
      'roster.csv',
      readFileSync(new URL(`../../scenarios/${rules}/roster.csv`, import.meta.url)),
    );
    await bring(club, 'alice', '/roster import', { ...there, ...roster });
  }
  await bring(club, 'umpire', '/chart import name:Weather roll:d6 rows:1-3 Rain; 4+ Sun', there);
  await club.script(
    `umpire: /deck new name:Fate cards:3x Spy; Storm secret:true
    umpire: /deck deal deck:Fate to:bob
    alice: /chart roll chart:Weather
    umpire: /umpire whisper seat:Blue text:Later draft:true
    bob: /dispatch to:umpire text:Parley
    alice: /orders secret text:Hold the bridge`,
    there,
  );
  return (await exported(club, 'umpire', there)).json;
}

/** Every member of the JSON, grouped by its path without numbers, so that a long list is picked no more often. */
function placesIn(holder, path = '', places = new Map()) {
  for (const [key, value] of Object.entries(holder)) {
    const kind = `${path}.${Array.isArray(holder) ? '#' : key}`;
    places.set(kind, [...(places.get(kind) ?? []), { holder, key, kind }]);
    if (value && typeof value === 'object') placesIn(value, kind, places);
  }
  return places;
}

const NUMBERS = [0, -1, 1, 2, 0.5, 7, 99, 4000, 1e9, 1e300];
const TEXTS = ['', 'Nobody', '~999', 'constructor', '\u0001zboo\u0002', 'x'.repeat(300_000)];

function edit(json, random) {
  const places = placesIn({ game: json.game, log: json.log.slice(-1) });
  const kind = pick(random, [...places.keys()].slice(1));
  const { holder, key } = pick(random, places.get(kind));
  const old = holder[key];
  const another = () => structuredClone(((other) => other.holder[other.key])(pick(random, places.get(kind))));
  const choices = [undefined, pick(random, [null, {}, [], 'text', 3, true]), another()];
  if (typeof old === 'number') choices.push(...NUMBERS);
  if (typeof old === 'string') choices.push(...TEXTS);
  if (typeof old === 'boolean') choices.push(!old, !old);
  if (Array.isArray(old)) choices.push([], old.slice(1), old.toReversed(), [...old, ...old], Array(3000).fill(old[0]));
  holder[key] = choices[random(choices.length) - 1];
  return `${kind} = ${JSON.stringify(holder[key])?.slice(0, 60)}`;
}

function look(loaded) {
  const shown = [statusReport(loaded), inboxReport(loaded, new Map())];
  for (const name of ['umpire', ...loaded.game.seats.map(({ name }) => name)]) {
    const viewer = seatViewer(name);
    shown.push(mapOf(loaded, viewer, true), handReports(loaded, viewer), turnReport(loaded, viewer));
  }
  const text = JSON.stringify(shown, (_key, value) => (typeof value === 'number' ? String(value) : value));
  const at = text.search(/NaN|Infinity|undefined|\[object/);
  expect(at, text.substring(at - 80, at + 30)).toBe(-1);
}

/** Players sit down, resume, and make any of the suggested moves. */
function playOn(imported, random) {
  const rules = named(imported.rules);
  const game = gameFrom(imported.game, { rules, host: 'umpire', umpire: true, newKey: () => String(random(1e6)) });
  const loaded = { game, rules, scenario: imported.game.scenario?.scenario };
  function change(actor, work) {
    const session = new Session(loaded, actor, { command: '', input: {} }, '1');
    work(session);
    loaded.game = session.close().game;
  }
  change({ user: 'umpire' }, ({ game }) => {
    for (const seat of game.seats) seat.holders = seat.bot ? [] : [seat.name];
    if (game.status === 'paused') game.status = 'playing';
  });
  look(loaded);
  for (let move = 0; move < 2 && loaded.game.waiting.length > 0; move++) {
    const prompt = pick(random, loaded.game.waiting);
    const orders = [...readyAnswers(loaded, prompt), ...[botAnswer(loaded, prompt, random) ?? []].flat()];
    if (orders.length === 0) break;
    change({ seat: prompt.seat }, (session) => answer(session, pick(random, orders)));
  }
  look(loaded);
}

test.each(ruleSets.map(({ name }) => name))('an edited export of %s is refused, or can be played', async (rules) => {
  const club = await Club.open();
  const originals = [await onOwnTable(club, rules), ...(named(rules).map ? [await onBotsTable(club, rules)] : [])];
  const faults = [];
  const outcomes = new Set();
  for (const original of originals) {
    expect(JSON.parse(JSON.stringify((await readImport([forged(original)], ruleSets)).game))).toEqual(original.game);
    for (const random of SEEDS.map(seededRandom)) {
      for (let count = 0; count < EDITS; count++) {
        const json = structuredClone(original);
        const edited = edit(json, random);
        const imported = await readImport([forged(JSON.parse(JSON.stringify(json)))], ruleSets).catch((error) => error);
        outcomes.add(imported instanceof Refusal);
        try {
          if (imported instanceof Refusal) continue;
          if (imported instanceof Error) throw imported;
          playOn(imported, random);
        } catch (error) {
          faults.push(`${edited}: ${error.stack.slice(0, 300)}`);
        }
      }
    }
  }
  expect(faults).toEqual([]);
  expect(outcomes.size).toBe(2);
});

test('an import is held to each limit of play, and says which', async () => {
  const club = await Club.open();
  const [free, tgw] = [await onOwnTable(club, 'free'), await onBotsTable(club, 'tgw')];
  const wide = await sharp({ create: { width: 2049, height: 1, channels: 3, background: 'red' } })
    .jpeg()
    .toBuffer();
  const many = (count, item) => Array(count).fill(item);
  const grow = (list, count) => list.push(...many(count - list.length, list[0]));
  const queued = { seat: tgw.game.seats[0].name, order: { command: 'tgw done', input: {} }, wake: 'never' };
  const edits = [
    [tgw, ({ game }) => grow(game.board.state.units, 301), 'at most 300 units'],
    [tgw, ({ game }) => (game.board.state.units[0].fit.guns = 5), 'units › #1 › fit › guns: The most allowed is 4'],
    [tgw, ({ game }) => (game.board.state.units[0].seat = 'Nobody'), 'which is not a seat'],
    [
      tgw,
      ({ game }) => game.board.state.units.push({ ...game.board.state.units[0], id: `~${++game.serial.units}` }),
      'more units than its scenario',
    ],
    [tgw, ({ game }) => game.seats.push({ name: 'Green', bot: true }), 'not a seat in its scenario'],
    [tgw, ({ game }) => (game.board.state.agenda = []), 'cannot be played'],
    [tgw, ({ game }) => grow(game.scenario.scenario.table.terrain, 151), 'terrain: The most allowed is 150'],
    [tgw, ({ game }) => (game.scenario.scenario.table.width = 1001), 'width: The most allowed is 1000'],
    [tgw, ({ game }) => (game.queued = many(21, queued)), 'at most 20 moves'],
    [tgw, ({ game }) => (game.standing = [{ seat: 'Red', policy: 'flying', value: 7 }]), 'standing › #1'],
    [free, ({ game }) => (game.board.state.units[0].name = 'x'.repeat(41)), 'name: The most allowed is 40'],
    [free, ({ game }) => grow(game.board.state.units[0].tracks, 31), 'tracks: The most allowed is 30'],
    [free, ({ game }) => (game.board.state.map.columns = 101), 'at most 100 by 100'],
    [free, ({ game }) => grow(game.board.state.map.marks, 101), 'marks: The most allowed is 100'],
    [free, ({ game }) => grow(game.board.decks, 21), 'decks: The most allowed is 20'],
    [free, ({ game }) => (game.board.decks[0].cards[0].count = 2000), 'at most 2000 cards'],
    [free, ({ game }) => grow(game.board.decks[0].dealt, 5), 'a card that it does not hold'],
    [free, ({ game }) => grow(game.board.charts, 21), 'at most 20 charts'],
    [free, ({ game }) => game.board.charts[0].rows.pop(), 'no row covers 4–6'],
    [free, ({ game }) => grow(game.seats, 13), 'seats: The most allowed is 12'],
    [free, ({ game }) => grow(game.desk.drafts, 51), 'drafts: The most allowed is 50'],
    [
      free,
      ({ game }) => grow(Object.assign(game.desk.dispatches, [{ text: 'x'.repeat(2000) }]), 5100),
      '10 MB of units',
    ],
    [free, ({ game }) => (game.options.deadline = 721), 'from 0 to 720'],
    [free, ({ pictures }) => pictures.push({ of: 'map', base64: wide.toString('base64') }), '2049 × 1 pixels'],
    [
      free,
      ({ pictures }) => pictures.push({ of: 'report', base64: btoa('<svg/>') }),
      'picture in that export is damaged',
    ],
    [free, ({ log }) => (log[0].facts[0].report.headline = '\u0001u[a](b)\u0002'), 'garbled'],
  ];
  for (const [original, change, cause] of edits) {
    const json = structuredClone(original);
    change(json);
    const file = { name: 'game.json.gz', bytes: gzipSync(forged(json).bytes) };
    const { text } = await club.run('dave', '/game import', { channel: 'new', files: { file } });
    expect(text).toContain(cause);
  }
  expect(await club.head('new')).toBeUndefined();
});

test.each([
  ['cdtob', ({ units }) => (units.find(({ at }) => at).at.x = 4000)],
  ['cdtob', ({ units }) => (units.find(({ march }) => march).march.goal = { x: 1, y: -1 })],
  ['cdtob', ({ units }) => (units.find(({ sortie }) => sortie).sortie.alternative = { x: 1, y: 4000 })],
  ['awi', ({ units }) => (units.find(({ kind }) => kind === 'unit').at.x = -9)],
  ['epic', ({ units }) => (units.find(({ kind, reserve }) => kind === 'vehicle' && !reserve).at.y = 4000)],
  ['bomber', ({ units }) => (units.find(({ track }) => track.at).track.at.r = 400)],
  ['free', ({ units }) => (units[0].at = { x: 4000, y: 1 })],
  ['free', ({ units }) => (units[0].plot.stops[0].y = -9)],
])('an edited export of %s is refused if it puts a unit off the table, or sends one there', async (rules, change) => {
  const json = await (rules === 'free' ? onOwnTable : onBotsTable)(await Club.open(), rules);
  change(json.game.board.state);
  await expect(readImport([forged(json)], ruleSets).then(() => 'imported')).rejects.toThrow(/off the (table|map)/);
});
