import { findUnit, held, needed, optionName, perform, plural, refuse } from '../../toolkit.ts';
import { aircraftAt, countsUnless, dueAt, type Moment, takeUp } from '../go.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { type Aircraft, ability, areApart, hasPower, isFlying, rivalsOf, type Seen } from '../records/aircraft.ts';
import { owe } from '../records/cards.ts';
import { TYPES } from '../resolvers/flying.ts';
import {
  type Aspect,
  BEARINGS,
  type Bearing,
  fire as burst,
  GUNS,
  type GunName,
  gunsThatBear,
} from '../resolvers/guns.ts';
import { cardsLabel } from './flak.ts';
import { move, resolver } from './inputs.ts';
import { airborne, inPlay, type Named, type NamedInGame } from './lookup.ts';
import { refuseUntilPulledOut } from './piloting.ts';

const FIRING: Moment = { steps: ['fly', 'fire'], rule: 'fires in its own go: before it moves, and after the flak' };

export function rivalNamed(table: BomberTable, aircraft: Aircraft, typed: string | undefined, option: string): Seen {
  const rivals = rivalsOf(aircraft, table.view.units);
  const enemies = rivals.filter(({ seat }) => table.areEnemies(seat, aircraft.seat));
  const only = enemies.length === 1 ? enemies[0]?.id : undefined;
  const other: Seen = airborne(findUnit(table, needed(typed ?? only, option)));
  return rivals.includes(other)
    ? other
    : refuse('A JU88 fights only other players’ Lancasters, and a Lancaster only other players’ JU88s.');
}

function refuseOutOfArc(gun: GunName, { bearing, above }: Partial<Aspect>): void {
  const levels = above === undefined ? [-1, 0, 1] : [above];
  const bearings = bearing ? [bearing] : BEARINGS;
  if (bearings.some((one) => levels.some((level) => GUNS[gun].bears({ bearing: one, above: level })))) return;
  const height = above === 0 ? 'level' : above && `${Math.abs(above)} ${above > 0 ? 'above' : 'below'}`;
  refuse(
    `The ${GUNS[gun].name.toLowerCase()} covers ${GUNS[gun].arc}. This target is ${[bearing, height].filter(Boolean).join(' and ')}.`,
  );
}

/** A target stays in one hex while the guns fire, and no two share one. */
function refuseContradiction(aircraft: Aircraft, target: Seen, bearing: Bearing): void {
  const { name, track } = aircraft;
  const { bearings = {} } = track.go;
  if (areApart(aircraft, target))
    refuse(`${name} is not next to ${target.name}: they were said to be apart, and neither has moved since.`);
  const known = bearings[target.id];
  if (known && known !== bearing)
    refuse(`${name} has just had ${target.name} ${known}, and neither has moved, so it is not ${bearing}.`);
  if (!known && Object.values(bearings).includes(bearing))
    refuse(`Another aircraft is in the hex ${bearing} of ${name}.`);
}

/** A fixed gun covers one hex, so to fire it is to say where the target is. */
function bearingFor(gun: GunName, target: Seen, above: number): Bearing {
  const [only, ...others] = BEARINGS.filter((bearing) => GUNS[gun].bears({ bearing, above }));
  return only && others.length === 0 ? only : refuse(`Say where ${target.name} is with ${optionName('bearing')}.`);
}

interface Shot extends Named {
  /** On the players' own table. */
  bearing?: Bearing;
  gun: GunName;
  ability: number;
  target?: Seen;
}

const shotBy = (aircraft: Aircraft, gun: GunName, target: Seen): NamedInGame<Shot> & { target: Seen } => ({
  aircraft,
  gun,
  target,
  ability: ability(aircraft, GUNS[gun].firer),
});

