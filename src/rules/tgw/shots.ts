import type { Aftermath } from '../../engine/contract/actions.ts';
import { refuseUnused } from '../../engine/contract/inputs.ts';
import type { SeatId } from '../../engine/facts.ts';
import { actor, actorAgainst } from '../../engine/orders/actors.ts';
import { findUnit, held, needed, type OfKind, unitById } from '../../engine/units.ts';
import { offNose, type Pose, range as rangeBetween } from '../../geometry/points.ts';
import { refuse } from '../../report/refusal.ts';
import { gunsOf, onTheGround, refuseLost } from './aircraft.ts';
import { attacker, batteryOf, type CrewAction, crewFor, gunnerOf, speedOf, spendAction } from './attacker.ts';
import { END_TURN, nextSteps } from './buttons.ts';
import { requireTurn } from './clock.ts';
import { recordText } from './describe.ts';
import { type Aim, aimFromAir, aimFromGround, type Barred, type Gunner, type Sighting } from './gunnery.ts';
import type { TgwPlay, TgwTable } from './kit.ts';
import { shelterOf } from './map/shelter.ts';
import type { Options } from './options.ts';
import { findWeapon, MOST, UNARMED } from './profiles.ts';
import { bandOf } from './resolvers/flight.ts';
import type { Toll } from './resolvers/shooting.ts';
import type { Aircraft, Crewman, Ground, TgwUnit } from './state.ts';
import { aircraftQuarry, applyToll, countHits, groundQuarry, type Quarry, quarryOf } from './targets.ts';

export interface Shot {
  name: string;
  aim: Aim;
  quarry: Quarry;
  /** Set when a unit in the game fires, with `crew` if it is an aircraft. */
  firer?: { id: string; seat: SeatId; crew?: CrewAction };
}

/** The options of the three shooting commands. Each uses those that it needs. */
interface ShotInput {
  aircraft?: string;
  unit?: string;
  target?: string;
  by?: Crewman;
  weapon?: string;
  guns?: number;
  shots?: number;
  skill?: number;
  ace?: boolean;
  speed?: number;
  range?: number;
  angle?: number;
  'target-speed'?: number;
  toughness?: number;
  cover?: boolean;
}

const allowed = (aim: Aim | Barred): Aim => ('barred' in aim ? refuse(aim.barred) : aim);

export const sightingOf = (from: Pose, to: Pose, target: TgwUnit): Required<Sighting> => ({
  aloft: !onTheGround(target),
  range: rangeBetween(from, to),
  angle: offNose(from, to),
});

function namedTarget(input: ShotInput, table: TgwTable | undefined): TgwUnit | undefined {
  if (table?.scenario && !input.target) refuse('On the bot’s table, name both the firer and the target.');
  if (!table || input.target === undefined) return undefined;
  const target = findUnit(table, input.target);
  refuseLost(target);
  if (target.kind === 'aircraft' && target.where === 'off-table')
    refuse(`${target.name} is off the table, out of reach.`);
  return target;
}

/** Undefined for a firer that the game does not track. The bot's table has none of those. */
function firerAt<Kind extends 'aircraft' | 'troops'>(
  table: TgwTable,
  target: TgwUnit | undefined,
  typed: string | undefined,
  option: string,
  kind: Kind,
): OfKind<TgwUnit, Kind> | undefined {
  const firer = table.scenario ? actor(table, typed, option, kind) : actorAgainst(table, target, typed, option, kind);
  if (firer && firer.seat === target?.seat) refuse(`${target.name} is on ${firer.name}’s own side.`);
  return firer;
}

