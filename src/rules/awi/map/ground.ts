import type { Battlefield, Point, Pose } from '../../toolkit.ts';
import {
  bearing,
  coverAt,
  distance,
  does,
  inArc,
  inRange,
  lowest,
  march,
  pointOf,
  range,
  scenarioOf,
  shifted,
  sightBlocker,
  spansIn,
  terrainName,
  within,
} from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { livingTroops } from '../records/troops.ts';
import { reachOf } from '../resolvers/combat.ts';
import type { State, Troops } from '../state.ts';

/** Units are points that keep this many inches apart. At this distance they touch. */
export const CONTACT = 2;

/** A battle on the bot's table, whether it is being read or changed. */
export interface Battle {
  state: State;
  options: Options;
  field: Battlefield;
}

export function battleOf(game: AwiTable | AwiPlay): Battle {
  return { state: 'view' in game ? game.view : game.state, options: game.options, field: scenarioOf(game).table };
}

export function at(unit: Troops): Pose {
  if (!unit.at) throw new Error(`${unit.name} was never deployed`);
  return unit.at;
}

export const enemiesOf = ({ state }: Battle, unit: Troops): Troops[] =>
  livingTroops(state).filter(({ seat }) => seat !== unit.seat);

export const friendsOf = ({ state }: Battle, unit: Troops): Troops[] =>
  livingTroops(state).filter(({ seat, id }) => seat === unit.seat && id !== unit.id);

export const nearestEnemy = (battle: Battle, unit: Troops, from: Point = at(unit)): Troops | undefined =>
  lowest(enemiesOf(battle, unit), (enemy) => distance(from, at(enemy)));

export function closeEnemy(battle: Battle, unit: Troops, from: Point = at(unit)): Troops | undefined {
  const enemy = nearestEnemy(battle, unit, from);
  return enemy && inRange(from, at(enemy), battle.options.close) ? enemy : undefined;
}

export const enemyIsClose = (battle: Battle, unit: Troops): boolean => closeEnemy(battle, unit) !== undefined;
export const inCover = ({ field }: Battle, unit: Troops): boolean => coverAt(field, at(unit)) !== 'none';
export const paceOf = ({ options }: Battle, { arm }: Troops): number => options[`${arm}-move`];

export const faces = ({ options }: Battle, unit: Troops, other: Troops): boolean =>
  inArc(at(unit), at(other), 2 * options.arc);

/** Why a unit cannot see an enemy to its front, if it cannot. */
export function whyUnseen(battle: Battle, unit: Troops, target: Troops): string | undefined {
  if (!faces(battle, unit, target))
    return `${does(target.name, 'is', 'are')} more than ${battle.options.arc}° from ${unit.name}’s front. Move to face it first.`;
  const screen = sightBlocker(battle.field, at(unit), at(target));
  return screen && `${unit.name} cannot see ${target.name} past ${terrainName(screen)}.`;
}

export function whyOutOfRange(
  unit: Pick<Troops, 'name' | 'arm'>,
  inches: number,
  options: Options,
): string | undefined {
  const reach = reachOf(unit.arm, options);
  return within(inches, reach) ? undefined : `${unit.name} can shoot ${reach}″, and the target is ${inches}″ away.`;
}

export function whyNoShot(battle: Battle, unit: Troops, target: Troops): string | undefined {
  return whyOutOfRange(unit, range(at(unit), at(target)), battle.options) ?? whyUnseen(battle, unit, target);
}

export const targetsOf = (battle: Battle, unit: Troops): Troops[] =>
  enemiesOf(battle, unit).filter((enemy) => !whyNoShot(battle, unit, enemy));

/** One move in a straight line. */
export interface Stride {
  end: Point;
  inches: number;
  /** The enemy or impassable ground that stopped it. */
  stoppedBy?: string;
  /** The friend that it stopped short of, having no room to stand there. */
  friend?: string;
  /** The obstacle that it crossed, which disorders it. */
  obstacle?: string;
  arrived: boolean;
}

/** A unit passes through friends but cannot stop on them, and halts when it touches an enemy. */
export function stride(battle: Battle, unit: Troops, goal: Point): Stride {
  const from = at(unit);
  const heading = bearing(from, goal);
  const go = (to: Point): ReturnType<typeof march> =>
    march(battle.field, from, to, paceOf(battle, unit), battle.options['rough-cost']);
  const free = go(goal);
  const spansOn = (others: Troops[]): { from: number; to: number; other: Troops }[] =>
    others
      .filter((other) => inRange(from, at(other), free.distance + CONTACT))
      // A hair less than the full spacing, so that a unit that is touching can move off sideways.
      .flatMap((other) =>
        spansIn({ at: at(other), radius: CONTACT - 0.02 }, from, free.end).map((span) => ({ ...span, other })),
      );

  const ahead = enemiesOf(battle, unit).filter((enemy) => inArc({ ...from, heading }, at(enemy), 180));
  const met = lowest(spansOn(ahead), (span) => span.from);
  let inches = met?.from ?? free.distance;
  let friend: string | undefined;
  for (const span of spansOn(friendsOf(battle, unit)).sort((a, b) => b.from - a.from))
    if (span.from < inches && within(inches, span.to + 0.01)) [inches, friend] = [span.from, span.other.name];

  const made = inches === free.distance ? free : go(pointOf(shifted(from, heading, inches)));
  const [obstacle] = made.obstacles;
  return {
    end: made.end,
    inches: made.distance,
    stoppedBy: met?.other.name ?? (free.blockedBy && terrainName(free.blockedBy)),
    friend,
    obstacle: obstacle && terrainName(obstacle),
    arrived: inRange(made.end, goal, 0.05),
  };
}

/** Puts a unit at the end of a stride. Returns what else the reader needs to know. */
export function place(battle: Battle, unit: Troops, { end, obstacle }: Stride, heading: number): string[] {
  unit.track = [...(unit.track?.length ? unit.track : [pointOf(at(unit))]), end];
  unit.at = { ...end, heading: Math.round(heading) % 360 };
  unit.disordered ||= obstacle !== undefined;
  if (unit.allowance) unit.allowance.enemyClose = enemyIsClose(battle, unit);
  return obstacle ? [`Crossing ${obstacle} disorders it`] : [];
}
