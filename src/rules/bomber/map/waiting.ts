import type { Choice } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { BomberTable } from '../kit.ts';
import { isFlying, rivalsOf, type Seen } from '../records/aircraft.ts';
import type { View } from '../state.ts';

/** The aircraft whose chit is drawn, and which waits for its order. */
export const movingNow = ({ agenda: [head] }: Pick<View, 'agenda'>): string | undefined =>
  head?.kind === 'orders' ? head.unit : undefined;

const mustering = ({ view }: BomberTable): boolean => view.agenda[0]?.kind === 'muster';

/** An order given now is for this round's move, not queued for later. */
export const isDue = (table: BomberTable, aircraft: Seen): boolean =>
  isFlying(aircraft) &&
  (movingNow(table.view) === aircraft.id || (mustering(table) && table.options['orders-at-once']));

/** Ends the order that keeps a JU88 on the ground. */
export const sendUp = ({ id, name }: Seen): Choice =>
  button(`Ask me about ${name} again`, 'standing', { aircraft: id, grounded: false });

/** A JU88 that has yet to be asked in this round, and has something to hunt. */
export const isOnCall = (units: readonly Seen[], fighter: Seen): boolean =>
  fighter.track.status === 'ready' &&
  !fighter.track.go.called &&
  !fighter.track.go.keptDown &&
  rivalsOf(fighter, units).length > 0;

export const mayDeploy = (table: BomberTable, fighter: Seen): boolean =>
  mustering(table) && isOnCall(table.view.units, fighter);
