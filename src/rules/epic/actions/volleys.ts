import { type Battlefield, coverAt, does, inArc, range, sightBlocker, signed, terrainName } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { isOnTable, opponentsOf, victimOf } from '../records/detachments.ts';
import type { Weapon } from '../records/profiles.ts';
import type { Salvo, Victim } from '../resolvers/shooting.ts';
import { type Aim, aim, type Firer, maySpot } from '../resolvers/targeting.ts';
import {
  type Body,
  type Cover,
  forbid,
  isAirborne,
  isFlyer,
  isTroops,
  type UnitOrder,
  type Verdict,
} from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';

/** A firer, whether a unit in a game or one described in a quick roll. */
export interface Gunner extends Firer {
  id?: string;
  name: string;
  models: number;
  weapons: readonly Weapon[];
  fired: readonly number[];
}

export interface Mark extends Body {
  id?: string;
  name: string;
  victim: Victim;
}

export interface Situation {
  range: number | undefined;
  cover: Cover;
  snap: boolean;
  /** On the bot's table: the target is outside the forward arc, or hidden by this terrain. */
  astern?: boolean;
  hiddenBy?: string;
  /** A friendly flyer spots the target. */
  spotted?: boolean;
}

export interface Sighting {
  /** The weapon's place in the gunner's list. */
  index: number;
  weapon: Weapon;
  verdict: Verdict<Aim>;
}

export interface Volley {
  gunner: Gunner;
  mark: Mark;
  situation: Situation;
  sightings: Sighting[];
  options: Options;
}

export function gunnerOf(unit: Detachment, order: UnitOrder): Gunner {
  const { id, name, kind, elevation, models, fired } = unit;
  return {
    id,
    name,
    kind,
    elevation,
    models,
    fired,
    order,
    weapons: unit.profile.weapons,
    startedCombat: unit.foe !== null,
  };
}

export function markOf(state: State, unit: Detachment): Mark {
  const { id, name, kind, elevation } = unit;
  return { id, name, kind, elevation, victim: victimOf(state, unit) };
}

function whyUnseen(gunner: Gunner, weapon: Weapon, { astern, hiddenBy, spotted }: Situation): string | undefined {
  const indirect = weapon.barrage && gunner.kind === 'artillery' && spotted;
  if (hiddenBy && !indirect && weapon.nature !== 'unsighted') return `The target is out of sight behind ${hiddenBy}.`;
  return astern && !weapon.allRound && !isTroops(gunner) ? 'The target is outside its forward arc.' : undefined;
}

/** What each of a gunner's weapons can do against a mark. */
export function volleyAt(gunner: Gunner, mark: Mark, situation: Situation, options: Options): Volley {
  const { cover, snap } = situation;
  const sightings = gunner.weapons.map((weapon, index): Sighting => {
    const why = gunner.fired.includes(index)
      ? 'Its shot for this turn is spent.'
      : whyUnseen(gunner, weapon, situation);
    const verdict = why
      ? forbid(why)
      : aim({ firer: gunner, weapon, target: mark, cover, snap }, situation.range, options);
    return { index, weapon, verdict };
  });
  return { gunner, mark, situation, sightings, options };
}

export const canFire = ({ sightings }: Volley): boolean => sightings.some(({ verdict }) => verdict.allowed);

/** How far each weapon that may fire reaches. */
export const reachesOf = ({ sightings }: Volley): number[] =>
  sightings.flatMap(({ verdict }) => (verdict.allowed ? verdict.reach : []));

export function salvosOf({ gunner, sightings }: Volley): Salvo[] {
  return sightings.flatMap(({ weapon: { name, dice, modifier, effect }, verdict }) =>
    verdict.allowed ? [{ weapon: name, dice: dice * gunner.models, needs: verdict.needs, modifier, effect }] : [],
  );
}

export function sightingLine({ weapon, verdict }: Sighting): string {
  if (!verdict.allowed) return `${weapon.name} cannot fire. ${verdict.why}`;
  const reasons = verdict.needs === weapon.hit ? verdict.reasons : [`usually ${weapon.hit}+`, ...verdict.reasons];
  const why = reasons.length > 0 ? ` (${reasons.join('; ')})` : '';
  const save = weapon.modifier === 0 ? '' : `, save ${signed(weapon.modifier)}`;
  return `${weapon.name}: hits on ${verdict.needs}+${why}${save}`;
}

/** Why sides or a close combat keep one unit from firing at another, if they do. */
export function whyNoShot(
  state: State,
  firer: Detachment | undefined,
  target: Detachment | undefined,
): string | undefined {
  if (firer && firer.seat === target?.seat) return `${does(target.name, 'is', 'are')} on the same side.`;
  const fighting = target ? opponentsOf(state, target) : [];
  if (fighting.some(({ id }) => id === firer?.id)) return undefined;
  if (target && fighting.length > 0)
    return `${does(target.name, 'is', 'are')} in close combat, and outsiders cannot fire in.`;
  if (!firer || firer.kind === 'floater' || opponentsOf(state, firer).length === 0) return undefined;
  return `${does(firer.name, 'is', 'are')} in close combat, and cannot fire out of it.`;
}

type Placed = Pick<Detachment, 'at' | 'elevation'>;

/** A high flyer sees and is seen over all terrain. */
export function screenBetween(ground: Battlefield, one: Placed, other: Placed): string | undefined {
  const screen = one.elevation !== 'high' && other.elevation !== 'high' && sightBlocker(ground, one.at, other.at);
  return screen ? terrainName(screen) : undefined;
}

/** Range, arc, sight and cover as the bot's table has them. */
export function situationOn(
  ground: Battlefield,
  state: State,
  firer: Detachment,
  target: Detachment,
  snap: boolean,
  options: Options,
): Situation {
  const hiddenBy = screenBetween(ground, firer, target);
  const cover = isAirborne(target) ? 'none' : coverAt(ground, target.at);
  const spots = (unit: Detachment): boolean =>
    unit.seat === firer.seat &&
    isOnTable(unit) &&
    isFlyer(unit) &&
    maySpot(unit) &&
    !screenBetween(ground, unit, target);
  return {
    range: range(firer.at, target.at),
    cover: cover === 'fortified' ? 'hard' : cover,
    snap,
    astern: !inArc(firer.at, target.at, options['fire-arc']),
    hiddenBy,
    spotted: hiddenBy !== undefined && firer.kind === 'artillery' && state.units.some(spots),
  };
}
