import type { Choice, Order, Passing, Point } from '../../toolkit.ts';
import {
  capitalised,
  chanceThat,
  closestPass,
  does,
  inRange,
  lowest,
  oddsOf,
  percent,
  shifted,
  within,
} from '../../toolkit.ts';
import { batteryOf, gunnerOf } from '../actions/attacker.ts';
import { burstOn, markerOf } from '../actions/blast.ts';
import { crewmanName } from '../actions/buttons.ts';
import { button, orderTo } from '../actions/inputs.ts';
import { sightingOf } from '../actions/shots.ts';
import { type Quarry, quarryOf } from '../actions/targets.ts';
import type { TgwTable } from '../kit.ts';
import { attackBar, enemiesOf, freeCrew, gunsOf, isExposed, isLost, onTheGround } from '../records/aircraft.ts';
import { drop } from '../resolvers/falling.ts';
import { bandOf } from '../resolvers/flight.ts';
import { type Aim, aimFromAir, aimFromGround, type Gunner } from '../resolvers/gunnery.ts';
import { fire, type Volley } from '../resolvers/shooting.ts';
import { type Aircraft, type Crewman, type Ground, MUNITIONS, type Munition, type TgwUnit } from '../state.ts';
import { placeOf } from './layout.ts';
import { AIM_SLACK, modelsUnder } from './models.ts';
import { worthOf } from './score.ts';
import { shelterOf } from './shelter.ts';

/** A legal attack, and about how many points it is worth. */
export interface Attack {
  /** Who would spend his action on it. Any free crewman can drop. */
  by?: Crewman;
  target: TgwUnit;
  value: number;
  /** Such as “hits on 4+, 18.9% to shoot it down”, or “drop a bomb”. */
  prospect: string;
  /** What to call a move that sets it up. Like the button's own label, it is short enough for a phone. */
  approach: string;
  choice: Choice;
}

/** Hits break ties, so even one that does nothing is worth a little. */
const WORTH_OF_A_HIT = 0.03;
const BEARINGS = [0, 60, 120, 180, 240, 300];
export const FURTHEST_SCATTER = { slow: 5, medium: 10 };
/** Allows for the width of a marker and of a unit. */
const BLAST_REACH = 4;

const lethality = new Map<string, number>();
const byClubCharts = new WeakMap<object, typeof lethality>();

function lethalityOn(charts: object): typeof lethality {
  const known = byClubCharts.get(charts) ?? new Map();
  byClubCharts.set(charts, known);
  return known;
}

/** The chance that one shot destroys an aircraft or a model, asked of the rule itself and remembered. */
function chancePerShot({ needs, strength }: Omit<Volley, 'shots'>, { airframe, victims }: Quarry): number {
  const key = [needs, strength, airframe?.fast, airframe?.pilotToughness, victims?.toughness, victims?.save].join();
  const known = airframe?.charts ? lethalityOn(airframe.charts) : lethality;
  const chance =
    known.get(key) ??
    chanceThat((dice) => {
      const target = { airframe, victims: victims && { ...victims, models: 1 } };
      const { harm, lost } = fire({ shots: 1, needs, strength }, target, dice);
      return Boolean(harm?.doom ?? lost);
    });
  known.set(key, chance);
  return chance;
}

/** The chance of downing an aircraft, or the expected share of a ground unit's models. */
function shareLost(volley: Volley, quarry: Quarry): number {
  const chance = chancePerShot(volley, quarry);
  return quarry.victims
    ? Math.min(1, (volley.shots * chance) / quarry.victims.models)
    : 1 - (1 - chance) ** volley.shots;
}

export function volleyValue(
  volley: Volley,
  target: TgwUnit,
  table: TgwTable,
  quarry = quarryOf(target, table),
): number {
  const hits = (volley.shots * (7 - volley.needs)) / 6;
  return shareLost(volley, quarry) * worthOf(target.kind, table.options) + hits * WORTH_OF_A_HIT;
}

