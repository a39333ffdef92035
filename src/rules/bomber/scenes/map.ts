import {
  ahead,
  columnOf,
  degreesOf,
  HEX_ROW_PITCH,
  type Hex,
  hexAt,
  hexCentre,
  hexDistance,
  hexName,
  rowName,
} from '../../../geometry/hex.ts';
import {
  type Box,
  boxAround,
  cropTo,
  pixelOf,
  type Scene,
  type Shape,
  type Silhouette,
} from '../../../report/scene.ts';
import { listed } from '../../../report/text.ts';
import { isFlying, type Seen } from '../aircraft.ts';
import type { Building } from '../bombs.ts';
import type { Chart } from '../raid/chart.ts';
import type { Course } from '../raid/courses.ts';
import { trace } from '../raid/paths.ts';
import { chartFor, placeOf } from '../raid/sky.ts';
import type { BomberTable } from '../state.ts';
import { groundOf, hexOutline, NIGHT, worldOf } from './ground.ts';

const SEAT_COLOURS = new Map(
  Object.entries({
    Red: '#ff8478',
    Blue: '#74b9ff',
    Green: '#7be495',
    Gold: '#ffd75e',
    Black: '#b9a9d9',
    White: '#ffffff',
  }),
);
const colourOf = ({ seat }: Seen): string => SEAT_COLOURS.get(seat) ?? '#c4ccd6';

const ICONS: Record<Building, Silhouette> = {
  factory: 'factory',
  'rail-yard': 'railway',
  housing: 'building',
  church: 'church',
  hospital: 'hospital',
};
/** Hexes around the aircraft in question that count as part of the action. */
const NEARBY = 13;

const shown = (view: Box, hex: Hex): boolean => {
  const { x, y } = hexCentre(hex);
  return x >= view.x && x <= view.x + view.width && y >= view.y && y <= view.y + view.height;
};

/** Buildings, guns and names, which are sized to the view. */
export function landmarks(chart: Chart, view: Box): Shape[] {
  const hexWidth = 1 / pixelOf(view);
  const icon = (name: Silhouette, hex: Hex, fill: string, size: number): Shape[] =>
    shown(view, hex) ? [{ kind: 'silhouette', name, ...hexCentre(hex), size, fill }] : [];
  const names = [...chart.towns, { name: 'Runway', plots: chart.runway, target: false }].flatMap(
    ({ name, plots, target }): Shape[] => {
      if (!plots.some((plot) => shown(view, plot))) return [];
      const box = boxAround(plots.map(hexCentre));
      const spot = { x: box.x + box.width / 2, y: box.y + box.height + 0.5 + 8 / hexWidth };
      return [
        {
          kind: 'label',
          ...spot,
          text: name,
          colour: target ? NIGHT.amber : NIGHT.muted,
          halo: NIGHT.paper,
          size: target ? 10.5 : 9,
          clear: 0,
        },
      ];
    },
  );
  return [
    ...(hexWidth < 9 ? [] : chart.plots).flatMap((plot) =>
      icon(ICONS[plot.building], plot, plot.building === 'housing' ? '#8d94a6' : '#fff3dc', 0.62 * hexWidth),
    ),
    ...chart.batteries.flatMap((battery) => icon('flak', battery, NIGHT.flak, Math.max(7, 0.58 * hexWidth))),
    ...names,
  ];
}

/** Row letters down the west side and column numbers along the north, so that any hex can be named. */
export function rulers(chart: Chart, view: Box): Shape[] {
  const pixel = pixelOf(view);
  const band = { fill: `${NIGHT.paper}d9` };
  const mark = (x: number, y: number, text: string): Shape => ({
    kind: 'text',
    x,
    y,
    text,
    colour: NIGHT.muted,
    size: 8,
  });
  const [columnStep, rowStep] = [Math.ceil(13 * pixel), Math.ceil((8.5 * pixel) / HEX_ROW_PITCH)];
  const columns = Array.from({ length: chart.columns }, (_, column) => column).filter(
    (column) => (column + 1) % columnStep === 0,
  );
  const rows = Array.from({ length: chart.rows }, (_, row) => row).filter((row) => row % rowStep === 0);
  return [
    { kind: 'rect', ...view, height: 12 * pixel, ...band },
    { kind: 'rect', ...view, y: view.y + 12 * pixel, width: 12 * pixel, ...band },
    ...columns
      .filter((column) => column > view.x + 14 * pixel)
      .map((column) => mark(column + 0.25, view.y + 6 * pixel, `${column + 1}`)),
    ...rows
      .filter((row) => row * HEX_ROW_PITCH > view.y + 14 * pixel)
      .map((row) => mark(view.x + 6 * pixel, row * HEX_ROW_PITCH, rowName(row))),
  ];
}

function blazes(fires: readonly Hex[], view: Box): Shape[] {
  const size = Math.max(5, 0.4 / pixelOf(view));
  const burning = [...new Map(fires.map((hex) => [hexName(hex), hex])).values()].filter((hex) => shown(view, hex));
  return burning.map(hexCentre).flatMap(({ x, y }): Shape[] => [
    { kind: 'glow', x: x + 0.6, y: y - 0.6, radius: 0.7, colour: '#9aa0ab', opacity: 0.3 },
    { kind: 'glow', x, y, radius: 0.7, colour: '#ff7a1f', opacity: 0.5 },
    { kind: 'silhouette', name: 'fire', x: x + 0.2, y: y - 0.15, size, fill: '#ffd24d' },
  ]);
}

