import { PHONE_WIDTH, type Scene, type Shape, type Silhouette, type Spot } from './scene.ts';
import { percent } from './text.ts';

const PAPER = '#1e2430';
const INK = '#eef1f6';
const MUTED = '#97a3b6';
const RULE = '#3a4457';
const AMBER = '#ffb648';
const BLUE = '#6cb2f5';
const WIDTH = 750;

export interface Scatter {
  alt: string;
  /** Degrees clockwise from the nose. */
  bearing: number;
  /** From the mark to where it fell; 0 for a direct hit. */
  distance: number;
  /** Written after distances, such as `″` or ` cm`. */
  unit: string;
  /** The diameter of the blast marker, in the same unit. */
  marker?: number;
  /** What dropped it. Without one, twelve is simply the way ahead. */
  aircraft?: Silhouette;
}

const CLOCK: Spot = { x: 192, y: 106 };
const CLOCK_RADIUS = 86;

function onClock(bearing: number, radius: number): Spot {
  const angle = (bearing * Math.PI) / 180;
  return { x: CLOCK.x + radius * Math.sin(angle), y: CLOCK.y - radius * Math.cos(angle) };
}

function clockFace(): Shape[] {
  const hours = Array.from({ length: 12 }, (_, index) => index + 1);
  return [
    { kind: 'circle', ...CLOCK, radius: CLOCK_RADIUS, fill: '#262e3d', stroke: RULE, lineWidth: 1.5 },
    ...hours.flatMap((hour): Shape[] => [
      {
        kind: 'line',
        points: [onClock(hour * 30, 10), onClock(hour * 30, CLOCK_RADIUS)],
        stroke: RULE,
        lineWidth: 0.5,
      },
      { kind: 'text', ...onClock(hour * 30, CLOCK_RADIUS + 11), text: `${hour}`, colour: MUTED, size: 10 },
    ]),
  ];
}

/** Where something fell, to scale, on a clock face whose twelve is the aircraft's nose. */
export function scatterDiagram(scatter: Scatter): Scene {
  const { alt, distance, unit, marker = 0, aircraft } = scatter;
  // The words give the exact bearing. Drawn to the clock's nearest minute, there are few enough diagrams to keep them all.
  const bearing = (Math.round(scatter.bearing / 6) * 6) % 360;
  const scale = (CLOCK_RADIUS - 10) / Math.max(distance + marker / 2, marker, 1);
  const fall = onClock(bearing, distance * scale);
  const key = (y: number, text: string, colour: string, size: number): Shape => ({
    kind: 'text',
    x: 44,
    y,
    text,
    colour,
    size,
    bold: size > 12,
    maxWidth: 84,
  });
  const shapes: Shape[] = [
    ...clockFace(),
    {
      kind: 'line',
      points: [
        { x: 44, y: aircraft ? 46 : 90 },
        { x: 44, y: 18 },
      ],
      stroke: BLUE,
      lineWidth: 2,
      arrow: true,
    },
    key(106, aircraft ? 'nose at 12' : '12 is 000°', MUTED, 10),
  ];
  if (aircraft) shapes.push({ kind: 'silhouette', name: aircraft, x: 44, y: 72, size: 44, fill: BLUE });
  if (marker > 0) {
    const radius = (marker / 2) * scale;
    shapes.push(
      { kind: 'circle', ...fall, radius, fill: '#ff7a4540', stroke: '#ff7a45', lineWidth: 1.5, dash: [4, 3] },
      key(190, `${marker}${unit} marker`, '#ff9a70', 10),
    );
  }
  shapes.push(
    { kind: 'circle', ...CLOCK, radius: 6, stroke: INK, lineWidth: 1.5 },
    { kind: 'circle', ...CLOCK, radius: 1.5, fill: INK },
    { kind: 'silhouette', name: 'burst', ...fall, size: 17, fill: AMBER, stroke: PAPER },
  );
  if (distance > 0) {
    const tip = onClock(bearing, Math.max(distance * scale - 10, 8));
    shapes.push(
      { kind: 'line', points: [onClock(bearing, 6), tip], stroke: AMBER, lineWidth: 2.5, arrow: true },
      key(154, `${distance}${unit}`, AMBER, 24),
    );
  } else shapes.push(key(154, 'On the mark', AMBER, 13));
  shapes.push({ kind: 'label', ...CLOCK, text: 'mark', colour: INK, halo: PAPER, size: 10, clear: 9 });
  return { alt, view: { x: 0, y: 0, width: PHONE_WIDTH, height: 212 }, width: WIDTH, paper: PAPER, shapes };
}

export interface Bar {
  label: string;
  chance: number;
  /** Drawn in amber and hatched, such as the results that succeed. */
  marked?: boolean;
}

/** A distribution. With many bars only some are named, and only the tallest has its chance written over it. */
export function barChart(alt: string, bars: readonly Bar[]): Scene {
  const [left, span, floor, rise] = [8, PHONE_WIDTH - 16, 140, 116];
  const pitch = span / bars.length;
  const tallest = bars.reduce((most, bar) => Math.max(most, bar.chance), 0);
  const peak = bars.findIndex((bar) => bar.chance === tallest);
  const longest = bars.reduce((most, bar) => Math.max(most, bar.label.length), 1);
  const nameEvery = bars.length <= 6 ? 1 : Math.ceil((longest * 6.5 + 5) / pitch);
  const inside = (x: number, half: number): number => Math.max(half, Math.min(x, PHONE_WIDTH - half));
  const width = pitch < 4 ? pitch : Math.min(pitch * 0.82, 60);

  const shapes = bars.flatMap(({ label, chance, marked }, index): Shape[] => {
    const x = left + (index + 0.5) * pitch;
    const height = tallest > 0 ? (chance / tallest) * rise : 0;
    const paint = marked ? { fill: AMBER, hatch: { pattern: 'diagonal', colour: '#c4801c' } as const } : { fill: BLUE };
    const drawn: Shape[] = [{ kind: 'rect', x: x - width / 2, y: floor - height, width, height, ...paint }];
    if (index % nameEvery === 0) {
      const maxWidth = pitch * nameEvery - 2;
      const centre = inside(x, Math.min(maxWidth, label.length * 6.5) / 2 + 2);
      drawn.push({ kind: 'text', x: centre, y: floor + 13, text: label, colour: INK, size: 10, maxWidth });
    }
    if (pitch >= 30 || index === peak) {
      const size = pitch >= 30 && pitch < 42 ? 9 : 11;
      drawn.push({ kind: 'text', x: inside(x, 22), y: floor - height - 9, text: percent(chance), colour: INK, size });
    }
    return drawn;
  });
  shapes.push({
    kind: 'line',
    points: [
      { x: left, y: floor },
      { x: left + span, y: floor },
    ],
    stroke: MUTED,
  });
  return { alt, view: { x: 0, y: 0, width: PHONE_WIDTH, height: 164 }, width: WIDTH, paper: PAPER, shapes };
}
