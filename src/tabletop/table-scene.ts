import { withTag } from '../engine/tags.ts';
import { inRange, nearest, type Point, shifted } from '../geometry/points.ts';
import { boxAround, cropTo, holds, numberShapes, pixelOf, type Scene, type Shape } from '../report/scene.ts';
import { clip } from '../report/text.ts';
import type { Battlefield } from './battlefield.ts';
import { type Counter, colourOf, counterShapes, isPresent } from './counters.ts';
import { counterSize, crowdShapes } from './crowds.ts';
import { compassText, gridReference } from './grid.ts';
import { hexNames, legend, MARGIN, PAPER, rulers, signposts } from './margins.ts';
import { type Overlay, overlayShapes } from './overlays.ts';
import { objectivesOf, placesOf } from './terrain.ts';
import { groundOf, INK, PARCHMENT } from './terrain-shapes.ts';

export interface TablePicture {
  counters: readonly Counter[];
  /** The sides' names, for the key. */
  sides: readonly string[];
  overlays?: readonly Overlay[];
  /** The side that holds each objective, by its name. Its flag is in that side's colour. */
  holders?: ReadonlyMap<string, number>;
  /** The picture is cropped to these points. The whole table without them. */
  focus?: readonly Point[];
  /** Where the suggested moves end or aim, to be numbered from 1. */
  suggested?: readonly Point[];
  /** The first sentence of the alt text; the counters' places are added to it. */
  caption?: string;
}

const LONGEST_ALT = 1000;
/** More than could fit, were each as short as can be. */
const MOST_IN_ALT = Math.ceil(LONGEST_ALT / 'A at A1'.length);
/** Pixels all round that leave room for a counter that stands on the very edge. */
const RIM = 9;
const BORDER = { north: MARGIN + RIM, west: MARGIN + RIM, south: MARGIN + RIM, east: RIM };
/** In squares. */
const [NARROWEST_CROP, PART_OF_THE_FIGHT] = [5, 2];

/** `width` is a counter's, on the table. A flag that one would hide is flown beside it. */
function placeShapes(
  table: Battlefield,
  counters: readonly Counter[],
  width: number,
  holders: TablePicture['holders'],
): Shape[] {
  const flagAt = (at: Point): Point => {
    const above = nearest(at, counters);
    return above && inRange(at, above, width * 0.7) ? shifted(above, 40, width * 0.85) : at;
  };
  const flagColour = (name: string): string => (holders?.has(name) ? colourOf(holders.get(name)) : '#f2b705');
  const objectives = objectivesOf(table);
  return [
    ...table.places.map(
      ({ name, at, objective }): Shape =>
        objective
          ? {
              kind: 'silhouette',
              name: 'flag',
              ...flagAt(at),
              size: 12,
              fill: flagColour(name),
              stroke: INK,
              lineWidth: 0.5,
            }
          : { kind: 'silhouette', name: 'building', ...at, size: 6, fill: INK, opacity: 0.7 },
    ),
    ...placesOf(table).map(({ name, x, y }, index): Shape => {
      const priority = objectives.some((objective) => objective.name === name) ? 0.5 : 0;
      const clear = index < table.places.length ? 6 : 0;
      return { kind: 'label', x, y, text: name, colour: '#57503a', halo: `${PARCHMENT}cc`, clear, priority };
    }),
  ];
}

/**
 * The decision in hand: the acting unit, its nearest enemy, the suggested moves and whoever stands by those.
 * With no such decision, it is `everything`.
 */
export function actionAmong(
  table: Battlefield,
  counters: readonly Counter[],
  suggested: readonly Point[],
  everything: readonly Point[],
): Point[] {
  const present = counters.filter(isPresent);
  const acting = present.find(({ state }) => state === 'active');
  if (!acting) return [...everything, ...suggested];
  const enemy = nearest(
    acting,
    present.filter(({ side }) => side !== acting.side),
  );
  const core = [acting, ...(enemy ? [enemy] : []), ...suggested];
  return [...core, ...present.filter((one) => core.some((at) => inRange(one, at, PART_OF_THE_FIGHT * table.grid)))];
}

function altText(table: Battlefield, caption: string, counters: readonly Counter[]): string {
  const places = counters.slice(0, MOST_IN_ALT).map(({ name, tag, heading, note, harm, x, y }) => {
    const facing = heading === undefined ? '' : ` facing ${compassText(heading)}`;
    return [`${withTag(name, tag)} at ${gridReference(table, { x, y })}${facing}`, note, harm?.replaceAll('\n', ', ')]
      .filter(Boolean)
      .join(', ');
  });
  return clip(`${caption} ${places.join('; ')}`.trim(), LONGEST_ALT);
}

/** The table from above. Give it only what its viewer may see. */
export function tableScene(table: Battlefield, picture: TablePicture): Scene {
  const { counters, overlays = [], focus = [], suggested = [], caption = 'The table from above.' } = picture;
  const world = { x: 0, y: 0, width: table.width, height: table.depth };
  const view = cropTo(focus, world, 0.6 * table.grid, NARROWEST_CROP * table.grid, BORDER);
  const pixel = pixelOf(view);
  const corners = [
    { x: view.x + MARGIN * pixel, y: view.y + MARGIN * pixel },
    { x: view.x + view.width, y: view.y + view.height - MARGIN * pixel },
  ];
  const window = boxAround(corners, -3 * pixel);
  const living = counters.filter(({ state }) => state !== 'lost');
  const shown = living.filter((counter) => holds(window, counter));
  const beyond = living.filter((counter) => !holds(window, counter));
  const drawn = (overlay: Overlay): Shape[] =>
    overlayShapes(overlay, { x: view.x + view.width / 2, y: view.y + view.height / 2 });
  // A burst is only a mark on the ground, and must not hide whoever survived it.
  const isMarker = (overlay: Overlay): boolean =>
    overlay.kind === 'marker' ? overlay.silhouette !== 'burst' : overlay.kind === 'arrow';
  const ground = groundOf(table, PAPER);
  return {
    alt: altText(table, caption, [...shown.filter(({ flying }) => flying), ...shown.filter(({ flying }) => !flying)]),
    view,
    paper: PAPER,
    background: { ...ground, shapes: [...ground.shapes, ...hexNames(table, view)] },
    shapes: [
      ...placeShapes(table, shown, counterSize(shown.length) * pixel, picture.holders),
      ...overlays.filter((overlay) => !isMarker(overlay)).flatMap(drawn),
      ...counters.flatMap((counter) => (counter.state === 'lost' ? counterShapes(counter, 0, pixel) : [])),
      ...signposts(view, beyond, shown),
      ...crowdShapes(table, shown, view),
      ...overlays.filter(isMarker).flatMap(drawn),
      ...numberShapes(suggested),
      ...rulers(table, view),
      ...legend(table, view, picture.sides),
    ],
  };
}
