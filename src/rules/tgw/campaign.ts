import { readRecord } from '../../engine/inputs.ts';
import { sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { plural } from '../../report/text.ts';
import { isLost } from './aircraft.ts';
import { recordText } from './describe.ts';
import type { TgwPlay } from './kit.ts';
import { AIRCRAFT_FIELDS, inputFor, newAircraft, newTroops, TROOPS_FIELDS } from './muster.ts';
import { type Weapon, withNamed } from './profiles.ts';
import type { State, TgwUnit } from './state.ts';

function summaryOf(unit: TgwUnit): string {
  if (unit.kind === 'aircraft') return `${isLost(unit) ? 'shot down, with ' : ''}${recordText(unit)}`;
  return isLost(unit) ? 'destroyed' : plural(unit.models, 'model');
}

export function survivors({ units, weapons }: State): Veteran[] {
  return units
    .filter(({ kind }) => kind !== 'target')
    .map((unit) => {
      const carried = unit.kind === 'aircraft' ? [unit.fit.gun, unit.fit.handWeapon] : [unit.weapon ?? ''];
      const ownWeapons = weapons.filter((weapon) => carried.some((name) => sameName(name, weapon.name)));
      const record = { ...inputFor(unit), kind: unit.kind, ownWeapons: JSON.stringify(ownWeapons) };
      return { seat: unit.seat, name: unit.name, summary: summaryOf(unit), lost: isLost(unit), record };
    });
}

function rejoin(play: TgwPlay, { seat, name, record }: Veteran): TgwUnit {
  const { state, options } = play;
  state.weapons = withNamed(JSON.parse(String(record.ownWeapons)) as Weapon[], state.weapons);
  const recruit =
    record.kind === 'aircraft'
      ? newAircraft(readRecord(AIRCRAFT_FIELDS, record), options, state)
      : newTroops(readRecord(TROOPS_FIELDS, record), options, state);
  const unit = { ...recruit, id: play.newUnitId(), name, seat };
  state.units.push(unit);
  return unit;
}

/** A pilot brings his name and his kills to whatever he flies; troops bring their losses. */
function takeOver(unit: TgwUnit, { name, record }: Veteran): void {
  unit.name = name;
  if (unit.kind !== 'aircraft') unit.models = Math.min(unit.models, Number(record.models));
  else Object.assign(unit, { kills: Number(record.kills), ace: unit.ace || record.ace === true });
}

/**
 * A veteran takes over his side's unit of the same name. Failing that, he is added on the players' own table, and on
 * the bot's table a pilot takes an aircraft that no other veteran flies.
 */
export function enlist(play: TgwPlay, veterans: readonly Veteran[]): void {
  const { units } = play.state;
  const living = veterans.filter(({ lost }) => !lost);
  const namesake = ({ name }: Veteran): TgwUnit | undefined => units.find((unit) => sameName(unit.name, name));
  const claimed = new Set(living.map(namesake));
  const postFor = (veteran: Veteran): TgwUnit | undefined => {
    const suits = ({ seat, kind }: TgwUnit): boolean => seat === veteran.seat && kind === veteran.record.kind;
    const same = namesake(veteran);
    if (same) return suits(same) ? same : undefined;
    if (!play.scenario) return units.length < MOST_UNITS ? rejoin(play, veteran) : undefined;
    return units.find((unit) => unit.kind === 'aircraft' && suits(unit) && !claimed.has(unit));
  };
  const reasons = living.flatMap((veteran) => {
    const unit = postFor(veteran);
    if (!unit) return [];
    claimed.add(unit);
    takeOver(unit, veteran);
    return [`${unit.name} (${unit.seat}): ${summaryOf(unit)}`];
  });
  if (reasons.length > 0) play.tell('everyone', { headline: 'Veterans report for duty', reasons });
}
