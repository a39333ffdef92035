import {
  type Choice,
  chanceThat,
  columnOf,
  type Hex,
  hexDistance,
  hexName,
  MOST_IN_MENU,
  percent,
  perform,
  plural,
  sameHex,
} from '../../toolkit.ts';
import { deploy, deployable } from '../actions/deploying.ts';
import { button, move } from '../actions/inputs.ts';
import type { BomberTable } from '../kit.ts';
import { rivalsOf, type Seen } from '../records/aircraft.ts';
import { deploy as deployment } from '../resolvers/flying.ts';
import { enemyEdge, headingsInward } from './chart.ts';
import { entryFor } from './entry.ts';
import type { Position } from './paths.ts';
import { mapScene } from './scenes/map.ts';
import { chartFor, cheapest, occupied, placeOf } from './sky.ts';

/** The hexes where a JU88 may come on, clockwise from the north-west. */
function openEdge(table: BomberTable): Hex[] {
  const chart = chartFor(table);
  const round = (hex: Hex): number =>
    hex.r === chart.rows - 1 ? 2 * chart.columns + hex.r - columnOf(hex) : columnOf(hex) + hex.r;
  return enemyEdge(chart)
    .filter((hex) => !occupied(table, hex) && headingsInward(chart, hex).length > 0)
    .sort((one, other) => round(one) - round(other));
}

function wayTo(from: Hex, to: Hex): string {
  if (from.r !== to.r) return to.r < from.r ? '↑' : '↓';
  return to.q < from.q ? '←' : '→';
}

function otherEntries(table: BomberTable, { id }: Seen, entry: Position): Choice[] {
  const chart = chartFor(table);
  const edge = openEdge(table);
  const here = edge.findIndex((hex) => sameHex(hex, entry));
  const input = { aircraft: id, at: hexName(entry) };
  const steps = [edge[here - 1], edge[here + 1]].flatMap((hex) => {
    if (!hex) return [];
    const heading = headingsInward(chart, hex).find((inward) => inward === entry.heading);
    return button(`${wayTo(entry, hex)} ${hexName(hex)}`, 'scramble', { ...input, at: hexName(hex), heading });
  });
  const turns = headingsInward(chart, entry)
    .filter((heading) => heading !== entry.heading)
    .map((heading) => button(`Face ${heading}`, 'scramble', { ...input, heading }));
  const leaps = edge
    .filter((_, index) => index % Math.ceil(edge.length / MOST_IN_MENU) === 0 && index !== here)
    .map((hex) => {
      const side = hex.r === 0 ? 'North' : hex.r === chart.rows - 1 ? 'South' : 'East';
      const at = hexName(hex);
      return button(`${side} edge, ${at}`, 'scramble', { ...input, at }, { menu: 'Another part of the edge…' });
    });
  return [...steps, ...turns, button('Type a hex…', 'scramble', input, { form: ['at'] }), ...leaps];
}

/** `deploy`, with a preview. */
export const scramble = move('scramble', {
  description: 'Choose where a JU88 comes on',
  hidden: true,
  only: 'map',
  gather(input, table) {
    const aircraft = deployable(table, input.aircraft);
    return { aircraft, entry: entryFor(table, aircraft, input.at, input.heading) };
  },
  preview({ aircraft, entry }, table) {
    const gap = (other: Seen): number => hexDistance(entry, placeOf(other));
    const rival = cheapest(rivalsOf(aircraft, table.view.units), gap);
    const placed = { ...aircraft, track: { ...aircraft.track, at: entry } };
    return {
      headline: `${aircraft.name} comes on at ${hexName(entry)}, heading ${entry.heading}`,
      reasons: [
        `${percent(chanceThat((dice) => deployment(dice).deployed))} that it takes off, with one try a round. Dice then give its speed and height`,
        ...(rival ? [`${rival.name} is ${plural(gap(rival), 'hex', 'hexes')} away`] : []),
      ],
      scene: mapScene(table, true, [], { aircraft: placed, course: { path: '', plotted: '', end: entry } }),
      choices: otherEntries(table, aircraft, entry),
    };
  },
  apply: (held, play) => void perform(play, deploy, held),
});
