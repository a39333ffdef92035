import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { defineRuleSet } from '../../src/engine/contract/rule-set.ts';
import { range } from '../../src/geometry/points.ts';
import { groundMove } from '../../src/tabletop/ground-move.ts';
import { openTable } from '../../src/tabletop/open-table.ts';
import {
  checkDeployment,
  deployed,
  homeEdge,
  placementFields,
  sideNumber,
  tabletopFields,
} from '../../src/tabletop/scenario.ts';
import { finishGame } from '../../src/tabletop/scoring.ts';
import { actionAmong, tableScene } from '../../src/tabletop/table-scene.ts';
import { Sandbox, textOf } from '../support/sandbox.ts';

const schema = z
  .strictObject({ ...tabletopFields, units: z.array(z.strictObject({ ...placementFields, kind: z.string() })) })
  .superRefine((scenario, context) => checkDeployment(scenario, { units: scenario.units }, context));
const open = openTable({
  pieces: ({ view }) => view.units.map((unit) => ({ ...unit, silhouette: 'tank', flying: unit.kind === 'plane' })),
});
const drive = groundMove(open, {
  ruleSet: 'drill',
  name: 'drive',
  kinds: ['tank', 'loose'],
  allowance: (unit) => (unit.kind === 'tank' ? 6 : undefined),
  place: (unit, pose) => Object.assign(unit, pose),
});
const rules = defineRuleSet({
  name: 'drill',
  title: 'Drill',
  options: {},
  actions: [drive],
  records: { corrections: [] },
  newState: () => ({ units: [] }),
  view: (state) => state,
  map: {
    ...open.map,
    schema,
    setUp(play, scenario) {
      for (const unit of scenario.units)
        play.state.units.push({ ...unit, id: play.newUnitId(), ...deployed(scenario, unit) });
    },
  },
});

const file = {
  rules: 'drill',
  title: 'Drill',
  summary: 'A drill.',
  turns: 2,
  sides: [
    { name: 'Red', edge: 'west' },
    { name: 'Blue', edge: 'east' },
  ],
  table: {
    width: 72,
    depth: 48,
    terrain: [
      { kind: 'wood', name: 'Long Wood', at: '30,9', radius: 4 },
      { kind: 'water', from: 'A5', to: 'L5' },
    ],
    places: [{ name: 'Farm', at: 'D2' }],
  },
  units: [
    { name: 'Matilda', seat: 'Red', kind: 'tank', at: 'A2' },
    { name: 'Scouts', seat: 'Red', kind: 'loose', at: 'A1' },
    { name: 'Panzer', seat: 'Blue', kind: 'tank', at: 'H2' },
    { name: 'Stork', seat: 'Blue', kind: 'plane', at: 'J2', heading: 'south' },
  ],
};
const newGame = () => new Sandbox(rules, { scenario: schema.parse(file) });

describe('deployment', () => {
  it('faces units away from home unless told otherwise', () => {
    expect(newGame().state.units.map(({ heading }) => heading)).toEqual([90, 90, 270, 180]);
  });

  it.each([
    [{ name: 'farm' }, 'units.0.name'],
    [{ name: 'long wood' }, 'units.0.name'],
    [{ seat: 'Green' }, 'units.0.seat'],
    [{ at: '73,1' }, 'units.0.at'],
    [{ heading: 'up' }, 'units.0.heading'],
  ])('points to the fault in %o', (change, path) => {
    const { error } = schema.safeParse({ ...file, units: [{ ...file.units[0], ...change }] });
    expect(error.issues.map((issue) => issue.path.join('.'))).toEqual([path]);
  });

  it('reports a faulty table without going on to place units on it', () => {
    const { error } = schema.safeParse({ ...file, table: { ...file.table, grid: 0.1, places: 'none' } });
    expect(error.issues.map((issue) => issue.path.join('.'))).toEqual(['table.places']);
  });
});

describe('a ground move', () => {
  it('goes as far toward its goal as the allowance lets it', () => {
    const game = newGame();
    expect(game.do('Red', 'drive', { confirm: true, unit: 'matilda', to: 'farm', facing: 'ne' })).toContain(
      'Matilda moves 6″ to B2, toward Farm',
    );
    expect(game.unit('Matilda')).toMatchObject({ x: 9, y: 9, heading: 45 });
  });

  it('goes anywhere passable when there is no allowance', () => {
    const game = newGame();
    expect(() => game.do('Red', 'drive', { confirm: true, unit: 'scouts', to: 'C5' })).toThrow(
      /cannot enter the water/,
    );
    game.do('Red', 'drive', { confirm: true, unit: 'scouts', to: 'A8' });
    expect(game.unit('Scouts')).toMatchObject({ x: 3, y: 45, heading: 180 });
  });

  it('is the owner’s to make', () => {
    expect(() => newGame().do('Blue', 'drive', { confirm: true, unit: 'matilda', to: 'farm' })).toThrow(
      /belongs to Red/,
    );
  });
});

describe('measuring', () => {
  const measure = (from, to) => textOf([rules.map.measure(newGame().table(), from, to)]);

  it('gives distance, bearing and sight', () => {
    expect(measure('matilda', 'panzer').split('\n').slice(0, 4)).toEqual([
      'Matilda to Panzer: 42″',
      'Bearing 090° (east)',
      'Sight is blocked by Long Wood',
      'Matilda has Panzer dead ahead',
    ]);
  });

  it('sees over terrain to an aircraft', () => {
    expect(measure('stork', 'A2')).toContain('No terrain blocks sight\nStork has A2 90° to the right');
  });
});