function quarryFrom(
  input: ShotInput,
  target: TgwUnit | undefined,
  aloft: boolean,
  setting: Pick<TgwTable, 'options' | 'scenario'>,
): Quarry {
  const { toughness, cover, 'target-speed': typedSpeed } = input;
  const fastAt = (speed: number | undefined): boolean => speed !== undefined && bandOf(speed) === 'fast';
  if (!target) {
    if (aloft) return aircraftQuarry(fastAt(typedSpeed), setting.options);
    const described = toughness !== undefined || cover !== undefined;
    return described ? groundQuarry(Infinity, toughness, cover ?? false, setting.options) : { name: 'the target' };
  }
  const quarry = quarryOf(target, setting);
  if (target.kind === 'aircraft') {
    if (aloft)
      return { ...quarry, airframe: aircraftQuarry(fastAt(speedOf(target, typedSpeed)), setting.options).airframe };
    refuseUnused(input, ['toughness', 'cover', 'target-speed'], 'does not apply to a parked aircraft');
    return quarry;
  }
  held(target, 'Toughness', quarry.victims?.toughness, toughness);
  held(target, 'cover', target.cover || shelterOf(target, setting).cover, cover);
  return quarry;
}

function sight(input: ShotInput, aloft: boolean, firer?: TgwUnit, target?: TgwUnit): Sighting {
  if (!firer?.pose || !target?.pose) return { aloft, range: input.range, angle: input.angle };
  if (input.range !== undefined || input.angle !== undefined)
    refuse('On the bot’s table the bot measures. Leave out range: and angle:.');
  return sightingOf(firer.pose, target.pose, target);
}

function typedGunner(input: ShotInput, aloft: boolean, options: Options, table?: TgwTable): Gunner {
  const weapon = findWeapon(input.weapon ?? UNARMED.gun, options, table?.view);
  const byHand = weapon.type === 'small-arm';
  if (byHand && (input.guns ?? 1) > 1) refuse(`A man can fire only one ${weapon.name}. Leave out guns:.`);
  // Between aircraft, the firer's speed matters only to a hand weapon.
  const band = aloft && input.speed === undefined ? 'slow' : bandOf(needed(input.speed, 'speed', 'aircraft'));
  const mount = byHand ? 'hand' : (input.by ?? 'pilot') === 'pilot' ? 'fixed' : 'rear';
  return { weapon, guns: input.guns ?? 1, mount, band, ace: input.ace ?? false };
}

function namedGunner(input: ShotInput, table: TgwTable, aircraft: Aircraft, crew: CrewAction): Gunner | Barred {
  const { fit, name } = aircraft;
  const chosen = input.weapon === undefined ? undefined : findWeapon(input.weapon, table.options, table.view).name;
  const byHand = chosen === findWeapon(fit.handWeapon, table.options, table.view).name;
  const gunner = gunnerOf(table, aircraft, crew, byHand);
  if (chosen !== undefined && chosen !== gunner.weapon.name)
    return { barred: `${name}’s ${crew.by} has no ${chosen}.` };
  held(aircraft, 'ace', aircraft.ace, input.ace);
  if ((input.guns ?? gunner.guns) === gunner.guns) return gunner;
  return { barred: `The game has ${name}’s ${crew.by}’s guns as ${gunner.guns}, not ${input.guns}. Leave out guns:.` };
}

export const crewmanName = ({ name, fit }: Aircraft, by: Crewman): string => (fit.crew > 1 ? `${name}’s ${by}` : name);

/** Fire from an aircraft, at another in flight (`aloft`) or at the ground. Either end may be named or described. */
export function shotFromAir(input: ShotInput, aloft: boolean, options: Options, table?: TgwTable): Shot {
  const target = namedTarget(input, table);
  const firer = table && firerAt(table, target, input.aircraft, 'aircraft', 'aircraft');
  const own = table && firer && attacker(table, firer, input.speed, 'fire');
  if (target && onTheGround(target) === aloft)
    refuse(`${target.name} is ${aloft ? 'on the ground: use /tgw strafe' : 'in the air: use /tgw dogfight'}.`);
  const screen = table && target && shelterOf(target, table).hiddenBy;
  if (screen) refuse(`${target.name} is hidden from the air by ${screen}. A bomb can still reach it.`);
  const sighting = sight(input, aloft, own?.aircraft, target);
  if (aloft) needed(sighting.range, 'range');
  const quarry = quarryFrom(input, target, aloft, { options, scenario: table?.scenario });
  if (!table || !own)
    return {
      name: 'the gunner',
      quarry,
      aim: allowed(aimFromAir(typedGunner(input, aloft, options, table), sighting, options)),
    };

  const { aircraft, speed } = own;
  const tryMan = (by: Crewman): { crew: CrewAction; aim: Aim | Barred } => {
    const crew = { id: aircraft.id, by, speed };
    const gunner = namedGunner(input, table, aircraft, crew);
    return { crew, aim: 'barred' in gunner ? gunner : aimFromAir(gunner, sighting, options) };
  };
  // Unless a man is named, the first who can make the shot fires, and machine guns come before a hand weapon.
  const unarmed = (man: Crewman): number => Number(gunsOf(aircraft, man) === 0);
  const men = crewFor(table, aircraft, input.by).sort((a, b) => unarmed(a) - unarmed(b));
  const { crew, aim } = men.map(tryMan).find((shot) => !('barred' in shot.aim)) ?? tryMan(men[0]);
  return {
    name: crewmanName(aircraft, crew.by),
    aim: allowed(aim),
    quarry,
    firer: { id: aircraft.id, seat: aircraft.seat, crew },
  };
}

