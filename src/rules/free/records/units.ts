import { type Play, shortHash, UNIT_ID_MARK, type Unit } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { Placing } from '../map/state.ts';
import type { FreeUnit, RecordCard } from '../state.ts';

/** Buttons and exports carry ids, and a serial number would tell how many hidden units came before. */
function idFor({ state }: Play<FreeKit>, { name, seat }: Pick<Unit, 'name' | 'seat'>): string {
  for (let tries = 0; ; tries++) {
    const id = UNIT_ID_MARK + shortHash(JSON.stringify([seat, name, tries])).slice(0, 8);
    if (!state.units.some((unit) => unit.id === id) && !state.contacts?.some(({ unit }) => unit === id)) return id;
  }
}

export function addUnit(
  play: Play<FreeKit>,
  identity: Pick<Unit, 'name' | 'seat'>,
  card: RecordCard & Placing & Pick<Unit, 'hidden'>,
): FreeUnit {
  const { name, seat } = identity;
  // Objects that begin with a spread each get a layout of their own, which makes every view of them slow.
  const unit: FreeUnit = { name, seat, ...structuredClone(card), id: idFor(play, identity), kind: 'unit' };
  play.state.units.push(unit);
  return unit;
}
