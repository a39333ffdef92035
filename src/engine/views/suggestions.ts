import type { Choice, Report } from '../../report/report.ts';
import type { Viewer } from '../facts.ts';
import { type Loaded, tableOf } from '../loaded.ts';
import { withTags } from '../tags.ts';

/** More would hide the units. */
const MOST_NUMBERED = 6;

/** A game that ended before it started was never deployed. */
export const isDeployed = ({ game, scenario }: Loaded): boolean =>
  scenario !== undefined && game.status !== 'setup' && game.board.state.units.length > 0;

/**
 * A viewer's map with the choices to show beneath it. Those that have a spot are numbered on both,
 * so the map goes only where the choices go.
 */
export function mapWithChoices(
  loaded: Loaded,
  viewer: Viewer,
  offered: readonly Choice[],
): { scene: Report['scene']; choices: Choice[] } {
  const table = isDeployed(loaded) ? tableOf(loaded, viewer) : undefined;
  const tagged = table ? withTags(offered, table.view.units) : offered;
  // Two choices that give the same order are shown as one button.
  const orders = tagged.map(({ command, input }) => JSON.stringify([command, input]));
  const distinct = tagged.filter((_, index) => orders.indexOf(orders[index] ?? '') === index);
  const numbered = table ? distinct.filter(({ spot }) => spot).slice(0, MOST_NUMBERED) : [];
  const spots = numbered.flatMap(({ spot }) => spot ?? []);
  return {
    scene: table && loaded.rules.map?.scene(table, false, spots),
    choices: tagged.map((choice) => {
      if (!choice.spot) return choice;
      const { spot: _, ...button } = choice;
      const number = numbered.indexOf(choice) + 1;
      return number > 0 ? { ...button, label: `${number} · ${button.label}` } : button;
    }),
  };
}