describe('pictures', () => {
  it('crop to the units, share one background and say where everything is', () => {
    const [cropped, whole] = [false, true].map((all) => rules.map.scene(newGame().table(), all));
    expect(cropped.view.height).toBeLessThan(whole.view.height);
    expect(cropped.background).toEqual(whole.background);
    expect(cropped.alt).toContain('Stork (STO) at J2 facing south');
  });

  it('fly an objective’s flag beside a counter that would hide it', () => {
    const flagAt = (at) => {
      const table = { ...file.table, places: [{ name: 'Farm', at, objective: true }] };
      const game = new Sandbox(rules, { scenario: schema.parse({ ...file, table }) });
      return rules.map.scene(game.table(), true).shapes.find(({ name }) => name === 'flag');
    };
    expect(flagAt('D2')).toMatchObject({ x: 21, y: 9 });
    expect(range(flagAt('A2'), { x: 3, y: 9 })).toBeGreaterThan(2);
  });

  const platesOf = (count, more) => {
    const counter = { name: 'Grenadiers', note: 'Q4', side: 0, silhouette: 'infantry', y: 40 };
    const counters = Array.from({ length: count }, (_, at) => ({
      ...counter,
      tag: `GRE${at}`,
      x: at / 2,
      ...more?.(at),
    }));
    const { shapes } = tableScene(schema.parse(file).table, { counters, sides: ['Red', 'Blue'] });
    return shapes.filter(({ kind, fill }) => kind === 'label' && fill).map(({ text, alert }) => [text, alert]);
  };

  it('drop notes on a crowded table, but never harm', () => {
    expect(platesOf(1, () => ({ harm: '4 DP' }))).toEqual([['GRE0 Q4', '4 DP']]);
    expect(platesOf(20, () => ({ harm: '4 DP' }))[19]).toEqual(['GRE19', '4 DP']);
  });

  it('name a crowded company once, apart from its harmed stands, and count a throng by the square', () => {
    expect(platesOf(14, (at) => ({ group: 'Guards', harm: at === 3 ? 'pinned' : undefined }))).toEqual([
      ['Guards ×13', undefined],
      ['GRE3 Q4', 'pinned'],
    ]);
    const counts = platesOf(36).map(([text]) => Number(/^[A-C]7 ×(\d+)$/.exec(text)?.[1] ?? 1));
    expect(counts.length).toBeLessThanOrEqual(28);
    expect(counts.reduce((sum, count) => sum + count)).toBe(36);
  });

  it('name the nearest five beyond the picture, on arrows that keep off each other and the counters', () => {
    const unit = (tag, x, y) => ({ name: tag, tag, x, y, side: 0, silhouette: 'tank' });
    const column = [7, 6, 5, 4, 3, 2, 1].map((place) => unit(`T${place}`, 34 + 4 * place, 10));
    const picture = { sides: ['Red', 'Blue'], focus: [{ x: 10, y: 10 }] };
    const field = schema.parse(file).table;
    const { view } = tableScene(field, { ...picture, counters: [] });
    const pixel = view.width / 300;
    const counters = [unit('EDGE', view.x + view.width - 7 * pixel, 10), ...column];
    const plates = tableScene(field, { ...picture, counters }).shapes.filter(({ short }) => short);
    expect(plates.map(({ text }) => text).sort()).toEqual(['EDGE', 'T1', 'T2', 'T3', 'T4', 'T5']);
    const gaps = plates.flatMap((one, index) => plates.slice(0, index).map((other) => range(one, other) / pixel));
    // An arrow is 10 pixels across.
    expect(Math.min(...gaps)).toBeGreaterThan(10);
  });

  it('do not zoom out for a unit that has left the table', () => {
    const fight = [10, 14].map((x, side) => ({ x, y: 10, side, state: side ? undefined : 'active' }));
    const away = { x: 60, y: 40, side: 1, state: 'away' };
    expect(actionAmong({ grid: 6 }, [...fight, away], [], [])).not.toContain(away);
  });

  it('preview an aircraft where it will end', () => {
    const game = newGame();
    const stork = game.unit('Stork');
    const flyer = { ...stork, start: stork, limits: { least: 12, most: 30, turns: 1, turnAngle: 45 } };
    const preview = open.preview(game.table(), flyer, open.course(game.table(), flyer, { to: 'J6' }), {
      lines: ['Safe'],
    });
    expect(textOf([preview])).toBe('Stork flies 24″ to J6, heading 180° (south)\nPath: 24\nEnds over J6\nSafe');
    expect(preview.scene.alt).toContain('Stork (STO) at J6');
  });
});

it.each([
  [4, undefined, 'Blue wins by 4 to 3'],
  [3, undefined, 'A draw at 3 each'],
  [4, 'Red', 'Red wins\n'],
])('ends a game in which Red has 3 points and Blue %i, with %s named the winner', (count, winner, headline) => {
  const tallies = [
    { seat: 'Red', items: [{ what: 'Objectives', count: 1, each: 3 }] },
    { seat: 'Blue', items: [{ what: 'Units destroyed', count }] },
  ];
  const told = newGame().change({ user: 'umpire' }, (session) => finishGame(session.play(), tallies, 'Dusk.', winner));
  expect(told).toContain(headline);
  expect(told).toContain('Red: 3 points · Objectives: 1 × 3');
});

it.each([
  ['Red', 'Blue', 'Blue'],
  ['Blue', 'Red', 'Blue'],
  ['Red Army', 'Finns', 'Finns'],
  ['Redcoats', 'Rebels', 'Redcoats'],
])('of %s and %s, %s is drawn in blue, and each keeps its edge', (west, east, blue) => {
  const sides = [
    { name: west, edge: 'west' },
    { name: east, edge: 'east' },
  ];
  expect(sideNumber({ sides }, blue)).toBe(0);
  expect(sideNumber({ sides }, blue === west ? east : west)).toBe(1);
  expect(homeEdge({ sides }, west)).toBe('west');
});