function requireReady(table: TgwTable, troops: Ground): void {
  refuseLost(troops);
  requireTurn(table, troops, 'shoot');
  if (troops.pinned !== 'no') refuse(`${troops.name} is pinned, and may not fire until it has sat out a turn.`);
  if (troops.fired) refuse(`${troops.name} has already fired this turn.`, table.scenario ? [] : [END_TURN]);
}

export function shotFromGround(input: ShotInput, options: Options, table?: TgwTable): Shot {
  const target = namedTarget(input, table);
  const troops = table && firerAt(table, target, input.unit, 'unit', 'troops');
  if (table && troops) requireReady(table, troops);
  if (target && target.kind !== 'aircraft')
    refuse(
      `${target.name} is not an aircraft. Settle the ground war by your own rules, and enter it with /tgw losses.`,
    );
  const aloft = !target || !onTheGround(target);
  if (aloft && (target?.speed ?? input['target-speed']) === undefined)
    refuse('Say how far the aircraft last flew with target-speed:, since a fast one takes only glancing hits.');
  const sighting = sight(input, aloft, troops, target);
  needed(sighting.range, 'range');
  const quarry = quarryFrom(input, target, aloft, { options, scenario: table?.scenario });
  if (!table || !troops) {
    const weapon = findWeapon(needed(input.weapon, 'weapon', 'unit'), options, table?.view);
    const battery = { weapon, shots: input.shots ?? weapon.shots, skill: input.skill ?? options.skill };
    return { name: `${weapon.name} fire`, aim: allowed(aimFromGround(battery, sighting, options)), quarry };
  }
  const battery = batteryOf(table, troops) ?? refuse(`${troops.name} has nothing to fire.`);
  held(troops, 'weapon', battery.weapon.name, input.weapon && findWeapon(input.weapon, options, table.view).name);
  held(troops, 'shots', battery.shots, input.shots);
  held(troops, 'Ballistic Skill', battery.skill, input.skill);
  const aim = allowed(aimFromGround(battery, sighting, options));
  return { name: `fire from ${troops.name}`, aim, quarry, firer: { id: troops.id, seat: troops.seat } };
}

function creditKill(aircraft: Aircraft, { options }: TgwPlay): string {
  aircraft.kills = Math.min(MOST.kills, aircraft.kills + 1);
  const promoted = !aircraft.ace && aircraft.kills >= options['ace-kills'];
  aircraft.ace ||= promoted;
  return `${aircraft.name}: ${recordText(aircraft)}${promoted ? ' from now on!' : ''}`;
}

export function applyShot(toll: Toll, { quarry, firer }: Shot, play: TgwPlay): Aftermath {
  const after = applyToll(toll, quarry, play);
  if (!firer) return after;
  countHits(play, firer.seat, toll.hits);
  const reasons = [...(after.reasons ?? [])];
  const unit = firer.crew ? spendAction(firer.crew, play) : unitById(play.state, firer.id, 'troops');
  if (unit.kind !== 'aircraft') unit.fired = true;
  else if (toll.harm?.doom && !quarry.parked) reasons.push(creditKill(unit, play));
  return { ...after, reasons, choices: [...nextSteps(unit, play), ...(after.choices ?? [])] };
}
