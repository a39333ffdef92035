import { type Odds, oddsOf, type Point } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { afterHit, aimAt, bestFace, canHurt, hitNumber, type Weapon, weaponOf } from '../resolvers/attack.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { type FlakOutcome, flak } from '../resolvers/flak.ts';
import type { Aircraft, Mission, Stand } from '../state.ts';
import {
  bearingOn,
  exposedTo,
  type Flak,
  gunsAgainst,
  inSquare,
  patrollers,
  patrolsOver,
  type Sited,
} from './field.ts';

/** A retreat is taken to be worth this share of a loss. */
const RETREAT = 0.35;

/** What an attack on one point is likely to do, if every gun that bears fires at it. */
export interface Forecast {
  at: Point;
  barred: boolean;
  guns: Flak[];
  /** One entry for each roll. */
  targets: Sited<Stand>[];
  /** Others as close as one of those, which the dice may put in its place. */
  tied: Sited<Stand>[];
  /** The chances that it is driven off or lost, that it is lost, and that it scores a hit. */
  aborts: number;
  lost: number;
  hits: number;
  /** Roughly, the points that the attacker can expect to gain. */
  worth: number;
}

export function prizeFor({ options }: CdtobTable, { march, gun, controller }: Stand): number {
  return options['stand-points'] + (march?.exit ?? 0) + (march?.goal ? 0.5 : 0) + (gun || controller ? 0.3 : 0);
}

function remembering<Item>(): (key: string, work: () => Item) => Item {
  const known = new Map<string, Item>();
  return (key, work) => {
    const item = known.get(key) ?? work();
    known.set(key, item);
    return item;
  };
}

interface Barrage {
  lost: number;
  /** The chance of getting through with each penalty, from none up. */
  through: number[];
}

/** Greater penalties are counted as this one, which already takes a hit number to nothing. */
const HOPELESS = 20;

/** The resolver gives the odds of each kind of gun, and they are put together here: rerunning it for every mix is slow. */
function flakOdds(aircraft: Aircraft, rules: Options): (guns: readonly Flak[]) => Barrage {
  const kinds = remembering<Odds<FlakOutcome>>();
  const afterShot = (before: Barrage, shot: Flak): Barrage => {
    const { calibre, barrels } = shot.gun;
    const { chances } = kinds(`${barrels}×${calibre}`, () => oddsOf((dice) => flak([shot], aircraft, rules, dice)));
    const after: Barrage = { lost: before.lost, through: [] };
    for (const [penalty, reached] of before.through.entries())
      for (const { outcome, chance } of chances) {
        const total = Math.min(penalty + outcome.penalty, HOPELESS);
        if (outcome.fate === 'shot down') after.lost += reached * chance;
        if (outcome.fate === 'attacks') after.through[total] = (after.through[total] ?? 0) + reached * chance;
      }
    return after;
  };
  const mixes = remembering<Barrage>();
  return (guns) => {
    const mix = guns.map(({ gun }) => `${gun.barrels}×${gun.calibre}`).sort();
    return mixes(mix.join(), () => guns.reduce(afterShot, { lost: 0, through: [1] }));
  };
}

export interface Forecaster {
  weapon: Weapon;
  exposed: Sited<Stand>[];
  at(point: Point, concentrate?: boolean): Forecast;
}

/** Weighs many points for one aircraft, working out each kind of gun and each kind of target once. */
export function forecaster(table: CdtobTable, aircraft: Aircraft, mission: Mission): Forecaster {
  const { options: rules, view } = table;
  const weapon = weaponOf(aircraft.profile, mission === 'strafe', rules);
  const exposed = exposedTo(table, aircraft.seat);
  const allGuns = gunsAgainst(table, aircraft.seat);
  const fighters = patrollers(view);
  const barrage = flakOdds(aircraft, rules);
  const harms = remembering<number>();

  const harmTo = (stand: Stand): number =>
    harms(`${stand.type} ${stand.quality} ${stand.armour}`, () =>
      oddsOf((dice) => afterHit({ weapon }, stand, rules, dice)).chances.reduce(
        (sum, { outcome, chance }) =>
          sum + chance * (outcome === 'eliminated' ? 1 : outcome === 'forced back' ? RETREAT : 0),
        0,
      ),
    ) *
    prizeFor(table, stand) *
    (stand.seat === aircraft.seat ? -1 : 1);

  function at(point: Point, concentrate = false): Forecast {
    const barred = barredBy(patrolsOver(fighters, aircraft.seat, point));
    const guns = barred ? [] : bearingOn(table, allGuns, point);
    const groups = barred ? [] : inSquare(exposed, point, weapon);
    const targets = aimAt(weapon, groups.flat(), !concentrate);
    const tied = groups
      .filter((group) => group.some((stand) => targets.includes(stand)))
      .flatMap((group) => group.filter((stand) => !targets.includes(stand) && canHurt(weapon, stand.type)));
    const { lost, through } = barrage(guns);
    const forecast = { at: point, barred, guns, targets, tied, aborts: 1, lost, hits: 0, worth: 0 };
    for (const [penalty, chance] of through.entries()) {
      let allMiss = 1;
      for (const target of targets) {
        const hit = bestFace(hitNumber(weapon, target, penalty, rules), rules) / 10;
        allMiss *= 1 - hit;
        forecast.worth += chance * hit * harmTo(target);
      }
      forecast.aborts -= chance;
      forecast.hits += chance * (1 - allMiss);
    }
    forecast.worth -= forecast.lost * rules['aircraft-points'];
    return forecast;
  }
  return { weapon, exposed, at };
}
