// The grid is fitted to a scan by two of its corners.
import { type Choice, hundredths, refuse, slash, tableScene } from '../../toolkit.ts';
import { fieldOf, laidMap } from '../map/ground.ts';
import type { GameMap, Margins } from '../map/state.ts';
import { button, MAP_BUTTON, move, query } from './inputs.ts';

/** Of the picture, in hundredths. */
const [LEAST_COVERED, WIDEST_MARGIN] = [5, 95];
/** In hexes or squares. */
const STEPS = { large: 1, medium: 0.25, small: 0.05 };

function fitted(map: GameMap, typed: Partial<Margins>): GameMap & Required<Pick<GameMap, 'picture'>> {
  const { key, margins: old } =
    map.picture ?? refuse(`This map has no picture. Give one to ${slash('/map new image:')}.`);
  const { left = old.left, top = old.top, right = old.right, bottom = old.bottom } = typed;
  if (Math.max(left + right, top + bottom) > 100 - LEAST_COVERED) refuse('Those margins leave no room for the grid.');
  return { ...map, picture: { key, margins: { left, top, right, bottom } } };
}

export const fit = query('map fit', {
  description: 'Fit the grid to your picture, by nudging its corners',
  answer(input, table) {
    const map = fitted(laidMap(table?.view ?? {}), input);
    const { margins } = map.picture;
    const { corner = 'north-west', step = 'medium', whole = false } = input;
    const field = fieldOf({ ...map, marks: [] });
    const first = corner === 'north-west';
    const now = { ...margins, corner, step, whole };
    const nudge = (label: string, edge: keyof Margins, sign: number): Choice[] => {
      const span = (edge === 'left' || edge === 'right' ? field.picture?.box.width : field.picture?.box.height) ?? 1;
      const to = hundredths(margins[edge] + ((first ? sign : -sign) * 100 * STEPS[step] * field.grid) / span);
      return Math.abs(to) > WIDEST_MARGIN ? [] : [button(label, 'map fit', { ...now, [edge]: to })];
    };
    const [side, end] = first ? (['left', 'top'] as const) : (['right', 'bottom'] as const);
    const other = first ? 'south-east' : 'north-west';
    return {
      headline: `Fitting the grid’s ${corner} corner, in ${step} steps`,
      reasons: [
        'Nudge the pink grid until this corner lies on the printed one, then do the other.',
        `If the middle is out when both fit, count the columns and rows again: this grid has ${map.columns} by ${map.rows}.`,
      ],
      footnote: 'A preview: nothing changes until you keep it',
      scene: tableScene(field, {
        counters: [],
        sides: [],
        focus: whole ? [] : [first ? { x: 0, y: 0 } : { x: field.width, y: field.depth }],
      }),
      choices: [
        ...nudge('Left', side, -1),
        ...nudge('Right', side, 1),
        ...nudge('Up', end, -1),
        ...nudge('Down', end, 1),
        button('Keep it', 'map keep-fit', margins, { style: 'primary' }),
        button('Other corner', 'map fit', { ...now, corner: other, whole: false }),
        button(whole ? 'Close up' : 'Whole map', 'map fit', { ...now, whole: !whole }),
        ...(['large', 'medium', 'small'] as const)
          .filter((size) => size !== step)
          .map((size) => button(`Take ${size} steps`, 'map fit', { ...now, step: size })),
      ],
    };
  },
});

export const keepFit = move('map keep-fit', {
  description: 'Keep the grid as it has been fitted',
  hidden: true,
  setUp: true,
  gather: (input, { view }) => fitted(laidMap(view), input).picture,
  changesMap: () => 'fit the grid to the picture anew',
  apply(picture, play) {
    laidMap(play.state).picture = picture;
    play.tell('everyone', { headline: 'The grid is fitted to the picture', choices: [MAP_BUTTON] });
  },
});