export const fire = resolver('fire', {
  description: 'Fire one gun at the next hex',
  only: 'own',
  namesUnit: countsUnless('ability'),
  due: dueAt(FIRING),
  quick(input): Shot {
    refuseOutOfArc(input.gun, input);
    return { gun: input.gun, ability: needed(input.ability, 'ability', 'aircraft') };
  },
  gather({ gun, ...input }, table): NamedInGame<Shot> & { target: Seen } {
    const aircraft = aircraftAt(table, input.aircraft, FIRING);
    refuseUntilPulledOut(aircraft);
    const { name, kind, track } = aircraft;
    const called = GUNS[gun].name.toLowerCase();
    if (GUNS[gun].on !== kind) refuse(`A ${TYPES[kind].name} has no ${called}.`);
    if (!hasPower(aircraft, gun)) refuse(`${name}’s ${called} lost its power with its engine.`);
    if (track.go.fired.includes(gun))
      refuse(`${name}’s ${called} has fired. Each gun fires once before the aircraft moves, and once after.`);
    const target = rivalNamed(table, aircraft, input.target, 'target');
    const above = held(target, `height above ${name}`, target.track.height - track.height, input.above);
    const stated = input.bearing ?? track.go.bearings?.[target.id];
    refuseOutOfArc(gun, { bearing: stated, above });
    const bearing = stated ?? bearingFor(gun, target, above);
    refuseContradiction(aircraft, target, bearing);
    held(aircraft, `${GUNS[gun].firer} ability`, ability(aircraft, GUNS[gun].firer), input.ability);
    return { ...shotBy(aircraft, gun, target), bearing };
  },
  resolve: (shot, dice) => burst(shot.gun, shot.ability, dice),
  report({ hits, cards }, { aircraft, gun, target }) {
    const { name, cardsPerHit } = GUNS[gun];
    const firer = aircraft ? `${aircraft.name}’s ${name.toLowerCase()}` : name;
    const rate = cardsPerHit < 1 ? 'one card for every two hits' : `${plural(cardsPerHit, 'card')} a hit`;
    const struck = target ? `hits ${target.name}` : `scores ${plural(hits, 'hit')}`;
    return {
      headline:
        cards > 0
          ? `${firer} ${struck}: ${plural(cards, 'damage card')}`
          : `${firer} does no damage${target ? ` to ${target.name}` : ''}`,
      reasons: [`${plural(hits, 'hit')}, at ${rate}`],
      // Both sides read it, and damage is red whoever suffers it.
      tone: cards === 0 ? undefined : target ? 'bad' : 'good',
    };
  },
  label: ({ cards }) => cardsLabel(cards),
  explain: (shot) => [
    `Each die is taken from ability ${shot.ability}, and what is left is hits`,
    `It covers ${GUNS[shot.gun].arc}`,
  ],
  secretOf: ({ aircraft }) => aircraft.seat,
  apply({ cards }, { aircraft, gun, target, bearing }, play) {
    const firer = inPlay(play, aircraft);
    const { go } = firer.track;
    takeUp(play, firer);
    go.fired.push(gun);
    if (bearing) go.bearings = { ...go.bearings, [target.id]: bearing };
    owe(play, { deck: 'damage', count: cards, to: target.id, by: aircraft.id });
    return undefined;
  },
});

const gunsReady = (aircraft: Aircraft, aspect: Aspect): GunName[] =>
  gunsThatBear(aircraft.kind, aspect).filter(
    (gun) => hasPower(aircraft, gun) && !aircraft.track.go.fired.includes(gun),
  );

/** Every gun that bears fires, for as long as the target flies. */
export function fireAll(play: BomberPlay, aircraft: Aircraft, target: Aircraft, aspect: Aspect): void {
  const bearing = play.scenario ? undefined : aspect.bearing;
  for (const gun of gunsReady(aircraft, aspect))
    if (isFlying(target))
      perform(
        play,
        fire,
        { ...shotBy(aircraft, gun, target), bearing },
        { routine: ({ cards }) => cards === 0, unasked: true },
      );
}

export const openFire = move('open-fire', {
  description: 'Fire every gun that bears',
  hidden: true,
  only: 'own',
  due: dueAt(FIRING),
  gather(input, table) {
    const aircraft = aircraftAt(table, input.aircraft, FIRING);
    const target = rivalNamed(table, aircraft, input.target, 'target');
    const aspect = { bearing: input.bearing, above: target.track.height - aircraft.track.height };
    refuseUntilPulledOut(aircraft);
    refuseContradiction(aircraft, target, aspect.bearing);
    if (gunsReady(aircraft, aspect).length === 0)
      refuse(`${aircraft.name} has no gun left that bears on ${target.name} there.`);
    return { aircraft, target, aspect };
  },
  apply: ({ aircraft, target, aspect }, play) => fireAll(play, inPlay(play, aircraft), inPlay(play, target), aspect),
});