function shot(table: TgwTable, firer: string, aim: Aim, target: TgwUnit, order: Order, handWeapon?: string): Attack {
  const downs =
    target.kind === 'aircraft' ? `, ${percent(shareLost(aim, quarryOf(target, table)))} to shoot it down` : '';
  const roll = `${handWeapon ?? 'hits on'} ${aim.needs}+`;
  const verb = handWeapon ? 'Close on' : onTheGround(target) ? 'Strafe' : 'Line up on';
  const label = handWeapon ? `${firer}: ${handWeapon} at ${target.name}` : `${does(firer, 'fires')} at ${target.name}`;
  return {
    target,
    prospect: roll + downs,
    approach: `${verb} ${target.name}: ${roll}`,
    value: volleyValue(aim, target, table),
    choice: { label: `${label}: ${aim.needs}+`, ...order },
  };
}

/** What a man can fire, the best first. A pilot whose guns do not bear still has his pistol. */
function armsOf(table: TgwTable, aircraft: Aircraft, by: Crewman): Gunner[] {
  const action = { id: aircraft.id, by, speed: aircraft.speed ?? 0 };
  const byHand = by === 'pilot' && gunsOf(aircraft, by) > 0 ? [false, true] : [false];
  return byHand.map((each) => gunnerOf(table, aircraft, action, each));
}

function shotsBy(table: TgwTable, aircraft: Aircraft, by: Crewman): Attack[] {
  if (attackBar(aircraft, 'fire', table.options)) return [];
  const from = placeOf(aircraft);
  const arms = armsOf(table, aircraft, by);
  return enemiesOf(table, aircraft).flatMap((target) => {
    for (const gunner of arms) {
      if (!inRange(from, placeOf(target), gunner.weapon.range) || shelterOf(target, table).hiddenBy) continue;
      const aim = aimFromAir(gunner, sightingOf(from, placeOf(target), target), table.options);
      if ('barred' in aim) continue;
      const weapon = gunner.mount === 'hand' ? gunner.weapon.name : undefined;
      const order = orderTo(onTheGround(target) ? 'strafe' : 'dogfight', {
        aircraft: aircraft.id,
        target: target.id,
        by,
        ...(weapon && { weapon }),
      });
      return { by, ...shot(table, crewmanName(aircraft, by), aim, target, order, weapon) };
    }
    return [];
  });
}

export const bestShotValue = (table: TgwTable, aircraft: Aircraft, by: Crewman): number =>
  Math.max(0, ...shotsBy(table, aircraft, by).map(({ value }) => value));

const FALLS = {
  slow: oddsOf((dice) => drop('slow', dice)).chances,
  medium: oddsOf((dice) => drop('medium', dice)).chances,
};

/** What a drop aimed at a point should do to one unit, over every distance and a few bearings. */
function dropValue(table: TgwTable, weapon: Munition, band: keyof typeof FALLS, aim: Point, unit: TgwUnit): number {
  const { strength, partlyNeeds, quarry } = burstOn(unit, { weapon, under: 1 }, table);
  const marker = markerOf(weapon, table.options);
  let hits = 0;
  for (const { outcome, chance } of FALLS[band]) {
    if (outcome.result === 'dud') continue;
    const spots =
      outcome.result === 'scattered' ? BEARINGS.map((bearing) => shifted(aim, bearing, outcome.inches)) : [aim];
    for (const spot of spots) {
      const { under, partly } = modelsUnder(unit, spot, marker, table.options.base);
      hits += ((under + (partly * (7 - partlyNeeds)) / 6) * chance) / spots.length;
    }
  }
  return volleyValue({ shots: hits, needs: 1, strength }, unit, table, quarry);
}

interface Run {
  band: keyof typeof FALLS;
  weapons: Munition[];
  /** Each enemy on the ground, with the nearest point of the path to it. */
  passes: { target: TgwUnit; aim: Passing & { miss: number } }[];
}

