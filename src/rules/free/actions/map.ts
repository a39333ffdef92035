import {
  checkedName,
  findNamed,
  ONLOOKER,
  onTable,
  optionName,
  type Play,
  type Point,
  pointOf,
  quoted,
  readPoint,
  refuse,
  refuseUnused,
  sameName,
  slash,
  someNames,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { fieldOf, laidMap, scaleText, stepsText, whereText } from '../map/ground.ts';
import { readMap } from '../map/layout.ts';
import { findSpot, placeNames, snapped } from '../map/locating.ts';
import { mapScene, sceneAround } from '../map/scene.ts';
import { lookAround } from '../map/sighting.ts';
import { type GameMap, MOST_MARKS } from '../map/state.ts';
import { button, move } from './inputs.ts';

function sightingText(map: GameMap): string {
  if (!map.sighting) return 'Hidden units are seen only when they are shown';
  const { range, identify } = map.sighting;
  const closer = identify < range ? `, and identified within ${stepsText(map, identify)}` : '';
  return `Hidden units are sighted within ${stepsText(map, range)}${closer}`;
}

/** Whatever stood on the old map, or waited for one, takes the spot of the same name on the new. */
function replaceMap(play: Play<FreeKit>, map: GameMap): void {
  const { state } = play;
  const [old, field] = [state.map, fieldOf(map)];
  const nameOf = (at?: Point): string | undefined => old && at && whereText(old, at);
  const spotCalled = (name?: string): Point | undefined => {
    const point = name === undefined ? undefined : readPoint(field, name);
    return point && onTable(field, point) ? snapped(map, point) : undefined;
  };
  const marks = (old?.marks ?? []).flatMap((mark) => {
    const at = spotCalled(nameOf(mark.at));
    return at ? { ...mark, at } : [];
  });
  state.map = { ...map, marks, sighting: map.sighting ?? old?.sighting };
  for (const contact of state.contacts ?? []) contact.at = spotCalled(nameOf(contact.at));
  for (const unit of state.units) {
    const name = nameOf(unit.at) ?? unit.start;
    const at = spotCalled(name);
    Object.assign(unit, { at, start: at ? undefined : name, trail: undefined, plot: undefined });
  }
  for (const seat of play.seats) {
    const astray = state.units
      .filter((unit) => unit.seat === seat && unit.start)
      .map(({ name, start }) => `${name} (${start})`);
    const next = `Place them with ${slash('/unit move')}.`;
    if (astray.length > 0)
      play.tell([seat], { headline: `Not on the new map: ${someNames(astray, 'and')}`, next }, 'unannounced');
  }
}

export const create = move('map new', {
  description: 'Lay out a map, blank or on your picture. A new one keeps the units’ places',
  setUp: true,
  gather: (input) => readMap(input),
  changesMap: (map, { view, hasUmpire }) =>
    view.map || hasUmpire || map.sighting
      ? `lay out a new map of ${map.columns} by ${map.rows}${map.sighting ? `, with sighting within ${stepsText(map, map.sighting.range)}` : ''}`
      : undefined,
  apply(read, play) {
    replaceMap(play, structuredClone(read));
    const map = laidMap(play.state);
    play.tell('everyone', {
      headline: `A new map: ${map.columns} by ${map.rows} ${map.grid === 'none' ? 'inches' : map.grid}`,
      reasons: [...(map.scale ? [scaleText(map)] : []), sightingText(map)],
      next: `${slash('/unit add at:')} and ${slash('/unit move')} put units on it.`,
      scene: mapScene(play.seenBy(ONLOOKER), []),
      choices: map.picture ? [button('Fit the grid', 'map fit', {})] : [],
    });
    lookAround(play);
  },
});

export const sighting = move('map sighting', {
  description: 'Set how near a hidden unit must be to be seen',
  setUp: true,
  gather({ range, identify }, { view }) {
    if (range === undefined) refuseUnused({ identify }, ['identify'], `needs a ${optionName('range')}`);
    else if ((identify ?? 0) > range) refuse('A unit cannot be identified from further off than it is sighted.');
    return { ...laidMap(view), sighting: range === undefined ? undefined : { range, identify: identify ?? range } };
  },
  changesMap: (map) => `change the sighting: ${sightingText(map).toLowerCase()}`,
  apply(map, play) {
    laidMap(play.state).sighting = map.sighting;
    play.tell('everyone', { headline: sightingText(map) });
    lookAround(play);
  },
});

/** With no `mark`, the one of that name is taken off. */
export function putMark(map: GameMap, name: string, mark: GameMap['marks'][number] | undefined): void {
  map.marks = [...map.marks.filter((each) => !sameName(each.name, name)), ...(mark ? [mark] : [])];
}

export const mark = move('map mark', {
  description: 'Name a place, or put down, move or remove a marker, for all to see',
  setUp: true,
  discreet: true,
  suggest: {
    name: (table) => table?.view.map?.marks.map(({ name }) => name) ?? [],
    at: (table) => (table ? placeNames(table.view) : []),
  },
  gather(input, { view }) {
    const { marks } = laidMap(view);
    if (input.remove) return { name: findNamed(marks, input.name, 'place or marker').name };
    const name = checkedName(input.name, 'place');
    const old = marks.find((each) => sameName(each.name, name));
    if (!old && marks.length >= MOST_MARKS) refuse(`A map can hold at most ${MOST_MARKS} places and markers.`);
    if (readPoint(fieldOf(laidMap(view)), name))
      refuse(`${quoted(name)} would be taken for a spot on the grid. Choose another name.`);
    const at = findSpot(view, input.at ?? refuse(`Say where with ${optionName('at')}.`));
    return { name, mark: { name, at: pointOf(at), symbol: input.symbol ?? old?.symbol } };
  },
  apply({ name, mark }, play) {
    const map = laidMap(play.state);
    putMark(map, name, mark);
    play.tell('everyone', {
      headline: mark ? `${name} is at ${whereText(map, mark.at)}` : `${name} is taken off the map`,
      scene: mark && sceneAround(play.seenBy(ONLOOKER), [mark.at]),
    });
  },
});
