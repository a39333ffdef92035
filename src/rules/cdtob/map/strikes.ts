import type { Dice, Point } from '../../toolkit.ts';
import {
  inRange,
  lowest,
  ONLOOKER,
  perform,
  pointOf,
  range,
  scenarioOf,
  underSquare,
  unitById,
} from '../../toolkit.ts';
import { callFireAction, sightingText } from '../actions/artillery.ts';
import { attackAction } from '../actions/attack.ts';
import { fightersAction } from '../actions/fighters.ts';
import { flakAction } from '../actions/flak.ts';
import { redirectAction } from '../actions/redirect.ts';
import type { CdtobKit, CdtobPlay, CdtobTable } from '../kit.ts';
import { enemyFighterOver, flyerOf, isStriker } from '../records/sorties.ts';
import { aimAt, canHurt, type Weapon, weaponOf } from '../resolvers/attack.ts';
import { barredBy, PATROL_RADIUS } from '../resolvers/fighters.ts';
import { MORALE_RADIUS } from '../resolvers/morale.ts';
import { type Aircraft, type FlakPriority, type Stand, type State, sideRecord } from '../state.ts';
import {
  bearingOn,
  exposedTo,
  type Flak,
  guideTo,
  gunsAgainst,
  inSquare,
  patrollers,
  patrolsOver,
  reachToSpot,
  type Sited,
  sitedAircraft,
  sitedStands,
  squareOf,
  whySilentAt,
} from './field.ts';

type Airborne = Sited<Aircraft>;

const stillFlying = (state: State, wanted: (aircraft: Aircraft) => boolean): Airborne[] =>
  sitedAircraft(state).filter((aircraft) => !aircraft.sortie?.end && wanted(aircraft));

const flyer = (aircraft: Aircraft): ReturnType<typeof flyerOf> =>
  flyerOf(aircraft, aircraft.sortie?.mission ?? 'attack');

function rollRedirection(play: CdtobPlay, aircraft: Airborne): void {
  const { sortie } = unitById(play.state, aircraft.id, 'aircraft');
  if (!sortie?.alternative) return;
  const { alternative } = sortie;
  const point = perform(
    play,
    redirectAction,
    {
      flyer: flyer(aircraft),
      guide: guideTo(play.seenBy(ONLOOKER), aircraft.seat, aircraft),
      patrolled: barredBy(patrolsOver(patrollers(play.state), aircraft.seat, alternative)),
      places: { primary: squareOf(play, aircraft), alternative: squareOf(play, alternative) },
    },
    { routine: (point) => point === 'primary' },
  );
  if (point === 'alternative') sortie.at = alternative;
  sortie.alternative = undefined;
}

function isPreferred(priority: FlakPriority, { profile: { role } }: Aircraft): boolean {
  return priority === 'bombers' ? role === 'fighter-bomber' || role === 'light' : role === priority;
}

function targetOf(table: CdtobTable, gun: Flak, aircraft: readonly Airborne[]): Airborne | undefined {
  const open = aircraft.filter((target) => target.seat !== gun.seat && !whySilentAt(table, gun, target));
  const preferred = open.filter((target) => isPreferred(sideRecord(table.view, gun.seat).priority, target));
  return lowest(preferred.length > 0 ? preferred : open, (target) => range(gun, target));
}

/** Every gun that has a shot must take it. Guns that an abort leaves without a target look for another. */
function fireFlak(play: CdtobPlay, wanted: (aircraft: Aircraft) => boolean): void {
  if (stillFlying(play.state, wanted).length === 0) return;
  const table = play.seenBy(ONLOOKER);
  let ready = play.seats.flatMap((seat) => gunsAgainst(table, seat));
  for (;;) {
    const targets = stillFlying(play.state, wanted);
    const aims = new Map(ready.map((gun) => [gun, targetOf(table, gun, targets)]));
    const target = targets.find((each) => ready.some((gun) => aims.get(gun) === each));
    if (!target) return;
    const guns = bearingOn(table, ready, target).filter((gun) => aims.get(gun) === target);
    const { fired } = perform(
      play,
      flakAction,
      {
        flyer: flyer(target),
        shots: guns.map(({ id, name, gun }) => ({ id, name, gun })),
        silent: [],
        penalty: target.sortie?.penalty ?? 0,
        rules: play.options,
        automatic: true,
      },
      { routine: ({ fate, penalty }) => fate === 'attacks' && penalty === 0 },
    );
    ready = ready.filter((gun) => aims.get(gun) && !guns.slice(0, fired).includes(gun));
  }
}

