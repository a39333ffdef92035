import { does, held, needed, refuse, slash } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { onTheGround, refuseLost } from '../records/aircraft.ts';
import { findWeapon } from '../records/profiles.ts';
import { requireTurn } from '../records/turn.ts';
import { aimFromGround } from '../resolvers/gunnery.ts';
import type { Ground, TgwUnit } from '../state.ts';
import { batteryOf } from './attacker.ts';
import { END_TURN } from './buttons.ts';
import type { LineOfFire, Shot, ShotSetting, TargetInput } from './shots.ts';
import { allowed, firerAt, NEEDS_TARGET_SPEED, namedTarget, quarryFrom, requireDescribed, sight } from './shots.ts';

type GroundInput = TargetInput & { unit?: string; weapon?: string; shots?: number; skill?: number };

function requireReady(table: TgwTable, troops: Ground): void {
  refuseLost(troops);
  requireTurn(table, troops, 'shoot');
  if (troops.pinned !== 'no')
    refuse(`${does(troops.name, 'is', 'are')} pinned, and may not fire before sitting out a turn.`);
  if (troops.fired)
    refuse(`${does(troops.name, 'has', 'have')} already fired this turn.`, table.scenario ? [] : [END_TURN]);
}

function lineFromGround(input: GroundInput, setting: ShotSetting, troops?: Ground, target?: TgwUnit): LineOfFire {
  if (target && target.kind !== 'aircraft')
    refuse(
      `${target.name} is not an aircraft. Settle the ground war by your own rules, and enter it with ${slash('/tgw losses')}.`,
    );
  const aloft = !target || !onTheGround(target);
  if (aloft && !target && input['target-speed'] === undefined) refuse(NEEDS_TARGET_SPEED);
  const sighting = sight(input, aloft, troops, target);
  needed(sighting.range, 'range');
  return { sighting, quarry: quarryFrom(input, target, aloft, setting) };
}

/** Fire from troops that the game does not track, as in a quick roll. */
export function describedShotFromGround(input: GroundInput, setting: ShotSetting, target?: TgwUnit): Shot {
  const { options, view } = setting;
  const { sighting, quarry } = lineFromGround(input, setting, undefined, target);
  const weapon = findWeapon(needed(input.weapon, 'weapon', 'unit'), options, view);
  const battery = { weapon, shots: input.shots ?? weapon.shots, skill: input.skill ?? options.skill };
  return { name: `${weapon.name} fire`, aim: allowed(aimFromGround(battery, sighting, options)), quarry };
}

export function shotFromGround(input: GroundInput, table: TgwTable): Shot {
  const { options } = table;
  const target = namedTarget(input, table);
  const troops = firerAt(table, target, input.unit, 'unit', 'troops');
  if (!troops) return describedShotFromGround(input, table, target);

  requireReady(table, troops);
  if (!target) requireDescribed(input, table, troops, ({ kind }) => kind === 'aircraft');
  const { sighting, quarry } = lineFromGround(input, table, troops, target);
  const battery = batteryOf(table, troops) ?? refuse(`${does(troops.name, 'has', 'have')} nothing to fire.`);
  held(troops, 'weapon', battery.weapon.name, input.weapon && findWeapon(input.weapon, options, table.view).name);
  held(troops, 'shots', battery.shots, input.shots);
  held(troops, 'Ballistic Skill', battery.skill, input.skill);
  const aim = allowed(aimFromGround(battery, sighting, options));
  return { name: `fire from ${troops.name}`, aim, quarry, firer: { id: troops.id, seat: troops.seat } };
}
