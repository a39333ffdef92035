import { LRUCache } from 'lru-cache';
import { chanceThat, closestPass, inRange, lowest, percent, scenarioOf, stepsAlong } from '../../toolkit.ts';
import { canFire, gunnerOf, markOf, salvosOf, situationOn, type Volley, volleyAt } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { enemiesOf, isEngaged, orderOf } from '../records/detachments.ts';
import { closeCombat } from '../resolvers/close-combat.ts';
import { shoot } from '../resolvers/shooting.ts';
import { isFlyer, isFlyingThruster, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { passing, type Route } from './route.ts';

/** The bot looks for a shot this often along a path, and wherever it passes nearest. */
const STEP = 2;

const chances = new LRUCache<string, number>({ max: 2000 });

function remembered(key: unknown[], chance: () => number): number {
  const name = key.join();
  const known = chances.get(name) ?? chance();
  chances.set(name, known);
  return known;
}

/** For each die of a volley, the chance that it destroys a model. */
function dieChances(volley: Volley): { dice: number; chance: number }[] {
  const { options } = volley;
  const victim = { ...volley.mark.victim, models: 1, stands: 0 };
  const rules = [options['six-always-hits'], options['gas-bag-up-to'], options['gondola-up-to']];
  return salvosOf(volley).map((salvo) => {
    const key = [salvo.needs, salvo.modifier, salvo.effect, victim.save, victim.hull, victim.airborne, rules];
    const kills = (): number => chanceThat((dice) => shoot([{ ...salvo, dice: 1 }], victim, options, dice).lost > 0);
    return { dice: salvo.dice, chance: remembered(key, kills) };
  });
}

/** The exact chance that a volley destroys at least one model. */
const killChance = (volley: Volley): number =>
  1 - dieChances(volley).reduce((spared, { dice, chance }) => spared * (1 - chance) ** dice, 1);

/** That chance, with what it is a chance of. */
export function killText(volley: Volley): string {
  const { models } = volley.mark.victim;
  return `${percent(killChance(volley))} to kill${models > 1 ? ` at least 1 of ${models}` : ''}`;
}

/** Roughly how many models a volley destroys, for ranking one against another. */
export function likelyKills(volley: Volley): number {
  const { models } = volley.mark.victim;
  return (
    models * (1 - dieChances(volley).reduce((spared, { dice, chance }) => spared * (1 - chance / models) ** dice, 1))
  );
}

/** The chances that one charging model wins, and loses, against one of the foe's. */
export function duelChances(
  unit: Detachment,
  foe: Detachment,
  foeCharges: boolean,
  options: Options,
): { wins: number; loses: number } {
  const dogfight = isFlyingThruster(foe);
  const attacker = { caf: unit.profile.caf, models: 1, charging: dogfight };
  const defender = { caf: foe.profile.caf, models: 1, charging: dogfight && foeCharges };
  const falls = (side: 'attacker' | 'defender'): number =>
    remembered([side, attacker.caf - defender.caf, dogfight, defender.charging, options['combat-dice']], () =>
      chanceThat((dice) => closeCombat({ attacker, defender, earlier: 0 }, options, dice)[side] > 0),
    );
  return { wins: falls('defender'), loses: falls('attacker') };
}

export function volleyBetween(
  table: EpicTable,
  firer: Detachment,
  order: UnitOrder,
  target: Detachment,
  snap: boolean,
): Volley {
  const situation = situationOn(scenarioOf(table).table, table.view, firer, target, snap, table.options);
  return volleyAt(gunnerOf(firer, order), markOf(table.view, target), situation, table.options);
}

const longestRange = ({ profile }: Detachment): number =>
  Math.max(0, ...profile.weapons.filter(({ effect }) => effect !== 'shokk').map(({ range }) => range));

/** A shot by or at a unit on the move. */
export interface Opening {
  along: number;
  volley: Volley;
}

/** The shots along a route between the mover and one other unit. `rough` looks at a few telling points only. */
function openings(
  route: Route,
  other: Detachment,
  reach: number,
  rough: boolean,
  shot: (mover: Detachment) => Volley,
): Opening[] {
  const { start, course, changeAt } = route;
  const closest = closestPass(start, course.legs, other.at);
  if (closest.miss > reach + STEP) return [];
  const telling = [closest.along, Math.max(0, closest.along - STEP), changeAt, changeAt - 0.1];
  return stepsAlong(start, course.legs, rough ? Math.max(course.distance, 1) : STEP, telling)
    .filter((step) => inRange(step, other.at, reach))
    .map(({ along, ...at }) => ({ along, volley: shot(passing(route, along, at)) }))
    .filter(({ volley }) => canFire(volley));
}

export const bestOf = (all: readonly Opening[]): Opening | undefined =>
  lowest(all, ({ volley }) => -likelyKills(volley));

export const strafes = (table: EpicTable, route: Route, target: Detachment, rough = false): Opening[] =>
  openings(route, target, longestRange(route.unit), rough, (mover) =>
    volleyBetween(table, mover, route.mover.order, target, false),
  );

/**
 * Each enemy that can snap fire at a route, with its chances to. An order that the viewer cannot see is taken to be
 * First Fire, so the answer is the same whatever it really is.
 */
export function threats(
  table: EpicTable,
  route: Route,
  rough: boolean,
  enemies = enemiesOf(table.view, route.unit.seat),
): { enemy: Detachment; shots: Opening[] }[] {
  if (!isFlyer(route.unit) || (route.course.distance === 0 && route.elevation === route.mover.elevation)) return [];
  return enemies.flatMap((enemy) => {
    const busy = enemy.kind !== 'floater' && isEngaged(table.view, enemy);
    if (enemy.kind === 'thruster' || busy || enemy.fired.length >= enemy.profile.weapons.length) return [];
    const order = orderOf(table.view, enemy) ?? 'first-fire';
    const shots = openings(route, enemy, longestRange(enemy), rough, (mover) =>
      volleyBetween(table, enemy, order, mover, true),
    );
    return shots.length > 0 ? [{ enemy, shots }] : [];
  });
}
