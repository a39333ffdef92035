import type { Box, Hex, Scene, Shape, Silhouette, Spot } from '../../../toolkit.ts';
import {
  ahead,
  boxAround,
  columnOf,
  cropTo,
  degreesOf,
  hexAround,
  hexAt,
  hexCentre,
  hexDistance,
  hexName,
  listed,
  meanOf,
  numberShapes,
  pixelOf,
  sameHex,
} from '../../../toolkit.ts';
import { hasLog } from '../../actions/lookup.ts';
import type { BomberTable } from '../../kit.ts';
import { isFlying, rivalsOf, type Seen } from '../../records/aircraft.ts';
import type { Building } from '../../resolvers/bombs.ts';
import { type Chart, havens } from '../chart.ts';
import type { Course } from '../courses.ts';
import { trace } from '../paths.ts';
import { chartFor, cheapest, placeOf } from '../sky.ts';
import { isDue, mayDeploy } from '../waiting.ts';
import { colourOf, counters, wake } from './counters.ts';
import { groundShapes, hexOutline, NIGHT, worldOf } from './ground.ts';
import { BORDER, caption, rulers, type Sign, shown, signposts } from './margins.ts';

const ICONS: Record<Building, Silhouette> = {
  factory: 'factory',
  'rail-yard': 'railway',
  housing: 'building',
  church: 'church',
  hospital: 'hospital',
};
/** Hexes around the aircraft in question that count as part of the action. */
const NEARBY = 9;

const without = <Of extends Hex>(hexes: readonly Of[], others: readonly Hex[]): Of[] =>
  hexes.filter((hex) => !others.some((other) => sameHex(hex, other)));

/** In pixels from the middle of its hex, where the arrow that shows a planned heading begins and ends. */
const HEADING_ARROW = [10, 24];

/** Buildings, guns and names, which are sized to the view. A `numbered` building makes way for its number. */
export function landmarks(chart: Chart, view: Box, numbered: readonly Hex[] = []): Shape[] {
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
          priority: target ? 1 : 0,
          clear: 0,
        },
      ];
    },
  );
  return [
    ...(hexWidth < 7 ? [] : without(chart.plots, numbered)).flatMap((plot) =>
      icon(ICONS[plot.building], plot, plot.building === 'housing' ? '#8d94a6' : '#fff3dc', 0.62 * hexWidth),
    ),
    ...chart.batteries.flatMap((battery) => icon('flak', battery, NIGHT.flak, Math.max(6, 0.58 * hexWidth))),
    ...names,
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

interface Proposal {
  aircraft: Seen;
  course: Course;
}

function proposed({ aircraft, course: { path, end } }: Proposal, view: Box): Shape[] {
  const from = placeOf(aircraft);
  const points = [from, ...trace(from, path)].map(hexCentre);
  const colour = colourOf(aircraft);
  const onward = HEADING_ARROW.map((pixels) => hexCentre(ahead(end, end.heading, pixels * pixelOf(view))));
  return [
    { kind: 'polygon', points: hexOutline(end), stroke: NIGHT.ink, lineWidth: 1.5, fill: '#ffffff22' },
    { kind: 'line', points, stroke: NIGHT.ink, lineWidth: 2, dash: [5, 3] },
    { kind: 'line', points: onward, stroke: NIGHT.ink, lineWidth: 1.5, arrow: true },
    // Labels keep clear of a silhouette's room, but not of a line.
    { kind: 'silhouette', name: 'bomber', ...meanOf(onward), size: 0, room: 14 },
    {
      kind: 'silhouette',
      name: aircraft.kind === 'ju88' ? 'twin-fighter' : 'bomber',
      ...hexCentre(end),
      size: 16,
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
      size: 10,
      clear: 9,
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
  const outbound = (focus ? [focus] : flying).some(({ track }) => track.bombs === 'loaded' || track.photo === 'due');
  // A bomb aimer wants the town large, and can do nothing about other aircraft.
  const aircraft = table.view.agenda[0]?.kind === 'release' ? centres : flying.map(placeOf);
  return [...ends, ...[...aircraft, ...(outbound ? chart.targets : chart.runway)].filter(near)];
}

/** What a pilot wants to find when it lies beyond the crop: where he is bound, and the nearest of the other type. */
function signsFor(table: BomberTable, aircraft: Seen): Sign[] {
  const chart = chartFor(table);
  const range = (hex: Hex): number => hexDistance(placeOf(aircraft), hex);
  const outbound = aircraft.track.bombs === 'loaded';
  const goal = cheapest<Hex>(outbound ? chart.targets : havens(chart), range);
  const rival = cheapest(rivalsOf(aircraft, table.view.units), (other) => range(placeOf(other)));
  const signs: Sign[] = rival ? [{ hex: placeOf(rival), name: rival.name, colour: colourOf(rival) }] : [];
  if (goal && aircraft.kind === 'lancaster')
    signs.push({ hex: goal, name: outbound ? 'Target' : 'Home', colour: NIGHT.amber });
  return signs;
}

/** The aircraft that a map centres on: the one whose move it is, or else the viewer's own that wants orders. */
function focusOf(table: BomberTable, proposal: Proposal | undefined): Seen | undefined {
  const { view, viewer } = table;
  const [head] = view.agenda;
  const id = proposal?.aircraft.id ?? head?.unit;
  if (id !== undefined) return view.units.find((unit) => unit.id === id && isFlying(unit));
  return view.units.find((unit) => viewer.seats.includes(unit.seat) && isDue(table, unit) && !unit.track.go.ordered);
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

export function mapScene(
  table: BomberTable,
  whole: boolean,
  suggested: readonly Spot[] = [],
  proposal?: Proposal,
): Scene {
  const chart = chartFor(table);
  const { units, fires } = table.view;
  const ended = table.ended || table.view.agenda.length === 0;
  const focus = ended ? undefined : focusOf(table, proposal);
  const guided = focus ?? units.find((unit) => unit.kind === 'lancaster' && isFlying(unit));
  const world = worldOf(chart);
  const deploying = !focus && units.some((unit) => table.viewer.seats.includes(unit.seat) && mayDeploy(table, unit));
  const hexes = [...action(table, focus, proposal), ...(deploying ? chart.targets : [])];
  const spots = whole || ended ? [] : [...hexes.map(hexCentre), ...suggested];
  const view = cropTo(spots, world, 2, 15, BORDER);
  const numbered = suggested.map(hexAround);
  return {
    alt: altText(table, proposal),
    view,
    paper: NIGHT.paper,
    background: groundShapes(chart),
    shapes: [
      ...landmarks(chart, view, numbered),
      ...blazes(without(fires, numbered), view),
      ...units.flatMap(wake),
      ...(proposal ? proposed(proposal, view) : []),
      ...(guided ? signposts(view, placeOf(guided), signsFor(table, guided)) : []),
      ...counters(table, view, focus, ended),
      // The usual dark stalk is lost against the night.
      ...numberShapes(suggested).map((number) => ({ ...number, stroke: NIGHT.ink })),
      ...rulers(chart, view),
      ...caption(table, view, focus && hasLog(focus) ? focus : undefined),
    ],
  };
}