/** Undefined unless the aircraft may drop something now. */
function runOf(table: TgwTable, aircraft: Aircraft): Run | undefined {
  const { lastFlight, left } = aircraft;
  const band = bandOf(aircraft.speed ?? 0);
  const weapons = MUNITIONS.filter((weapon) => left[weapon] > 0);
  if (!lastFlight || band === 'fast' || weapons.length === 0 || isLost(aircraft)) return undefined;
  if (freeCrew(aircraft).length === 0 || attackBar(aircraft, 'drop', table.options)) return undefined;
  const passes = enemiesOf(table, aircraft)
    .filter(onTheGround)
    .map((target) => ({ target, aim: closestPass(lastFlight.start, lastFlight.legs, placeOf(target)) }));
  return { band, weapons, passes };
}

function dropsOf(table: TgwTable, aircraft: Aircraft): Attack[] {
  const run = runOf(table, aircraft);
  if (!run) return [];
  const { band, weapons, passes } = run;
  const friends = table.view.units.filter((unit) => unit.seat === aircraft.seat && isExposed(unit));
  return passes.flatMap(({ target, aim }) => {
    if (!within(aim.miss, AIM_SLACK)) return [];
    const endangered = friends.filter((unit) => inRange(aim, placeOf(unit), FURTHEST_SCATTER[band] + BLAST_REACH));
    return weapons.map((weapon) => {
      const worth = (unit: TgwUnit): number => dropValue(table, weapon, band, aim, unit);
      const input = { aircraft: aircraft.id, weapon, at: target.id };
      return {
        target,
        prospect: `drop a ${weapon}`,
        approach: `${capitalised(weapon)} run on ${target.name}`,
        value: endangered.reduce((sum, unit) => sum - worth(unit), worth(target)),
        choice: button(`${aircraft.name}: ${weapon} on ${target.name}`, 'drop', input),
      };
    });
  });
}

/** Drops at a point of the player's choosing, while one could scatter onto an enemy. */
export function freeDrops(table: TgwTable, aircraft: Aircraft): Choice[] {
  const run = runOf(table, aircraft);
  const { aim } = lowest(run?.passes ?? [], (pass) => pass.aim.miss) ?? {};
  if (!run || !aim || !within(aim.miss, FURTHEST_SCATTER[run.band])) return [];
  return run.weapons.map((weapon) =>
    button(`${aircraft.name}: aim a ${weapon}…`, 'aim', { aircraft: aircraft.id, weapon, along: aim.along }),
  );
}

const bestFirst = (attacks: Attack[]): Attack[] => attacks.sort((a, b) => b.value - a.value);

/** What an aircraft that has flown may do now, the best first. */
export const airAttacks = (table: TgwTable, aircraft: Aircraft): Attack[] =>
  isLost(aircraft)
    ? []
    : bestFirst([...freeCrew(aircraft).flatMap((by) => shotsBy(table, aircraft, by)), ...dropsOf(table, aircraft)]);

/** The shots that troops have at these aircraft, the best first, were they free to fire. */
export function groundShots(table: TgwTable, troops: Ground, targets: readonly TgwUnit[]): Attack[] {
  const battery = batteryOf(table, troops);
  if (!battery) return [];
  const from = placeOf(troops);
  return bestFirst(
    targets.flatMap((target) => {
      if (target.kind !== 'aircraft' || !inRange(from, placeOf(target), battery.weapon.range)) return [];
      const aim = aimFromGround(battery, sightingOf(from, placeOf(target), target), table.options);
      if ('barred' in aim) return [];
      return shot(table, troops.name, aim, target, orderTo('ground-fire', { unit: troops.id, target: target.id }));
    }),
  );
}

export const groundAttacks = (table: TgwTable, troops: Ground): Attack[] =>
  troops.fired || troops.pinned !== 'no' ? [] : groundShots(table, troops, enemiesOf(table, troops));
