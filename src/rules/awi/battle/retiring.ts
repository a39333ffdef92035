import { spansIn } from '../../../geometry/areas.ts';
import { bearing, shifted, tenths } from '../../../geometry/points.ts';
import type { Report } from '../../../report/report.ts';
import { gridReference, onTable } from '../../../tabletop/grid.ts';
import type { AwiPlay, Troops } from '../state.ts';
import { destroy, disrupt } from '../troops.ts';
import { at, CONTACT, friendsOf, type Ground, groundOf, nearestEnemy, paceOf, place, stride } from './ground.ts';

export function blocked({ options }: Pick<Ground, 'options'>, unit: Troops): Report {
  const points = options['blocked-dp'];
  const headline = `${unit.name} has no room to retire, and takes ${points} DP instead`;
  return { headline, reasons: [disrupt(unit, points)], tone: 'bad' };
}

export function offTable({ state }: Pick<Ground, 'state'>, unit: Troops): Report {
  destroy(state, unit);
  return { headline: `${unit.name} retires off the table and is lost`, tone: 'bad' };
}

function fallBack(ground: Ground, unit: Troops, enemy: Troops | undefined): Report {
  const from = at(unit);
  const facing = enemy ? bearing(from, at(enemy)) : from.heading;
  const back = stride(ground, unit, shifted(from, facing + 180, paceOf(ground, unit)));
  if (back.stoppedBy || back.inches === 0) return blocked(ground, unit);
  if (!onTable(ground.field, back.end)) return offTable(ground, unit);

  const crossed = friendsOf(ground, unit).filter(
    (friend) => spansIn({ at: at(friend), radius: CONTACT / 2 }, from, back.end).length > 0,
  );
  for (const friend of crossed) friend.disordered = true;
  return {
    headline: `${unit.name} falls back ${tenths(back.inches)}″ to ${gridReference(ground.field, back.end)}`,
    reasons: [...place(ground, unit, back, facing), ...crossed.map(({ name }) => `It disorders ${name} on the way`)],
    tone: 'bad',
  };
}

/** The bot moves the unit on its own table; on theirs, the players do, and say if anything was in the way. */
export function retire(play: AwiPlay, unit: Troops, from?: Troops): void {
  if (!play.scenario) {
    unit.retiring = true;
    return;
  }
  const ground = groundOf(play);
  play.tell('everyone', fallBack(ground, unit, from ?? nearestEnemy(ground, unit)));
}
