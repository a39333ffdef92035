import { plural, sameName, type VeteranRules } from '../../toolkit.ts';
import type { TgwKit } from '../kit.ts';
import type { TgwUnit } from '../state.ts';
import { isLost } from './aircraft.ts';
import { recordText } from './describe.ts';
import { inputFor, newAircraft, newTroops } from './muster.ts';
import { type Weapon, withNamed } from './profiles.ts';

interface Kept {
  kind: 'aircraft' | 'troops';
  /** The options that would add it again. */
  input: ReturnType<typeof inputFor>;
  /** Those of its weapons that the players made. */
  weapons: Weapon[];
}

function summaryOf(unit: TgwUnit): string {
  if (unit.kind === 'aircraft') return `${isLost(unit) ? 'shot down, with ' : ''}${recordText(unit)}`;
  return isLost(unit) ? 'destroyed' : plural(unit.models, 'model');
}

/** A pilot brings his kills to whatever he flies; troops bring their losses. */
export const veterans: VeteranRules<TgwKit, Kept> = {
  serviceOf(unit, state) {
    if (unit.kind === 'target') return undefined;
    const carried = unit.kind === 'aircraft' ? [unit.fit.gun, unit.fit.handWeapon] : [unit.weapon ?? ''];
    const weapons = state.weapons.filter((weapon) => carried.some((name) => sameName(name, weapon.name)));
    return {
      summary: summaryOf(unit),
      lost: isLost(unit),
      record: { kind: unit.kind, input: inputFor(unit), weapons },
    };
  },
  fits: ({ kind, input: { weapon, models = 0 } }, unit, spare) =>
    unit.kind === kind && (!spare || unit.kind === 'aircraft' || (unit.weapon === weapon && unit.models >= models)),
  add({ kind, input, weapons }, identity, play) {
    const { state, options } = play;
    state.weapons = withNamed(weapons, state.weapons);
    const recruit = (kind === 'aircraft' ? newAircraft : newTroops)(input, options, state);
    const unit = { ...recruit, ...identity, id: play.newUnitId() };
    state.units.push(unit);
    return unit;
  },
  apply({ input: { kills = 0, ace = false, models = Infinity } }, unit) {
    if (unit.kind === 'aircraft') Object.assign(unit, { kills, ace: unit.ace || ace });
    else unit.models = Math.min(unit.models, models);
    return summaryOf(unit);
  },
};
