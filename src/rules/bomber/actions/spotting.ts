import { held, needed, optionName, refuse, refuseUnused, unitById } from '../../toolkit.ts';
import { aircraftAt, countsUnless, type Moment } from '../go.ts';
import type { BomberTable } from '../kit.ts';
import { type Aircraft, ability, areApart, rivalsOf, type Seen } from '../records/aircraft.ts';
import { type Aspect, type Bearing, GUNS, gunsThatBear, type Lookout, spotFighter } from '../resolvers/guns.ts';
import { readNumbers } from './crews.ts';
import { dodgeFault } from './dodging.ts';
import { rivalNamed } from './gunnery.ts';
import { move, resolver } from './inputs.ts';
import { inPlay, type Named, type NamedInGame, nameOf } from './lookup.ts';

const LOOKING: Moment = { steps: ['spot'], types: ['lancaster'], rule: 'looks out when a JU88 has just moved' };

/** The JU88 that has just moved, and has met its flak. */
const approaching = ({ view: { agenda } }: BomberTable): string | undefined =>
  agenda[0]?.kind === 'spot' ? agenda[0].fighter : undefined;

interface Watch extends Named {
  lookouts: Lookout[];
  pilot: number;
  fighter?: Seen;
  bearing?: Bearing;
}

export function watchBy(aircraft: Aircraft, fighter: Seen, aspect: Aspect): NamedInGame<Watch> & { fighter: Seen } {
  const lookouts = gunsThatBear('lancaster', aspect).map((gun) => ({
    role: GUNS[gun].firer,
    ability: ability(aircraft, GUNS[gun].firer),
  }));
  return { aircraft, fighter, bearing: aspect.bearing, lookouts, pilot: ability(aircraft, 'pilot') };
}

export const spot = resolver('spot', {
  description: 'Gunners look for a JU88 in the next hex',
  only: 'own',
  namesUnit: countsUnless('gunners', 'lancaster'),
  due(input, table) {
    const aircraft = aircraftAt(table, input.aircraft, LOOKING);
    const fighter = approaching(table);
    const fault = dodgeFault(aircraft, table.options);
    if (fault) refuse(`${fault}.`);
    if (!table.view.agenda.some(({ kind }) => kind === 'spot' || kind === 'sighting'))
      refuse(`Not now: ${aircraft.name} ${LOOKING.rule}, before it fires.`);
    if (fighter && rivalNamed(table, aircraft, input.fighter ?? fighter, 'fighter').id !== fighter)
      refuse(`It is ${unitById(table.view, fighter).name} that has just moved.`);
    return fighter !== undefined && !table.view.looking;
  },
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
    const aircraft = aircraftAt(table, input.aircraft, LOOKING);
    const fighter = rivalNamed(table, aircraft, input.fighter ?? approaching(table), 'fighter');
    if (aircraft.track.go.spotted.includes(fighter.id))
      refuse(`${aircraft.name}’s gunners have looked for ${fighter.name} this round.`);
    const watch = watchBy(aircraft, fighter, {
      bearing: input.bearing ?? refuse(`Say where ${fighter.name} is with ${optionName('bearing')}.`),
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
    const { go } = aircraft.track;
    go.spotted.push(watch.fighter.id);
    if (!play.scenario && watch.bearing) go.bearings = { ...go.bearings, [watch.fighter.id]: watch.bearing };
    go.mayDodge = warning === 'may-dodge';
    if (!go.mayDodge || play.scenario) return undefined;
    play.state.agenda.unshift({ kind: 'dodge', unit: aircraft.id, fighter: watch.fighter.id });
    return { next: 'One hex in any forward direction, and one level up or down' };
  },
});

/** The fighter is next to a Lancaster, by its own word, and every other has been ruled out. */
export function mustBeBeside({ view }: BomberTable, aircraft: Seen, fighter: Seen): boolean {
  const others = rivalsOf(fighter, view.units).filter(({ id }) => id !== aircraft.id);
  return fighter.track.go.contact === true && others.every((other) => areApart(fighter, other));
}

export const noFighter = move('no-fighter', {
  description: 'Do not look: the JU88 is not in the next hex, unless it can be nowhere else',
  hidden: true,
  only: 'own',
  gather(input, table) {
    const aircraft = aircraftAt(table, input.aircraft, LOOKING);
    const fighter = table.view.agenda[0]?.unit === aircraft.id && approaching(table);
    if (!fighter) refuse(`${aircraft.name} ${LOOKING.rule}.`);
    const seen = unitById(table.view, fighter);
    return { aircraft, fighter: seen, beside: mustBeBeside(table, aircraft, seen) };
  },
  apply({ aircraft, fighter, beside }, play) {
    inPlay(play, aircraft).track.go.spotted.push(fighter.id);
    const { track } = inPlay(play, fighter);
    if (!beside) track.apart = [...(track.apart ?? []), aircraft.id];
    const headline = beside ? `${aircraft.name} does not look out` : `${fighter.name} is not next to ${aircraft.name}`;
    play.tell('everyone', { headline }, 'routine');
  },
});
