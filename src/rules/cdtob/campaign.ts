import { sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { describeAircraft, describeStand } from './describe.ts';
import { newStand } from './stands.ts';
import type { Aircraft, Playing, Stand, State } from './state.ts';

/** A unit with nothing left on it of the battle that it fought. */
const rested = (unit: Aircraft | Stand): Aircraft | Stand =>
  unit.kind === 'aircraft' ? { ...unit, sortie: null } : newStand({ ...unit, cover: 'open', ground: 'open' });

export function survivors(state: State): Veteran[] {
  return state.units.map((unit) => {
    const lost = unit.kind === 'aircraft' ? unit.lost : unit.fate === 'eliminated';
    const kept = rested(unit);
    const summary = kept.kind === 'aircraft' ? describeAircraft(kept) : lost ? 'eliminated' : describeStand(kept, 1);
    return { seat: unit.seat, name: unit.name, summary, lost, record: { unit: JSON.stringify(kept) } };
  });
}

/** A scenario fixes its own forces, so there a veteran only takes the place of its namesake's crew. */
export function enlist(play: Playing, veterans: readonly Veteran[]): void {
  const { units } = play.state;
  for (const { seat, name, record } of veterans.filter(({ lost }) => !lost)) {
    const veteran: Aircraft | Stand = JSON.parse(String(record.unit));
    const namesake = units.find((unit) => sameName(unit.name, name));
    if (!namesake && !play.scenario && units.length < MOST_UNITS)
      units.push({ ...veteran, id: play.newUnitId(), seat, name });
    if (namesake?.seat !== seat) continue;
    if (namesake.kind === 'aircraft' && veteran.kind === 'aircraft')
      Object.assign(namesake, { pilot: veteran.pilot, kills: veteran.kills });
    if (namesake.kind === 'stand' && veteran.kind === 'stand')
      Object.assign(namesake, { quality: veteran.quality, morale: veteran.morale });
  }
}
