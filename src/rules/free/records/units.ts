import type { Audience, Play, Unit } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { FreeUnit, RecordCard } from '../state.ts';

export function addUnit(play: Play<FreeKit>, identity: Pick<Unit, 'name' | 'seat'>, card: RecordCard): FreeUnit {
  const unit: FreeUnit = { ...identity, ...structuredClone(card), id: play.newUnitId(), kind: 'unit' };
  play.state.units.push(unit);
  return unit;
}

/** Who is told of what is not secret on a unit's card. */
export const audienceOf = (_unit: FreeUnit): Audience => 'everyone';
