import { type Play, shortHash, UNIT_ID_MARK, type Unit } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { Placing } from '../map/state.ts';
import type { FreeUnit, RecordCard } from '../state.ts';

/** Buttons and exports carry ids, and a serial number would tell how many hidden units came before. */
function idFor({ state }: Play<FreeKit>, { name, seat }: Pick<Unit, 'name' | 'seat'>): string {
  const taken = new Set([...state.units.map(({ id }) => id), ...(state.contacts ?? []).map(({ unit }) => unit)]);
  for (let tries = 0; ; tries++) {
    const id = UNIT_ID_MARK + shortHash(JSON.stringify([seat, name, tries])).slice(0, 8);
    if (!taken.has(id)) return id;
  }
}

export function addUnit(
  play: Play<FreeKit>,
  identity: Pick<Unit, 'name' | 'seat'>,
  card: RecordCard & Placing & Pick<Unit, 'hidden'>,
): FreeUnit {
  const unit: FreeUnit = { ...identity, ...structuredClone(card), id: idFor(play, identity), kind: 'unit' };
  play.state.units.push(unit);
  return unit;
}
