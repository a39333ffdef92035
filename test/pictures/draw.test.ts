import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { between, clamp, inRange } from '../../src/geometry/points.ts';
import { drawScene } from '../../src/pictures/draw.ts';
import { placeLabels } from '../../src/pictures/placement.ts';
import { paint } from '../../src/pictures/render.ts';
import { barChart, scatterDiagram } from '../../src/report/diagrams.ts';
import { fanOut } from '../../src/report/fan.ts';
import { cropTo, holds, SILHOUETTES } from '../../src/report/scene.ts';

const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];
/** Maps are compressed with some loss. */
const roughly = (rgb) => rgb.map((value) => expect.closeTo(value, -1.5));
const view = { x: 0, y: 0, width: 100, height: 50 };
const sceneOf = (more) => ({ alt: 'A test', view, width: 600, paper: 'white', shapes: [], ...more });

/** Reads a drawn scene by world coordinates: a map as it is sent, and anything else without loss. */
async function look(scene, images) {
  const bytes = scene.background ? (await drawScene(scene, images)).bytes : paint(scene).encodeSync('png');
  const { data, info } = await sharp(bytes).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const scale = info.width / scene.view.width;
  const colourAt = (x, y) => {
    const index = (Math.floor((y - scene.view.y) * scale) * info.width + Math.floor((x - scene.view.x) * scale)) * 3;
    return [...data.subarray(index, index + 3)];
  };
  return { colourAt, ink: data.filter((value) => value < 128).length, ...info };
}

describe('shapes', () => {
  it('measures a sector clockwise from north', async () => {
    const sector = { kind: 'sector', x: 50, y: 25, radius: 20, heading: 90, spread: 60, fill: 'red' };
    const { colourAt } = await look(sceneOf({ shapes: [sector] }));
    expect([colourAt(65, 25), colourAt(50, 10), colourAt(35, 25)]).toEqual([RED, WHITE, WHITE]);
  });

  it('gives a strip its true width and round ends', async () => {
    const river = {
      kind: 'strip',
      points: [
        { x: 20, y: 25 },
        { x: 80, y: 25 },
      ],
      width: 10,
      colour: 'blue',
    };
    const { colourAt } = await look(sceneOf({ shapes: [river] }));
    expect([colourAt(50, 29), colourAt(50, 31), colourAt(84, 25), colourAt(84, 29)]).toEqual([
      BLUE,
      WHITE,
      BLUE,
      WHITE,
    ]);
  });

  it('turns a silhouette to its heading', async () => {
    const tank = { kind: 'silhouette', name: 'tank', x: 50, y: 25, size: 120, heading: 90, fill: 'blue' };
    const { colourAt } = await look(sceneOf({ shapes: [tank] }));
    expect([colourAt(69, 25), colourAt(31, 25), colourAt(50, 6)]).toEqual([BLUE, WHITE, WHITE]);
  });

  it('has a different outline for every silhouette', async () => {
    const shapes = SILHOUETTES.map((name) => ({ kind: 'silhouette', name, x: 50, y: 25, size: 112, fill: 'black' }));
    const inks = await Promise.all(shapes.map(async (shape) => (await look(sceneOf({ shapes: [shape] }))).ink));
    expect(new Set([0, ...inks]).size).toBe(SILHOUETTES.length + 1);
  });

  it.each([
    ['flat', [60, 25], [50, 16.34]],
    ['pointed', [50, 15], [58.66, 25]],
  ])('rules %s hexes', async (top, corner, edge) => {
    const hexes = { kind: 'hexes', ...view, origin: { x: 50, y: 25 }, radius: 10, top, stroke: 'red', lineWidth: 4 };
    const { colourAt } = await look(sceneOf({ shapes: [hexes] }));
    expect([colourAt(...corner), colourAt(...edge), colourAt(50, 25)]).toEqual([RED, RED, WHITE]);
  });

  it('writes words the same size whatever the crop', async () => {
    const shapes = [{ kind: 'text', x: 0, y: 0, text: 'Köln', colour: 'black', size: 20 }];
    const inks = await Promise.all(
      [10, 1000].map(
        async (size) =>
          (await look(sceneOf({ shapes, view: { x: -size, y: -size, width: 2 * size, height: 2 * size } }))).ink,
      ),
    );
    expect(inks[0]).toBeGreaterThan(100);
    expect(inks[1]).toBe(inks[0]);
  });

  it.each(['text', 'label'])('draws no %s under 9 pixels, whatever it asks for', async (kind) => {
    const inkAt = async (size) =>
      (await look(sceneOf({ shapes: [{ kind, x: 50, y: 25, text: 'Köln', colour: 'black', size }] }))).ink;
    const [tiny, least, larger] = await Promise.all([4, 9, 10].map(inkAt));
    expect(tiny).toBe(least);
    expect(larger).toBeGreaterThan(least);
  });

  it('bounds the size of a picture, and carries on after a faulty scene', async () => {
    const faulty = Array.from({ length: 4 }, (_, x) => drawScene(sceneOf({ view: { ...view, x, width: 0 } })));
    expect((await Promise.allSettled(faulty)).map(({ status }) => status)).toEqual(Array(4).fill('rejected'));
    expect((await look(sceneOf({ width: 1e6, view: { ...view, height: 5000 } }))).height).toBe(1600);
  });
});

