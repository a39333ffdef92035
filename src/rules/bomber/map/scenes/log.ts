import { PHONE_WIDTH, type Scene, type Shape } from '../../../toolkit.ts';
import type { Options } from '../../options.ts';
import { type Aircraft, ability, ENGINES, fullTanks } from '../../records/aircraft.ts';
import { engineAboard } from '../../records/effects.ts';
import { ROLE_NAMES } from '../../resolvers/crew.ts';
import { TYPES } from '../../resolvers/flying.ts';

const [PAPER, INK, FAINT, RED] = ['#efe6cf', '#2a2a33', '#c2b797', '#b3261e'];
const MOST_FAULTS = 6;

const words = (x: number, y: number, text: string, size = 9, colour = INK, maxWidth = 140): Shape => ({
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
    const y = 88 + row * 18;
    const now = ability(aircraft, role);
    const most = Math.max(now, aircraft.log.ratings[role] ?? now);
    const pips = Array.from(
      { length: most },
      (_, index): Shape => ({
        kind: 'circle',
        x: 112 + index * Math.min(9, 54 / most),
        y,
        radius: 3,
        ...(index < now ? { fill: INK } : { stroke: RED }),
      }),
    );
    return [words(8, y, ROLE_NAMES[role], 9, INK, 86), words(97, y, `${now}`, 11, now < most ? RED : INK), ...pips];
  });
}

function airframe(aircraft: Aircraft, options: Options): Shape[] {
  const { kind, log } = aircraft;
  const engines = [...new Set(ENGINES.map((engine) => engineAboard(aircraft, engine)))];
  const limit = options[`${kind}-structure`];
  const box = (x: number, y: number, width: number, broken: boolean): Shape => ({
    kind: 'rect',
    x,
    y: y - 5,
    width,
    height: 10,
    stroke: INK,
    ...(broken && { fill: RED, hatch: { pattern: 'cross', colour: PAPER } }),
  });
  const pitch = Math.min(16, 72 / limit);
  return [
    words(174, 88, 'Engines'),
    ...engines.map((engine, index) => box(222 + index * 16, 88, 12, log.engines.includes(engine))),
    words(174, 106, 'Structure'),
    ...Array.from({ length: limit }, (_, index) => box(222 + index * pitch, 106, pitch * 0.75, index < log.structure)),
  ];
}

/** The log sheet: fuel, the crew's abilities with any wounds, and what is broken. */
export function logScene(aircraft: Aircraft, faults: readonly string[], options: Options): Scene {
  const { name, kind, track, log } = aircraft;
  const full = Math.max(log.fuel, log.tanks ?? fullTanks(kind, options));
  const listed = faults.length > MOST_FAULTS ? [...faults.slice(0, MOST_FAULTS - 1), 'and more'] : faults;
  const gauge = { kind: 'rect', x: 68, y: 56, height: 12 } as const;
  return {
    alt: `The pilot’s log of ${name}: fuel ${log.fuel}; ${faults.join(', ') || 'no faults'}.`,
    view: { x: 0, y: 0, width: PHONE_WIDTH, height: 212 },
    width: 800,
    paper: PAPER,
    shapes: [
      { kind: 'silhouette', name: kind === 'ju88' ? 'twin-fighter' : 'bomber', x: 270, y: 27, size: 42, fill: INK },
      words(8, 17, name, 14, INK, 236),
      words(8, 37, track.status === 'flying' ? `Speed ${track.speed} · Height ${track.height}` : track.status),
      words(8, 62, `Fuel ${log.fuel}`, 11, log.fuel < full / 5 ? RED : INK),
      { ...gauge, width: (224 * log.fuel) / full, fill: '#b88a2e' },
      { ...gauge, width: 224, stroke: INK },
      {
        kind: 'line',
        points: [
          { x: 168, y: 79 },
          { x: 168, y: 204 },
        ],
        stroke: FAINT,
      },
      ...crewRows(aircraft),
      ...airframe(aircraft, options),
      ...(listed.length > 0
        ? listed.map((fault, row) => words(174, 125 + row * 14, fault, 9, RED, 124))
        : [words(174, 125, 'No faults')]),
    ],
  };
}
