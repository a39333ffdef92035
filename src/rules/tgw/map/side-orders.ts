import { type Choice, does, groundMove, MOST_IN_MENU, pointText, refuse, type SeatId } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { TgwTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { refuseLost } from '../records/aircraft.ts';
import { requireTurn } from '../records/turn.ts';
import type { Ground } from '../state.ts';
import { commandsTroops, troopsOf } from './handling.ts';
import { open, placeOf } from './layout.ts';

function whyHeld({ name, pinned, moved, fired }: Ground, options: Options): string | undefined {
  if (options['ground-war']) return undefined;
  if (pinned !== 'no') return `${does(name, 'is', 'are')} pinned, and may not move this turn.`;
  return moved || fired ? `${does(name, 'has', 'have')} already ${moved ? 'moved' : 'fired'} this turn.` : undefined;
}

export const moveTroops = groundMove(open, {
  ruleSet: 'tgw',
  name: 'move',
  kinds: ['troops'],
  allowance(unit, table) {
    refuseLost(unit);
    requireTurn(table, unit, 'move');
    if (unit.kind !== 'troops' || table.options['ground-war']) return undefined;
    const why = whyHeld(unit, table.options);
    return why ? refuse(why) : table.options['troop-move'];
  },
  place: (unit, pose) => Object.assign(unit, { pose, moved: true }),
});

/** A menu of the troops that may move. Each entry previews a unit where it stands, to be nudged from there. */
export function troopMoves(table: TgwTable, seat: SeatId): Choice[] {
  const troops = troopsOf(table, seat);
  const asks = troops.length > 0 && !commandsTroops(table, seat);
  const moves = troops
    .filter((unit) => !whyHeld(unit, table.options))
    .map((unit) => ({
      label: `Move ${unit.name}`,
      command: 'tgw move',
      input: { unit: unit.id, to: pointText(placeOf(unit)) },
    }));
  return [
    ...(asks ? [button('Ask me for their targets each turn', 'standing', { troops: 'ask', seat })] : []),
    ...moves,
  ]
    .slice(0, MOST_IN_MENU)
    .map((choice) => ({ ...choice, menu: 'Troops…' }));
}
