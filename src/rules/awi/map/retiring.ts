import {
  agreeing,
  bearing,
  does,
  gridReference,
  onTable,
  type Report,
  shifted,
  spansIn,
  tenths,
} from '../../toolkit.ts';
import type { AwiPlay } from '../kit.ts';
import { settle } from '../records/deeds.ts';
import { destroy, disrupt, livingTroops } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import {
  at,
  type Battle,
  battleOf,
  CONTACT,
  friendsOf,
  nearestEnemy,
  paceOf,
  place,
  type Stride,
  stride,
} from './ground.ts';

export function blocked({ options }: Pick<Battle, 'options'>, unit: Troops): Report {
  const points = options['blocked-dp'];
  const headline = `${does(unit.name, 'has', 'have')} no room to retire, and ${agreeing(unit.name, 'takes')} ${points} DP instead`;
  return { headline, reasons: [disrupt(unit, points)], tone: 'bad' };
}

export function offTable({ state }: Pick<Battle, 'state'>, unit: Troops): Report {
  destroy(state, unit);
  return {
    headline: `${does(unit.name, 'retires')} off the table and ${agreeing(unit.name, 'is', 'are')} lost`,
    tone: 'bad',
  };
}

/** One move straight back from an enemy, if there is room for it. */
export function wayBack(
  battle: Battle,
  unit: Troops,
  enemy: Troops | undefined,
): (Stride & { facing: number }) | undefined {
  const from = at(unit);
  const facing = enemy ? bearing(from, at(enemy)) : from.heading;
  const back = stride(battle, unit, shifted(from, facing + 180, paceOf(battle, unit)));
  return back.stoppedBy || back.inches === 0 ? undefined : { ...back, facing };
}

function fallBack(battle: Battle, unit: Troops, enemy: Troops | undefined): Report {
  const from = at(unit);
  const back = wayBack(battle, unit, enemy);
  if (!back) return blocked(battle, unit);
  if (!onTable(battle.field, back.end)) return offTable(battle, unit);

  const crossed = friendsOf(battle, unit).filter(
    (friend) => spansIn({ at: at(friend), radius: CONTACT / 2 }, from, back.end).length > 0,
  );
  for (const friend of crossed) friend.disordered = true;
  return {
    headline: `${does(unit.name, 'falls')} back ${tenths(back.inches)}″ to ${gridReference(battle.field, back.end)}`,
    reasons: [
      ...place(battle, unit, back, back.facing),
      ...crossed.map(({ name }) => `It disorders ${name} on the way`),
    ],
    tone: 'bad',
  };
}

/** A unit that might have held does retire, which limits its leader’s action. */
export function giveWay(unit: Troops): void {
  if (unit.allowance?.leader) unit.allowance.leader = 'recover';
  unit.mayHold = undefined;
}

export function endRetirement(unit: Troops): void {
  Object.assign(unit, { retiring: false, mayHold: undefined });
  settle(unit);
}

export function findGone(play: AwiPlay, charger: Troops): void {
  Object.assign(charger, { charged: false, contact: undefined });
  const headline = `${does(charger.name, 'finds')} ${agreeing(charger.name, 'its', 'their')} enemy gone`;
  play.tell('everyone', { headline }, 'routine');
}

/** A unit that has fallen back leaves its other chargers with no melee. */
export function breakContact(play: AwiPlay, { id }: Troops): void {
  for (const unit of livingTroops(play.state)) if (unit.contact?.target === id) findGone(play, unit);
}

/** The bot moves the unit on its own table; on theirs, the players do, and say how it went. */
export function retire(play: AwiPlay, unit: Troops, from?: Troops): void {
  if (!play.scenario) {
    unit.retiring = true;
    return;
  }
  const battle = battleOf(play);
  play.tell('everyone', fallBack(battle, unit, from ?? nearestEnemy(battle, unit)));
}