describe('backgrounds', () => {
  const backgroundOf = (fill) => ({ shapes: [{ kind: 'rect', x: 50, y: -50, width: 30, height: 200, fill }] });

  it('stay in place under every crop, and keep nothing that was drawn over them', async () => {
    await look(sceneOf({ background: backgroundOf('red'), shapes: [{ kind: 'rect', ...view, fill: 'blue' }] }));
    for (const crop of [
      view,
      { ...view, x: -13.3, y: -7 },
      { ...view, x: 41 },
      { x: 45, y: 10, width: 37, height: 30 },
    ]) {
      const { colourAt } = await look(sceneOf({ background: backgroundOf('red'), view: crop }));
      expect([49, 51, 79, 81].map((x) => colourAt(x, 20))).toEqual([WHITE, RED, RED, WHITE].map(roughly));
    }
  });

  it('are drawn afresh when they change, even among pictures drawn at once', async () => {
    const looks = await Promise.all(
      ['red', 'blue', 'red', 'blue'].map((fill) => look(sceneOf({ background: backgroundOf(fill) }))),
    );
    expect(looks.map(({ colourAt }) => colourAt(60, 20))).toEqual([RED, BLUE, RED, BLUE].map(roughly));
  });

  it('make a JPEG file, named for what it is', async () => {
    const { bytes, ...file } = await drawScene(sceneOf({ background: backgroundOf('red') }));
    expect(file).toEqual({ name: 'map.jpg' });
    expect((await sharp(bytes).metadata()).format).toBe('jpeg');
  });

  it('show the image now under a key, beneath the shapes', async () => {
    const scene = sceneOf({
      background: {
        ...backgroundOf('red'),
        image: { key: 'table', box: view, otherwise: [{ kind: 'rect', ...view, fill: 'black' }] },
      },
    });
    for (const [background, colour] of [
      ['blue', BLUE],
      ['lime', [0, 255, 0]],
    ]) {
      const bytes = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
        .png()
        .toBuffer();
      const { colourAt } = await look(scene, new Map([['table', bytes]]));
      expect([colourAt(20, 20), colourAt(60, 20)]).toEqual([colour, RED].map(roughly));
    }
    expect((await look(scene)).colourAt(20, 20)).toEqual(roughly([0, 0, 0]));
  });
});

