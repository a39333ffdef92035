import type { Box, Hex, Scene, Shape } from '../../../toolkit.ts';
import {
  boxAround,
  cropTo,
  degreesOf,
  HEX_RADIUS,
  hexCentre,
  hexDistance,
  hexName,
  sameHex,
} from '../../../toolkit.ts';
import type { BombRun } from '../bomb-aiming.ts';
import type { Chart } from '../chart.ts';
import { groundShapes, hexOutline, NIGHT, worldOf } from './ground.ts';
import { landmarks } from './map.ts';
import { BORDER, footer, rulers } from './margins.ts';

function bursts(aim: Hex, sticks: readonly Hex[]): Shape[] {
  const marks = sticks.flatMap((stick, index): Shape[] => {
    const { x, y } = hexCentre(stick);
    // Sticks that share a hex stand round its centre.
    const angle = 0.9 + (2 * Math.PI * sticks.slice(0, index).filter((other) => sameHex(other, stick)).length) / 5.5;
    const spot = { x: x + 0.28 * Math.sin(angle), y: y - 0.28 * Math.cos(angle) };
    return [
      { kind: 'glow', ...spot, radius: 0.7, colour: '#ff7a1f', opacity: 0.6 },
      { kind: 'silhouette', name: 'burst', ...spot, size: 12, fill: '#ffe27a', stroke: '#7a2a00' },
    ];
  });
  return [
    { kind: 'polygon', points: hexOutline(aim), stroke: NIGHT.ink, lineWidth: 2 },
    ...marks,
    {
      kind: 'label',
      ...hexCentre(aim),
      text: 'aim',
      colour: NIGHT.ink,
      halo: NIGHT.paper,
      size: 10,
      clear: 15,
      priority: 1,
    },
  ];
}

function approach({ from, launch, aim }: BombRun): Shape[] {
  return [
    { kind: 'line', points: [hexCentre(launch), hexCentre(aim)], stroke: NIGHT.ink, dash: [3, 3], opacity: 0.7 },
    { kind: 'circle', ...hexCentre(launch), radius: 0.16, fill: NIGHT.amber },
    {
      kind: 'silhouette',
      name: 'bomber',
      ...hexCentre(from),
      size: 22,
      heading: degreesOf(from.heading),
      fill: NIGHT.ink,
      stroke: NIGHT.paper,
    },
    {
      kind: 'label',
      ...hexCentre(launch),
      text: 'launch point',
      colour: NIGHT.amber,
      halo: NIGHT.paper,
      clear: 12,
    },
  ];
}

/** Where the sticks fell: on the map, or on a bare grid whose rows run the way that the aircraft flies. */
export function fallScene(aim: Hex, sticks: readonly Hex[], over?: { chart: Chart; run: BombRun }): Scene {
  const spots = [aim, ...sticks].map(hexCentre);
  if (over) {
    const { chart, run } = over;
    const fallen = sticks.map(hexName).join(', ');
    const view = cropTo([...spots, hexCentre(run.from), hexCentre(run.launch)], worldOf(chart), 1.5, 9, BORDER);
    return {
      alt: `Seven sticks aimed at ${hexName(aim)}${fallen && ` fall on ${fallen}`}.`,
      view,
      paper: NIGHT.paper,
      background: groundShapes(chart),
      shapes: [
        ...landmarks(chart, view),
        ...approach(run),
        ...bursts(aim, sticks),
        ...rulers(chart, view),
        ...footer(
          view,
          fallen ? [`Aimed at ${hexName(aim)}. The sticks fall on`, fallen] : [`Aiming at ${hexName(aim)}`, ''],
        ),
      ],
    };
  }
  const reach = Math.max(2, ...sticks.map((stick) => hexDistance(aim, stick))) + 1;
  const box = boxAround([hexCentre(aim)], reach);
  const view: Box = { ...box, x: box.x - reach / 3, width: box.width + (2 * reach) / 3 };
  const placed = sticks.map((stick) => {
    const { x, y } = hexCentre(stick);
    const clock = Math.round(((Math.atan2(y, x) / Math.PI) * 6 + 12) % 12) || 12;
    return sameHex(stick, aim) ? 'on the aim' : `${hexDistance(aim, stick)} out at ${clock} o’clock`;
  });
  return {
    alt: `The sticks fall ${placed.join(', ')}, with the nose at 12.`,
    view,
    width: 800,
    paper: '#17231f',
    shapes: [
      { kind: 'hexes', ...view, origin: hexCentre(aim), radius: HEX_RADIUS, top: 'pointed', stroke: '#a9c4ee55' },
      { kind: 'silhouette', name: 'bomber', x: view.x + reach / 3, y: 0, size: 30, heading: 90, fill: NIGHT.muted },
      { kind: 'text', x: view.x + reach / 3, y: reach / 4, text: 'line of flight', colour: NIGHT.muted },
      ...bursts(aim, sticks),
    ],
  };
}
