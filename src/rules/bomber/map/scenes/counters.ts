import type { Box, Shape, Spot } from '../../../toolkit.ts';
import { degreesOf, fanOut, hexCentre, pixelOf, tagsOf } from '../../../toolkit.ts';
import type { BomberTable } from '../../kit.ts';
import { isFlying, type Seen } from '../../records/aircraft.ts';
import { NIGHT } from './ground.ts';
import { shown } from './margins.ts';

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
export const colourOf = ({ seat }: Seen): string => SEAT_COLOURS.get(seat) ?? '#c4ccd6';

/** The aircraft in view, each with its tag, speed and height. Those that would overlap are fanned out. */
export function counters(
  { view: { units } }: BomberTable,
  view: Box,
  moving: Seen | undefined,
  ended: boolean,
): Shape[] {
  const pixel = pixelOf(view);
  const size = Math.min(22, Math.max(13, 1.15 / pixel));
  const tags = tagsOf(units);
  const inView = units.flatMap((aircraft) => {
    const { at } = aircraft.track;
    return at && shown(view, at) ? [{ aircraft, ...hexCentre(at), heading: degreesOf(at.heading) }] : [];
  });
  const wrecks = inView.filter(({ aircraft }) => aircraft.track.status === 'lost');
  const present = inView.filter(({ aircraft }) => isFlying(aircraft) || (ended && aircraft.track.status === 'home'));
  const places = fanOut(present, 0.9 * size * pixel);

  const counter = ({ aircraft, heading, ...centre }: (typeof present)[number], spot: Spot = centre): Shape[] => {
    const { id, kind, track } = aircraft;
    const [colour, bomber] = [colourOf(aircraft), kind === 'lancaster'];
    const figures = track.status === 'home' ? 'home' : `${track.speed}/${track.height}`;
    const ring: Shape = { kind: 'circle', ...spot, radius: 0.7 * size * pixel, stroke: NIGHT.ink };
    return [
      ...(aircraft === moving ? [ring] : []),
      { kind: 'line', points: [centre, spot], stroke: colour },
      { kind: 'circle', ...centre, radius: 1.3 * pixel, fill: colour },
      {
        kind: 'silhouette',
        name: bomber ? 'bomber' : 'twin-fighter',
        ...spot,
        size: size * (bomber ? 1 : 0.85),
        heading,
        fill: colour,
        stroke: NIGHT.paper,
        lineWidth: 0.7,
      },
      {
        kind: 'label',
        ...spot,
        text: `${tags.get(id)} ${figures}`,
        colour: bomber ? NIGHT.paper : colour,
        fill: bomber ? colour : NIGHT.paper,
        stroke: colour,
        clear: size * 0.6,
        priority: aircraft === moving ? 3 : 2,
      },
    ];
  };
  return [
    ...wrecks.map(
      ({ aircraft, x, y }): Shape => ({
        kind: 'silhouette',
        name: 'wreck',
        x,
        y,
        size: 9,
        fill: colourOf(aircraft),
        opacity: 0.6,
      }),
    ),
    ...present.flatMap((each, index) => counter(each, places[index])),
  ];
}

export function wake(aircraft: Seen): Shape[] {
  const { trail } = aircraft.track;
  if (!isFlying(aircraft) || trail.length < 2) return [];
  const dash = aircraft.kind === 'ju88' ? [2, 3] : undefined;
  return [
    {
      kind: 'line',
      points: trail.map(hexCentre),
      smooth: true,
      stroke: colourOf(aircraft),
      lineWidth: 1.1,
      opacity: 0.55,
      dash,
    },
  ];
}
