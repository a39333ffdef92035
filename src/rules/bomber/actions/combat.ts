import { findUnit, held, listed, needed, optionName, plural, refuse, refuseUnused } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import { barrageOn } from '../map/sky.ts';
import { type Aircraft, ability, hasPower, rivalsOf, type Seen } from '../records/aircraft.ts';
import { owe } from '../records/cards.ts';
import { type Barrage, flak as barrage, FLAK_RANGE } from '../resolvers/flak.ts';
import { TYPES } from '../resolvers/flying.ts';
import {
  type Aspect,
  BEARINGS,
  fire as burst,
  GUNS,
  type GunName,
  gunsThatBear,
  type Lookout,
  spotFighter,
} from '../resolvers/guns.ts';
import { readNumbers } from './crews.ts';
import { dodgeFault } from './dodging.ts';
import { button, resolver } from './inputs.ts';
import { airborne, inPlay, myFlying, type Named, type NamedInGame, nameOf } from './lookup.ts';

const MOST_BATTERIES = 12;
const cardsLabel = (cards: number): string[] => [plural(cards, 'card'), ...(cards > 0 ? ['Any damage'] : [])];

function readRanges(range: number, more: string | undefined): number[] {
  const ranges = [range, ...(more === undefined ? [] : readNumbers('more', more, 0, 99))];
  if (ranges.length > MOST_BATTERIES) refuse(`Give at most ${MOST_BATTERIES} batteries at a time.`);
  if (ranges.some((hexes) => hexes > FLAK_RANGE))
    refuse(`Flak reaches only ${FLAK_RANGE} hexes. Leave out any battery further off.`);
  return ranges;
}

interface UnderFlak {
  barrage: Barrage;
  aircraft?: Seen;
}

export const flak = resolver('flak', {
  description: 'Flak at the end of a move',
  only: 'own',
  quick({ range, height, more, ju88 = false }, options): UnderFlak {
    const ranges = readRanges(range, more);
    return {
      barrage: {
        ranges,
        height: needed(height, 'height', 'aircraft'),
        friendly: ju88,
        cover: 0,
        cap: options['flak-cap'],
      },
    };
  },
  gather(input, table): UnderFlak & { aircraft: Seen } {
    const aircraft = myFlying(table, input.aircraft);
    held(aircraft, 'height', aircraft.track.height, input.height);
    if (input.ju88 !== undefined) held(aircraft, 'type', aircraft.kind, input.ju88 ? 'ju88' : 'lancaster');
    return {
      aircraft,
      barrage: barrageOn(aircraft, readRanges(input.range, input.more), table.options, table.view.weather),
    };
  },
  resolve: (given, dice) => barrage(given.barrage, dice),
  report({ fired, cards }, { aircraft, barrage: { height, cover, cap, friendly } }) {
    const name = aircraft?.name ?? (friendly ? 'the JU88' : 'the aircraft');
    if (!fired) return { headline: `The flak recognises ${name} and holds its fire` };
    const mistake = friendly ? ', taking it for a Blenheim' : '';
    const why = `Each battery rolls 2D6, less ${listed(['its range', `height ${height}`, ...(cover ? [`${cover} for cloud`] : [])])}`;
    return {
      headline:
        cards > 0 ? `Flak hits ${name}${mistake}: ${plural(cards, 'damage card')}` : `Flak misses ${name}${mistake}`,
      reasons: aircraft?.track.at && cards === 0 ? undefined : [cap > 0 ? `${why}, for at most ${cap} cards` : why],
      tone: cards > 0 ? 'bad' : 'good',
    };
  },
  label: ({ cards }) => cardsLabel(cards),
  explain: ({ barrage: { ranges, height } }) => [`2D6 less the range (${ranges.join(', ')}) and height ${height}`],
  apply({ cards }, { aircraft }, play) {
    owe(play, { deck: 'damage', count: cards, to: aircraft.id });
    return undefined;
  },
});

