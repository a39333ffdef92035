import { PHONE_WIDTH, type Scene, type Shape } from '../../../toolkit.ts';
import type { Options } from '../../options.ts';
import { type Aircraft, ability, ENGINES, fullTanks } from '../../records/aircraft.ts';
import { engineAboard } from '../../records/effects.ts';
import { ROLE_NAMES } from '../../resolvers/crew.ts';
import { TYPES } from '../../resolvers/flying.ts';

const [PAPER, INK, FAINT, RED] = ['#efe6cf', '#2a2a33', '#c2b797', '#b3261e'];
const MOST_FAULTS = 6;

const words = (x: number, y: number, text: string, size = 10, colour = INK, maxWidth = 180): Shape => ({
  kind: 'text',
  x,
  y,
  text,
  size,
  colour,
  maxWidth,
  align: 'left',
  bold: size > 10,
});

function crewRows(aircraft: Aircraft): Shape[] {
  return TYPES[aircraft.kind].roles.flatMap((role, row) => {
    const y = 104 + row * 20;
    const now = ability(aircraft, role);
    const most = Math.max(now, aircraft.log.ratings[role] ?? now);
    const pips = Array.from(
      { length: most },
      (_, index): Shape => ({
        kind: 'circle',
        x: 136 + index * Math.min(12, 72 / most),
        y,
        radius: 4,
        ...(index < now ? { fill: INK } : { stroke: RED }),
      }),
    );
    return [words(14, y, ROLE_NAMES[role]), words(116, y, `${now}`, 11, now < most ? RED : INK), ...pips];
  });
}

function airframe(aircraft: Aircraft, options: Options): Shape[] {
  const { kind, log } = aircraft;
  const engines = [...new Set(ENGINES.map((engine) => engineAboard(aircraft, engine)))];
  const limit = options[`${kind}-structure`];
  const box = (x: number, y: number, width: number, broken: boolean): Shape => ({
    kind: 'rect',
    x,
    y: y - 6,
    width,
    height: 12,
    stroke: INK,
    ...(broken && { fill: RED, hatch: { pattern: 'cross', colour: PAPER } }),
  });
  const pitch = Math.min(20, 92 / limit);
  return [
    words(226, 104, 'Engines'),
    ...engines.map((engine, index) => box(292 + index * 20, 104, 15, log.engines.includes(engine))),
    words(226, 124, 'Structure'),
    ...Array.from({ length: limit }, (_, index) => box(292 + index * pitch, 124, pitch * 0.75, index < log.structure)),
  ];
}

/** The log sheet: fuel, the crew's abilities with any wounds, and what is broken. */
export function logScene(aircraft: Aircraft, faults: readonly string[], options: Options): Scene {
  const { name, kind, track, log } = aircraft;
  const full = Math.max(log.fuel, fullTanks(kind, options));
  const listed = faults.length > MOST_FAULTS ? [...faults.slice(0, MOST_FAULTS - 1), 'and more'] : faults;
  const gauge = { kind: 'rect', x: 84, y: 66, height: 14 } as const;
  return {
    alt: `The pilot’s log of ${name}: fuel ${log.fuel}; ${faults.join(', ') || 'no faults'}.`,
    view: { x: 0, y: 0, width: PHONE_WIDTH, height: 242 },
    width: 800,
    paper: PAPER,
    shapes: [
      { kind: 'silhouette', name: kind === 'ju88' ? 'twin-fighter' : 'bomber', x: 360, y: 30, size: 52, fill: INK },
      words(14, 20, name, 16, INK, 310),
      words(14, 42, track.status === 'flying' ? `Speed ${track.speed} · Height ${track.height}` : track.status),
      words(14, 73, `Fuel ${log.fuel}`, 11, log.fuel < full / 5 ? RED : INK),
      { ...gauge, width: (302 * log.fuel) / full, fill: '#b88a2e' },
      { ...gauge, width: 302, stroke: INK },
      {
        kind: 'line',
        points: [
          { x: 214, y: 94 },
          { x: 214, y: 232 },
        ],
        stroke: FAINT,
      },
      ...crewRows(aircraft),
      ...airframe(aircraft, options),
      ...(listed.length > 0
        ? listed.map((fault, row) => words(226, 146 + row * 16, fault, 10, RED, 164))
        : [words(226, 146, 'No faults')]),
    ],
  };
}