function counter(aircraft: Seen, view: Box, moving: boolean): Shape[] {
  const { name, seat, kind, track } = aircraft;
  if (!track.at || track.status === 'home' || !shown(view, track.at)) return [];
  const spot = hexCentre(track.at);
  const colour = colourOf(aircraft);
  const size = Math.min(30, Math.max(15, 1.15 / pixelOf(view))) * (kind === 'ju88' ? 0.8 : 1);
  if (track.status === 'lost')
    return [{ kind: 'silhouette', name: 'wreck', ...spot, size: size * 0.8, fill: colour, opacity: 0.6 }];
  if (!isFlying(aircraft)) return [];
  const figures = `S${track.speed} H${track.height}`;
  const bomber = kind === 'lancaster';
  return [
    ...(moving
      ? [{ kind: 'circle', ...spot, radius: 0.72 * size * pixelOf(view), stroke: NIGHT.ink, lineWidth: 1.2 } as const]
      : []),
    {
      kind: 'silhouette',
      name: bomber ? 'bomber' : 'twin-fighter',
      ...spot,
      size,
      heading: degreesOf(track.at.heading),
      fill: colour,
      stroke: NIGHT.paper,
    },
    {
      kind: 'label',
      ...spot,
      text: `${name === `${seat} Lancaster` ? seat : name}\n${figures}`,
      short: `${seat} ${figures}`,
      colour: bomber ? NIGHT.paper : colour,
      fill: bomber ? colour : `${NIGHT.paper}e6`,
      size: 8.5,
      clear: size * 0.6,
      priority: moving ? 3 : 2,
    },
  ];
}

function wake(aircraft: Seen): Shape[] {
  const { trail } = aircraft.track;
  if (!isFlying(aircraft) || trail.length < 2) return [];
  const dash = aircraft.kind === 'ju88' ? [2, 3] : undefined;
  return [
    {
      kind: 'line',
      points: trail.map(hexCentre),
      smooth: true,
      stroke: colourOf(aircraft),
      lineWidth: 1.4,
      opacity: 0.55,
      dash,
    },
  ];
}

interface Proposal {
  aircraft: Seen;
  course: Course;
}

function proposed({ aircraft, course: { path, end } }: Proposal): Shape[] {
  const from = placeOf(aircraft);
  const points = [from, ...trace(from, path)].map(hexCentre);
  const colour = colourOf(aircraft);
  return [
    { kind: 'polygon', points: hexOutline(end), stroke: NIGHT.ink, lineWidth: 1.5, fill: '#ffffff22' },
    { kind: 'line', points, stroke: NIGHT.ink, lineWidth: 2, dash: [5, 3] },
    {
      kind: 'silhouette',
      name: aircraft.kind === 'ju88' ? 'twin-fighter' : 'bomber',
      ...hexCentre(end),
      size: 20,
      heading: degreesOf(end.heading),
      fill: colour,
      opacity: 0.7,
    },
    {
      kind: 'label',
      ...hexCentre(end),
      text: hexName(end),
      colour: NIGHT.ink,
      halo: NIGHT.paper,
      size: 11,
      clear: 13,
      priority: 4,
    },
  ];
}

function action(table: BomberTable, focus: Seen | undefined, proposal: Proposal | undefined): Hex[] {
  const chart = chartFor(table);
  const flying = table.view.units.filter(isFlying);
  const centres = (focus ? [focus] : flying.filter(({ kind }) => kind === 'lancaster')).map(placeOf);
  if (centres.length === 0) return [hexAt(0, 0), hexAt(chart.columns - 1, chart.rows - 1)];
  const near = (hex: Hex): boolean => centres.some((centre) => hexDistance(centre, hex) <= NEARBY);
  const reach = focus ? [proposal?.course.end ?? ahead(placeOf(focus), placeOf(focus).heading, focus.track.speed)] : [];
  const ends = reach.map((hex) =>
    hexAt(Math.max(0, Math.min(chart.columns - 1, columnOf(hex))), Math.max(0, Math.min(chart.rows - 1, hex.r))),
  );
  return [...ends, ...[...flying.map(placeOf), ...chart.targets, ...chart.runway].filter(near)];
}

function altText(table: BomberTable, proposal: Proposal | undefined): string {
  const aircraft = table.view.units.filter(isFlying).map((one) => {
    const at = placeOf(one);
    return `${one.name} at ${hexName(at)} heading ${at.heading}, speed ${one.track.speed}, height ${one.track.height}`;
  });
  const targets = chartFor(table).towns.flatMap(({ name, target, plots: [first] }) =>
    target && first ? [`${name} at ${hexName(first)}`] : [],
  );
  const planned = proposal ? ` The planned move ends at ${hexName(proposal.course.end)}.` : '';
  return `Night map, round ${table.turn}.${planned} Target: ${listed(targets)}. ${aircraft.join('; ') || 'No aircraft is flying'}.`;
}

export function mapScene(table: BomberTable, whole: boolean, proposal?: Proposal): Scene {
  const chart = chartFor(table);
  const { units, agenda, fires } = table.view;
  const [head] = agenda;
  const id = proposal?.aircraft.id ?? (head && 'id' in head ? head.id : undefined);
  const focus = units.find((unit) => unit.id === id && isFlying(unit));
  const world = worldOf(chart);
  const view = whole ? world : cropTo(action(table, focus, proposal).map(hexCentre), world, 2.6, 16);
  return {
    alt: altText(table, proposal),
    view,
    paper: NIGHT.paper,
    background: groundOf(chart),
    shapes: [
      ...landmarks(chart, view),
      ...blazes(fires, view),
      ...units.flatMap(wake),
      ...(proposal ? proposed(proposal) : []),
      ...rulers(chart, view),
      ...units.flatMap((unit) => counter(unit, view, unit === focus)),
    ],
  };
}