function rivalNamed(table: BomberTable, aircraft: Aircraft, typed: string | undefined, option: string): Seen {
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

interface Shot extends Named {
  gun: GunName;
  ability: number;
  target?: Seen;
}

export const shotBy = (aircraft: Aircraft, gun: GunName, target: Seen): NamedInGame<Shot> & { target: Seen } => ({
  aircraft,
  gun,
  target,
  ability: ability(aircraft, GUNS[gun].firer),
});

export const fire = resolver('fire', {
  description: 'Fire one gun at the next hex',
  only: 'own',
  quick(input): Shot {
    refuseOutOfArc(input.gun, input);
    return { gun: input.gun, ability: needed(input.ability, 'ability', 'aircraft') };
  },
  gather({ gun, ...input }, table): NamedInGame<Shot> & { target: Seen } {
    const aircraft = myFlying(table, input.aircraft);
    const { name, kind, track } = aircraft;
    const called = GUNS[gun].name.toLowerCase();
    if (GUNS[gun].on !== kind) refuse(`A ${TYPES[kind].name} has no ${called}.`);
    if (!hasPower(aircraft, gun)) refuse(`${name}’s ${called} lost its power with its engine.`);
    if (track.go.fired.includes(gun))
      refuse(`${name}’s ${called} has fired. Each gun fires once before the aircraft moves, and once after.`);
    const target = rivalNamed(table, aircraft, input.target, 'target');
    const above = held(target, `height above ${name}`, target.track.height - track.height, input.above);
    refuseOutOfArc(gun, { bearing: input.bearing, above });
    held(aircraft, `${GUNS[gun].firer} ability`, ability(aircraft, GUNS[gun].firer), input.ability);
    return shotBy(aircraft, gun, target);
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
  apply({ cards }, { aircraft, gun, target }, play) {
    inPlay(play, aircraft).track.go.fired.push(gun);
    owe(play, { deck: 'damage', count: cards, to: target.id, by: aircraft.id });
    return undefined;
  },
});

interface Watch extends Named {
  lookouts: Lookout[];
  pilot: number;
  fighter?: Seen;
}

export function watchBy(aircraft: Aircraft, fighter: Seen, aspect: Aspect): NamedInGame<Watch> & { fighter: Seen } {
  const lookouts = gunsThatBear('lancaster', aspect).map((gun) => ({
    role: GUNS[gun].firer,
    ability: ability(aircraft, GUNS[gun].firer),
  }));
  return { aircraft, fighter, lookouts, pilot: ability(aircraft, 'pilot') };
}

export const spot = resolver('spot', {
  description: 'Gunners look for a JU88 in the next hex',
  only: 'own',
  quick(input): Watch {
    refuseUnused(input, ['bearing'], 'picks the gunners of a Lancaster in a game, and none is named');
    const abilities = readNumbers('gunners', needed(input.gunners, 'gunners', 'aircraft'), 1, 9);
    if (abilities.length > 2) refuse('At most two gunners face any one way. Give one ability or two.');
    return {
      lookouts: abilities.map((rating) => ({ ability: rating })),
      pilot: needed(input.pilot, 'pilot', 'aircraft'),
    };
  },
  gather(input, table): NamedInGame<Watch> & { fighter: Seen } {
    const aircraft = myFlying(table, input.aircraft, 'lancaster');
    const fighter = rivalNamed(table, aircraft, input.fighter, 'fighter');
    if (aircraft.track.go.spotted.includes(fighter.id))
      refuse(`${aircraft.name}’s gunners have looked for ${fighter.name} this round.`);
    const watch = watchBy(aircraft, fighter, {
      bearing: input.bearing ?? 'astern',
      above: fighter.track.height - aircraft.track.height,
    });
    if (watch.lookouts.length === 0)
      refuse(`No gunner covers ${fighter.name} at that bearing and height, so nobody can see it.`);
    if (input.gunners !== undefined)
      refuse(`The game holds ${aircraft.name}’s gunners. Leave ${optionName('gunners')} out.`);
    held(aircraft, 'pilot ability', watch.pilot, input.pilot);
    return watch;
  },
  resolve: ({ lookouts, pilot }, dice) => spotFighter(lookouts, pilot, dice),
  report(warning, watch) {
    const [name, fighter] = [nameOf(watch, 'The Lancaster'), watch.fighter?.name ?? 'the fighter'];
    const headlines = {
      unseen: `${name} does not see ${fighter} coming`,
      'too-late': `${name} sees ${fighter}, but the pilot is too slow`,
      'may-dodge': `${name} sees ${fighter} in time to dodge`,
    };
    const next =
      warning === 'may-dodge' && !watch.aircraft
        ? 'One hex in any forward direction, and one level up or down'
        : undefined;
    return { headline: headlines[warning], next, tone: warning === 'may-dodge' ? 'good' : 'bad' };
  },
  label: (warning) => ({ unseen: 'Not seen', 'too-late': 'Seen, but too late', 'may-dodge': 'May dodge' })[warning],
  secretOf: ({ aircraft }) => aircraft.seat,
  apply(warning, watch, play) {
    const aircraft = inPlay(play, watch.aircraft);
    aircraft.track.go.spotted.push(watch.fighter.id);
    const fault = dodgeFault(aircraft, play.options);
    aircraft.track.go.mayDodge = warning === 'may-dodge' && !fault;
    if (warning !== 'may-dodge') return undefined;
    if (fault) return { next: fault };
    const choices = (['level', 'climb', 'dive'] as const).map((level) =>
      button(`Dodge: ${level}`, 'dodge', { aircraft: aircraft.id, level }),
    );
    return play.scenario ? undefined : { next: 'One hex in any forward direction, and one level up or down', choices };
  },
});
