import { type Odds, oddsOf } from '../../../dice/odds.ts';
import type { Point } from '../../../geometry/points.ts';
import { afterHit, aimAt, bestFace, hitNumber, type Weapon, weaponOf } from '../resolvers/attack.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { type FlakOutcome, flak } from '../resolvers/flak.ts';
import type { Aircraft, Mission, Seen, Stand } from '../state.ts';
import { bearingOn, exposedTo, type Flak, gunsAgainst, inSquare, patrolsOver, type Sited } from './field.ts';

/** A retreat is taken to be worth this share of a loss. */
const RETREAT = 0.35;

/** What an attack on one point is likely to do, if every gun that bears fires at it. */
export interface Forecast {
  at: Point;
  barred: boolean;
  guns: Flak[];
  /** One entry for each roll. */
  targets: Sited<Stand>[];
  /** The chances that it is driven off or lost, that it is lost, and that it scores a hit. */
  aborts: number;
  lost: number;
  hits: number;
  /** Roughly, the points that the attacker can expect to gain. */
  worth: number;
}

export function prizeFor({ options }: Seen, { march, gun, controller }: Stand): number {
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

export interface Forecaster {
  weapon: Weapon;
  exposed: Sited<Stand>[];
  at(point: Point, concentrate?: boolean): Forecast;
}

/** Weighs many points for one aircraft, working out each mix of guns and each kind of target once. */
export function forecaster(table: Seen, aircraft: Aircraft, mission: Mission): Forecaster {
  const { options: rules, view } = table;
  const weapon = weaponOf(aircraft.profile, mission === 'strafe', rules);
  const exposed = exposedTo(table, aircraft.seat);
  const allGuns = gunsAgainst(view, aircraft.seat);
  const barrages = remembering<Odds<FlakOutcome>>();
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
    const barred = barredBy(patrolsOver(view, aircraft.seat, point));
    const guns = barred ? [] : bearingOn(table, allGuns, point);
    const targets = barred ? [] : aimAt(weapon, inSquare(exposed, point, weapon).flat(), !concentrate);
    const key = guns
      .map(({ gun }) => `${gun.barrels}×${gun.calibre}`)
      .sort()
      .join();
    const forecast = { at: point, barred, guns, targets, aborts: 0, lost: 0, hits: 0, worth: 0 };
    for (const { outcome, chance } of barrages(key, () => oddsOf((dice) => flak(guns, aircraft, rules, dice)))
      .chances) {
      if (outcome.fate !== 'attacks') {
        forecast.aborts += chance;
        if (outcome.fate === 'shot down') forecast.lost += chance;
        continue;
      }
      let allMiss = 1;
      for (const target of targets) {
        const hit = bestFace(hitNumber(weapon, target, outcome.penalty, rules), rules) / 10;
        allMiss *= 1 - hit;
        forecast.worth += chance * hit * harmTo(target);
      }
      forecast.hits += chance * (1 - allMiss);
    }
    forecast.worth -= forecast.lost * rules['aircraft-points'];
    return forecast;
  }
  return { weapon, exposed, at };
}
