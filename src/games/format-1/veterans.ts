import type { Unit } from '../../engine/contract/table.ts';
import type { Game } from '../../engine/game.ts';
import { sameName } from '../../engine/names.ts';
import type { Store } from '../../store/store.ts';
import { veteransIn } from '../campaigns/history.ts';
import { histories } from '../campaigns/records.ts';

/** A Lancaster carried its crew's name apart from its own. */
const knownAs = (unit: Unit & { track?: { crewName?: string } }): string => unit.track?.crewName ?? unit.name;

/** Format 1 knew a veteran only by its name. Its owner is whoever has held its seat and had a unit of that name. */
export async function withVeterans(store: Store, id: string, game: Game): Promise<Game> {
  if (!game.campaign || game.status === 'setup' || game.ending?.unstarted) return game;
  const history = (await store.read(histories, game.campaign.id)) ?? [];
  const own = history.findIndex((battle) => battle.game === id);
  const living = veteransIn(own < 0 ? history : history.slice(0, own), game.rules).filter(({ lost }) => !lost);
  const veterans = game.board.state.units.flatMap((unit) =>
    game.insiders
      .filter(({ role }) => role === unit.seat)
      .flatMap(({ user }) => living.filter(({ owner, name }) => owner === user && sameName(name, knownAs(unit))))
      .slice(0, 1)
      .map(({ owner, name }) => ({ owner, name, unit: unit.id })),
  );
  return { ...game, veterans };
}
