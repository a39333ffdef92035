import { does, held, type InputOf, needed, optionName, refuse, slash } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { shelterOf } from '../map/shelter.ts';
import { gunsOf, liesInOtherArc, onTheGround } from '../records/aircraft.ts';
import { findWeapon, UNARMED } from '../records/profiles.ts';
import { bandOf } from '../resolvers/flight.ts';
import type { Aim, Barred, Gunner } from '../resolvers/gunnery.ts';
import { aimFromAir } from '../resolvers/gunnery.ts';
import type { Aircraft, Crewman, Sighted, TgwUnit } from '../state.ts';
import type { CrewAction } from './attacker.ts';
import { attacker, crewFor, gunnerOf } from './attacker.ts';
import { crewmanName } from './buttons.ts';
import { type ATTACKER_FIELDS, button, type GUNNER_FIELDS } from './inputs.ts';
import type { LineOfFire, Shot, ShotSetting, TargetInput } from './shots.ts';
import { allowed, firerAt, namedTarget, quarryFrom, requireDescribed, sight } from './shots.ts';

type AirInput = TargetInput & InputOf<typeof ATTACKER_FIELDS & typeof GUNNER_FIELDS>;
/** What a shot is at: an aircraft in flight, or anything on the ground. */
type Height = 'aloft' | 'ground';

function typedGunner(input: AirInput, aloft: boolean, { options, view }: ShotSetting): Gunner {
  const weapon = findWeapon(input.weapon ?? UNARMED.gun, options, view);
  const byHand = weapon.type === 'small-arm';
  if (byHand && (input.guns ?? 1) > 1)
    refuse(`A man can fire only one ${weapon.name}. Leave out ${optionName('guns')}.`);
  // Between aircraft, the firer's speed matters only to a hand weapon.
  const band = aloft && input.speed === undefined ? 'slow' : bandOf(needed(input.speed, 'speed', 'aircraft'));
  const mount = byHand ? 'hand' : (input.by ?? 'pilot') === 'pilot' ? 'fixed' : 'rear';
  return { weapon, guns: input.guns ?? 1, mount, band, ace: input.ace ?? false };
}

function namedGunner(input: AirInput, table: TgwTable, aircraft: Aircraft, crew: CrewAction): Gunner | Barred {
  const { fit, name } = aircraft;
  const chosen = input.weapon === undefined ? undefined : findWeapon(input.weapon, table.options, table.view).name;
  const byHand = chosen === findWeapon(fit.handWeapon, table.options, table.view).name;
  const gunner = gunnerOf(table, aircraft, crew, byHand);
  if (chosen !== undefined && chosen !== gunner.weapon.name)
    return { barred: `${name}’s ${crew.by} has no ${chosen}.` };
  held(aircraft, 'ace', aircraft.ace, input.ace);
  if ((input.guns ?? gunner.guns) === gunner.guns) return gunner;
  return {
    barred: `The game has ${name}’s ${crew.by}’s guns as ${gunner.guns}, not ${input.guns}. Leave out ${optionName('guns')}.`,
  };
}

/** The range, angle and quarry of fire from the air. */
function lineOfFire(input: AirInput, at: Height, setting: ShotSetting, firer?: Aircraft, target?: TgwUnit): LineOfFire {
  const sighting = sight(input, at === 'aloft', firer, target);
  if (at === 'aloft' || target) needed(sighting.range, 'range');
  return { sighting, quarry: quarryFrom(input, target, at === 'aloft', setting) };
}

/** Fire from an aircraft that the game does not track, as in a quick roll. */
export function describedShotFromAir(input: AirInput, at: Height, setting: ShotSetting, target?: TgwUnit): Shot {
  const { sighting, quarry } = lineOfFire(input, at, setting, undefined, target);
  const gunner = typedGunner(input, at === 'aloft', setting);
  return { name: 'the gunner', quarry, aim: allowed(aimFromAir(gunner, sighting, setting.options)) };
}

function requireInSight(target: TgwUnit, at: Height, table: TgwTable): void {
  if (onTheGround(target) === (at === 'aloft'))
    refuse(
      `${target.name} is ${at === 'aloft' ? `on the ground: use ${slash('/tgw strafe')}` : `in the air: use ${slash('/tgw dogfight')}`}.`,
    );
  const screen = shelterOf(target, table).hiddenBy;
  if (screen) refuse(`${does(target.name, 'is', 'are')} hidden from the air by ${screen}. A bomb can still reach it.`);
}

interface Attempt {
  crew: CrewAction;
  aim: Aim | Barred;
  arc?: Sighted['arc'];
}

/** Only the players can see whether the target is ahead or astern. */
function requireOneArc(input: AirInput, at: Height, aircraft: Aircraft, able: readonly Attempt[]): void {
  const gunners = able.filter(({ arc }) => arc);
  if (gunners.every(({ arc }) => arc === gunners[0]?.arc)) return;
  refuse(
    `Is the target ahead of ${aircraft.name}, or astern? Choose who fires, or give ${optionName('by')}.`,
    gunners.map(({ crew: { by }, arc }) =>
      button(`${arc === 'fixed' ? 'Ahead' : 'Astern'}: the ${by}`, at === 'aloft' ? 'dogfight' : 'strafe', {
        ...input,
        by,
      }),
    ),
  );
}

export function shotFromAir(input: AirInput, at: Height, table: TgwTable): Shot {
  const target = namedTarget(input, table);
  const firer = firerAt(table, target, input.aircraft, 'aircraft', 'aircraft');
  const own = firer && attacker(table, firer, input.speed, 'fire');
  if (target) requireInSight(target, at, table);
  if (!own) return describedShotFromAir(input, at, table, target);

  const { aircraft, speed } = own;
  if (!target && at === 'aloft') requireDescribed(input, table, aircraft, (enemy) => !onTheGround(enemy));
  const { sighting, quarry } = lineOfFire(input, at, table, aircraft, target);
  const tryMan = (by: Crewman): Attempt => {
    const crew = { id: aircraft.id, by, speed };
    const gunner = namedGunner(input, table, aircraft, crew);
    if ('barred' in gunner) return { crew, aim: gunner };
    const arc = gunner.mount === 'hand' ? undefined : gunner.mount;
    if (arc && target && liesInOtherArc(aircraft, by, target.id, table.options)) {
      const [was, guns] = arc === 'rear' ? ['ahead', 'rear gun'] : ['astern', 'fixed guns'];
      return {
        crew,
        aim: { barred: `${aircraft.name} has fired at ${target.name} ${was}, where its ${guns} cannot bear.` },
      };
    }
    return { crew, arc, aim: aimFromAir(gunner, sighting, table.options) };
  };
  // Unless a man is named, the first who can make the shot fires, and machine guns come before a hand weapon.
  const unarmed = (man: Crewman): number => Number(gunsOf(aircraft, man) === 0);
  const men = crewFor(table, aircraft, input.by).sort((a, b) => unarmed(a) - unarmed(b));
  const able = men.map(tryMan).filter((shot) => !('barred' in shot.aim));
  if (sighting.angle === undefined) requireOneArc(input, at, aircraft, able);
  const { crew, aim, arc } = able[0] ?? tryMan(men[0]);
  const sighted = arc && target && !table.scenario ? { target: target.id, arc } : undefined;
  return {
    name: crewmanName(aircraft, crew.by),
    aim: allowed(aim),
    quarry,
    firer: { id: aircraft.id, seat: aircraft.seat, crew, sighted },
  };
}