describe('labels', () => {
  const frame = { width: 400, height: 270 };
  const apart = (a, b) =>
    a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;
  const place = (spots) => {
    const counters = spots.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 12 }));
    const sizes = [
      { width: 60, height: 11 },
      { width: 26, height: 11 },
    ];
    return {
      counters,
      placed: placeLabels(
        spots.map((spot) => ({ spot, clear: 6, sizes })),
        counters,
        frame,
        8,
      ).filter(Boolean),
    };
  };

  it('take the side that is away from a neighbour', () => {
    const sizes = [{ width: 40, height: 10 }];
    const [upper, lower] = [50, 68].map((y) => ({ spot: { x: 100, y }, clear: 4, sizes }));
    const [first, second] = placeLabels([upper, lower], [], { width: 200, height: 120 }, 8);
    expect(first.y + first.height).toBeLessThan(50);
    expect(second.y).toBeGreaterThan(68);
  });

  it.each([1, 2, 3, 4, 5])('can each be traced to its own counter in a scrum (%i)', (seed) => {
    const jumble = fc.sample(fc.record({ x: fc.nat(70), y: fc.nat(60) }), { seed, numRuns: 12, unbiased: true });
    const spots = fanOut(jumble, 17).map(({ x, y }) => ({ x: x + 160, y: y + 100 }));
    const counters = spots.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 12 }));
    const sizes = [{ width: 40, height: 22 }];
    const wanted = spots.map((spot) => ({ spot, clear: 7, sizes, essential: true }));
    const plates = placeLabels(wanted, counters, frame, 5);
    const covered = plates.filter(({ x, y, width, height }, index) => {
      const from = spots[index];
      const to = { x: clamp(from.x, x, x + width), y: clamp(from.y, y, y + height) };
      const stalk = Array.from({ length: 50 }, (_, step) => between(from, to, step / 50));
      const isOver = (other, at) => holds(plates[other], at) || inRange(spots[other], at, 4);
      return spots.some((_, other) => other !== index && stalk.some((at) => isOver(other, at)));
    });
    expect(covered).toEqual([]);
  });

  it('keep off a band along the picture’s edge', async () => {
    const band = { kind: 'rect', x: 0, y: 44, width: 100, height: 6, fill: 'blue' };
    const label = { kind: 'label', x: 50, y: 42, text: 'Airfield', colour: 'red', fill: 'red', clear: 6 };
    const { colourAt } = await look(sceneOf({ shapes: [band, label] }));
    expect([colourAt(50, 46), colourAt(50, 37)]).toEqual([BLUE, RED]);
  });

  it('never cover each other or a counter, nor leave the picture', () => {
    const spots = fc.array(fc.record({ x: fc.nat(400), y: fc.nat(90) }), { minLength: 20, maxLength: 80 });
    const property = fc.property(spots, (each) => {
      const { counters, placed } = place(each);
      const inside = (box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= frame.width;
      return placed.every(
        (box, index) => inside(box) && [...counters, ...placed.slice(0, index)].every((other) => apart(box, other)),
      );
    });
    fc.assert(property, { seed: 5, numRuns: 50 });
  });

  it('all find room for sixty units in four ranks', () => {
    const ranks = Array.from({ length: 60 }, (_, index) => ({
      x: 25 + (index % 15) * 25,
      y: 40 + Math.floor(index / 15) * 62,
    }));
    expect(place(ranks).placed).toHaveLength(60);
  });
});

describe('diagrams', () => {
  it('put a blast marker over the mark only when it reaches it', () => {
    const covers = (marker) => {
      const { shapes } = scatterDiagram({ alt: '', bearing: 90, distance: 2, unit: '″', marker });
      const mark = shapes.find((shape) => shape.text === 'mark');
      const blast = shapes.find((shape) => shape.kind === 'circle' && shape.dash);
      expect(blast.y).toBeCloseTo(mark.y);
      expect(blast.x).toBeGreaterThan(mark.x);
      return blast.x - mark.x <= blast.radius;
    };
    expect([covers(3), covers(5)]).toEqual([false, true]);
  });

  it('show an aircraft only when one dropped something', () => {
    const drawn = (aircraft) =>
      scatterDiagram({ alt: '', bearing: 0, distance: 2, unit: '', aircraft }).shapes.flatMap(({ name }) => name ?? []);
    expect([drawn(), drawn('biplane')]).toEqual([['burst'], ['biplane', 'burst']]);
  });

  it('draw bars in proportion, and are kept for next time', async () => {
    const bars = [
      { label: 'Miss', chance: 0.75 },
      { label: 'Hit', chance: 0.25 },
    ];
    const [miss, hit] = barChart('', bars).shapes.filter((shape) => shape.kind === 'rect');
    expect(miss.height / hit.height).toBeCloseTo(3);
    expect((await drawScene(barChart('One', bars))).bytes).toBe((await drawScene(barChart('Two', bars))).bytes);
  });
});

it('crops to 4:3 or wider, and loses none of the spots', () => {
  const border = { north: 12, west: 12, east: 0, south: 23 };
  const sizes = fc.record({ width: fc.integer({ min: 1, max: 99 }), height: fc.integer({ min: 1, max: 99 }) });
  const shares = fc.array(fc.record({ x: fc.nat(10), y: fc.nat(10) }), { maxLength: 4 });
  const property = fc.property(sizes, shares, (size, each) => {
    const spots = each.map(({ x, y }) => ({ x: (x * size.width) / 10, y: (y * size.height) / 10 }));
    const crop = cropTo(spots, { x: 0, y: 0, ...size }, 3, 20, border);
    const roomy = { ...crop, width: crop.width + 1e-9 };
    return spots.every((spot) => holds(roomy, spot)) && crop.height <= crop.width * 0.75 + 1e-9;
  });
  fc.assert(property, { seed: 5 });
});

it('fans out things on one spot, and leaves alone those with room', () => {
  const places = fanOut([...Array(5).fill({ x: 0, y: 0 }), { x: 90, y: 0 }], 10);
  const gaps = places.flatMap((a, index) => places.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  expect(Math.min(...gaps)).toBeGreaterThan(9.5);
  expect(places[5]).toEqual({ x: 90, y: 0 });
});
