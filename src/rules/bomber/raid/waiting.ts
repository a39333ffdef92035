import type { Prompt } from '../../../engine/rule-set.ts';
import { isFlying, rivalsOf, type Seen } from '../aircraft.ts';
import type { BomberTable, View } from '../state.ts';

/** The aircraft whose chit is drawn, and which waits for its order. */
export const movingNow = ({ agenda: [head] }: Pick<View, 'agenda'>): string | undefined =>
  head?.step === 'orders' ? head.id : undefined;

const mustering = ({ view }: BomberTable): boolean => view.agenda[0]?.step === 'muster';

/** An order given now is for this round's move, not queued for later. */
export const isDue = (table: BomberTable, aircraft: Seen): boolean =>
  isFlying(aircraft) &&
  (movingNow(table.view) === aircraft.id || (mustering(table) && table.options['orders-at-once']));

export const mayDeploy = (table: BomberTable, fighter: Seen): boolean =>
  mustering(table) &&
  fighter.track.status === 'ready' &&
  !fighter.track.go.called &&
  rivalsOf(fighter, table.view.units).length > 0;

function decision(table: BomberTable, aircraft: Seen): Pick<Prompt, 'kind' | 'question'> | undefined {
  const { id, name, track } = aircraft;
  const [head] = table.view.agenda;
  if (mayDeploy(table, aircraft)) return { kind: 'deploy', question: `deploy ${name}, or keep it down` };
  if (isDue(table, aircraft) && !track.go.ordered) return { kind: 'fly', question: `fly ${name}` };
  if (!isFlying(aircraft)) return undefined;
  if (head?.step === 'dodge' && head.id === id && track.go.mayDodge)
    return { kind: 'dodge', question: `dodge with ${name}` };
  const overTarget = head?.step === 'release' && head.id === id && track.bombs === 'loaded';
  return overTarget ? { kind: 'bomb', question: `drop ${name}’s bombs` } : undefined;
}

/** What the first step of the agenda waits on. */
export function raidPrompts(table: BomberTable): Prompt[] {
  return table.view.units.flatMap((aircraft) => {
    const wanted = decision(table, aircraft);
    if (!wanted) return [];
    const { go } = aircraft.track;
    const id = `${table.turn}${aircraft.id}${wanted.kind}${Number(go.changed ?? 0)}${go.spotted.length}`;
    return [{ id, seat: aircraft.seat, unit: aircraft.id, ...wanted }];
  });
}