/** The closest one or two. Dice settle a tie, unless all that tie are attacked anyway. */
function closest(count: number, groups: readonly Sited<Stand>[][], dice: Dice): Sited<Stand>[] {
  const chosen: Sited<Stand>[] = [];
  for (const group of groups) {
    const left = [...group];
    while (chosen.length < count && left.length > 0) {
      const index = chosen.length + left.length > count ? dice.roll(left.length, 'Which of the closest') - 1 : 0;
      chosen.push(...left.splice(index, 1));
    }
  }
  return chosen;
}

function makeAttack(play: CdtobPlay, aircraft: Airborne): void {
  const { options: rules, state } = play;
  const weapon = weaponOf(aircraft.profile, aircraft.sortie?.mission === 'strafe', rules);
  const groups = inSquare(exposedTo(play.seenBy(ONLOOKER), aircraft.seat), aircraft, weapon);
  const hurt = groups.map((group) => group.filter(({ type }) => canHurt(weapon, type)));
  const ids = (stands: readonly Stand[]): string[] => stands.map(({ id }) => id);
  const split = weapon.attacks > 1 && !aircraft.sortie?.concentrate;
  state.bursts.push(pointOf(aircraft));
  perform(play, attackAction, {
    attacker: aircraft.name,
    flyer: flyer(aircraft),
    weapon,
    penalty: aircraft.sortie?.penalty ?? 0,
    targets: aimAt(weapon, weapon.kind === 'he' ? hurt.flat() : closest(split ? 2 : 1, hurt, play.dice), split),
    inSquare: ids(groups.flat()),
    near: ids(sitedStands(state).filter((stand) => inRange(aircraft, stand, MORALE_RADIUS))),
    notes: [],
    rules,
  });
}

/** Enemy patrols that overlap pair off, the nearest pair first. */
function fightersEngage(play: CdtobPlay): void {
  const free = patrollers(play.state).filter(({ sortie }) => !sortie?.end);
  const pairs = free.flatMap((first, index) =>
    free
      .slice(index + 1)
      .flatMap((second) =>
        first.seat !== second.seat && inRange(first, second, 2 * PATROL_RADIUS) ? [{ first, second }] : [],
      ),
  );
  const pair = lowest(pairs, ({ first, second }) => range(first, second));
  if (!pair) return;
  perform(play, fightersAction, { ...pair, rules: play.options });
  fightersEngage(play);
}

export function resolveStrikes(play: CdtobPlay): void {
  play.state.bursts = [];
  for (const aircraft of stillFlying(play.state, isStriker)) rollRedirection(play, aircraft);
  fireFlak(play, isStriker);
  for (const aircraft of stillFlying(play.state, isStriker)) makeAttack(play, aircraft);
  fightersEngage(play);
}

/** Our stand-in for the parent game's artillery. */
const barrage = (factor: number, square: number): Weapon => ({
  kind: 'he',
  hit: factor,
  square,
  attacks: 1,
  penetration: 0,
});

/** Flak at a spotter that has just been placed, then its call for fire. */
export function resolveSpotter(play: CdtobPlay, id: string, at: Point, target: Sited<Stand> | undefined): void {
  fireFlak(play, (aircraft) => aircraft.id === id);
  const { name, seat, pilot, sortie } = unitById(play.state, id, 'aircraft');
  const battery = scenarioOf<CdtobKit>(play).sides.find((side) => side.name === seat)?.battery;
  if (sortie?.end || !target || !battery || enemyFighterOver(play.state, seat)) return;
  const sighting = sightingText(range(at, target), reachToSpot(play.seenBy(ONLOOKER), target));
  const call = {
    id,
    name,
    battery: battery.link,
    caller: pilot,
    suppressed: false,
    rules: play.options,
    sighting,
    target: target.name,
  };
  if (!perform(play, callFireAction, call) || play.options['ground-fire']) return;
  const weapon = barrage(battery.factor, play.options['barrage-square']);
  const targets = underSquare(sitedStands(play.state), target, weapon.square);
  const notes = ['The barrage is our house rule'];
  perform(play, attackAction, {
    attacker: battery.name,
    weapon,
    penalty: 0,
    targets,
    inSquare: [],
    near: [],
    notes,
    rules: play.options,
  });
}
