import type { Aftermath, OfKind, Pose, SeatId } from '../../toolkit.ts';
import {
  actor,
  actorAgainst,
  claimKills,
  findUnit,
  held,
  offNose,
  optionName,
  ownUnit,
  range as rangeBetween,
  refuse,
  refuseUnused,
  speaksFor,
  unitById,
  wantActor,
} from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { shelterOf } from '../map/shelter.ts';
import { asSeen, enemiesOf, onTheGround, refuseLost } from '../records/aircraft.ts';
import { recordText } from '../records/describe.ts';
import { MOST } from '../records/profiles.ts';
import { isAt, leadIfFirst } from '../records/turn.ts';
import { bandOf } from '../resolvers/flight.ts';
import type { Aim, Barred, Sighting } from '../resolvers/gunnery.ts';
import type { Toll } from '../resolvers/shooting.ts';
import type { Aircraft, Sighted, TgwUnit } from '../state.ts';
import { type CrewAction, speedOf, spendAction } from './attacker.ts';
import { aircraftQuarry, applyToll, countHits, groundQuarry, type Quarry, quarryOf } from './targets.ts';

export interface Shot {
  name: string;
  aim: Aim;
  quarry: Quarry;
  /** Set when a unit in the game fires, with `crew` if it is an aircraft. */
  firer?: { id: string; seat: SeatId; crew?: CrewAction; sighted?: Sighted };
}

/** What is typed about the target, which the game may track or not. */
export interface TargetInput {
  target?: string;
  range?: number;
  angle?: number;
  'target-speed'?: number;
  toughness?: number;
  cover?: boolean;
}

export interface LineOfFire {
  sighting: Sighting;
  quarry: Quarry;
}

/** A game, or for a quick roll just the usual options. */
export type ShotSetting = Pick<TgwTable, 'options'> & Partial<Pick<TgwTable, 'scenario' | 'view'>>;

export const allowed = (aim: Aim | Barred): Aim => ('barred' in aim ? refuse(aim.barred) : aim);

export const sightingOf = (from: Pose, to: Pose, target: TgwUnit): Required<Sighting> => ({
  aloft: !onTheGround(target),
  range: rangeBetween(from, to),
  angle: offNose(from, to),
});

export function namedTarget(input: TargetInput, table: TgwTable): TgwUnit | undefined {
  if (input.target === undefined)
    return table.scenario && refuse('On the bot’s table, name both the firer and the target.');
  const target = findUnit(table, input.target);
  refuseLost(target);
  if (target.kind === 'aircraft' && target.where === 'off-table')
    refuse(`${target.name} is off the table, out of reach.`);
  return asSeen(target, input.cover);
}

export const NEEDS_TARGET_SPEED = `Say how far the aircraft last flew with ${optionName('target-speed')}, since a fast one takes only glancing hits.`;

/** With no target named, a shot is at an enemy aircraft in the game that fits, unless it describes another. */
export function requireDescribed(
  input: TargetInput,
  table: TgwTable,
  firer: TgwUnit,
  fits: (enemy: TgwUnit) => boolean,
): void {
  if (input['target-speed'] !== undefined) return;
  const enemies = enemiesOf(table, firer).filter(fits);
  if (enemies.length > 0) wantActor('target', enemies, 'No enemy aircraft in the game can be fired at like that.');
  refuse(NEEDS_TARGET_SPEED);
}

/** Undefined for a firer that the game does not track. The bot's table has none of those. */
export function firerAt<Kind extends 'aircraft' | 'troops'>(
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

/** Fire that the game does not track, which the target's own seat rolls, is in nobody's turn. */
export function isShotDue(table: TgwTable, firer: string | undefined, target: string | undefined): boolean {
  if (firer !== undefined) return isAt(table, ownUnit(table, firer), 'attack');
  return (
    target === undefined || speaksFor(table.viewer, findUnit(table, target).seat) || isAt(table, undefined, 'attack')
  );
}

export function quarryFrom(
  input: TargetInput,
  target: TgwUnit | undefined,
  aloft: boolean,
  { options, scenario, view }: ShotSetting,
): Quarry {
  const setting = { options, scenario, view };
  const { toughness, cover, 'target-speed': typedSpeed } = input;
  const fastAt = (speed: number | undefined): boolean => speed !== undefined && bandOf(speed) === 'fast';
  if (!target) {
    if (aloft) return aircraftQuarry(fastAt(typedSpeed), options, view);
    const described = toughness !== undefined || cover !== undefined;
    return described ? groundQuarry(Infinity, toughness, cover ?? false, setting.options) : { name: 'the target' };
  }
  const quarry = quarryOf(target, setting);
  if (target.kind === 'aircraft') {
    if (aloft)
      return { ...quarry, airframe: aircraftQuarry(fastAt(speedOf(target, typedSpeed)), options, view).airframe };
    refuseUnused(input, ['toughness', 'cover', 'target-speed'], 'does not apply to a parked aircraft');
    return quarry;
  }
  held(target, 'Toughness', quarry.victims?.toughness, toughness);
  held(target, 'cover', target.cover || shelterOf(target, setting).cover, cover);
  return quarry;
}

export function sight(input: TargetInput, aloft: boolean, firer?: TgwUnit, target?: TgwUnit): Sighting {
  if (!firer?.pose || !target?.pose) return { aloft, range: input.range, angle: input.angle };
  if (input.range !== undefined || input.angle !== undefined)
    refuse(`On the bot’s table the bot measures. Leave out ${optionName('range')} and ${optionName('angle')}.`);
  return sightingOf(firer.pose, target.pose, target);
}

function creditKill(aircraft: Aircraft, quarry: Shot['quarry'], { options }: TgwPlay): string {
  const kills = Math.min(MOST.kills, aircraft.kills + 1);
  if (quarry.id === undefined) claimKills(aircraft, kills);
  else aircraft.kills = kills;
  const promoted = !aircraft.ace && aircraft.kills >= options['ace-kills'];
  aircraft.ace ||= promoted;
  return `${aircraft.name}: ${recordText(aircraft)}${promoted ? ' from now on!' : ''}`;
}

export function applyShot(toll: Toll, { quarry, firer }: Shot, play: TgwPlay): Aftermath {
  if (firer) leadIfFirst(play, firer.seat);
  const after = applyToll(toll, quarry, play);
  if (!firer) return after;
  countHits(play, firer.seat, toll.hits);
  const reasons = [...(after.reasons ?? [])];
  const unit = firer.crew ? spendAction(firer.crew, play) : unitById(play.state, firer.id, 'troops');
  if (unit.kind === 'aircraft' && firer.sighted)
    unit.thisTurn.sighted = [...(unit.thisTurn.sighted ?? []), firer.sighted];
  if (unit.kind !== 'aircraft') unit.fired = true;
  else if (toll.harm?.doom && !quarry.parked) reasons.push(creditKill(unit, quarry, play));
  return { ...after, reasons };
}
