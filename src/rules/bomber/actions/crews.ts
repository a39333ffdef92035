import type { Action, Choice } from '../../toolkit.ts';
import { doneButton, held, listed, needed, newUnits, pick, quoted, refuse, slash, strong } from '../../toolkit.ts';
import { beginGo, undrawn } from '../go.ts';
import type { BomberKit, BomberPlay, BomberTable } from '../kit.ts';
import { type Aircraft, ability, isFlying, newAircraft, ratingsFor } from '../records/aircraft.ts';
import { abilityTest, type Crew, dealCrew, ROLE_NAMES, ROLES } from '../resolvers/crew.ts';
import { type AircraftType, TYPES } from '../resolvers/flying.ts';
import { button, move, resolver } from './inputs.ts';
import { inPlay, myAircraft, type Named, type NamedInGame } from './lookup.ts';

export const crewLine = (crew: Crew): string =>
  ROLES.flatMap((role) => (crew[role] ? [`${ROLE_NAMES[role]} ${strong(crew[role])}`] : [])).join(' · ');

/** Reads a short list of numbers, such as `1 2 3`. */
export function readNumbers(option: string, typed: string, least: number, most: number): number[] {
  const numbers = typed
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length > 0 && numbers.every((value) => Number.isInteger(value) && value >= least && value <= most))
    return numbers;
  return refuse(`${option} takes whole numbers from ${least} to ${most} with spaces between, not ${quoted(typed)}.`);
}

export function commission(
  play: BomberPlay,
  unit: { name: string; seat: string; kind: AircraftType },
  given?: Crew,
): Aircraft {
  const crew = given ?? dealCrew(TYPES[unit.kind].roles, ratingsFor(unit.kind, play.options), play.secretDice);
  play.secretDice.takeLine();
  const aircraft = newAircraft({ id: play.newUnitId(), ...unit }, { ...crew }, play.options);
  play.state.units.push(aircraft);
  return aircraft;
}

export function tellCrews(play: BomberPlay, seat: string, fleet: readonly Aircraft[]): void {
  play.tell([seat], {
    headline: `${seat}’s ${fleet.length === 1 ? 'crew' : 'crews'}`,
    sections: fleet.map(({ name, log }) => ({ title: name, lines: [crewLine(log.crew), `Fuel ${log.fuel}`] })),
    footnote: 'A task needs a D6 under the man’s ability. /bomber log shows this at any time.',
    tone: 'secret',
  });
}

const totalOf = (ratings: readonly number[]): number => ratings.reduce((sum, rating) => sum + rating, 0);

/** Wounds may have made a crew worse than one that is dealt. Only the umpire can make it better. */
function readCrew(kind: AircraftType, typed: string, { viewer, options }: BomberTable): Crew {
  const { name, roles } = TYPES[kind];
  const ratings = readNumbers('crew', typed, 1, 9);
  if (ratings.length !== roles.length) refuse(`crew needs ${roles.length} abilities, in this order: ${listed(roles)}.`);
  const [total, most] = [totalOf(ratings), totalOf(ratingsFor(kind, options))];
  if (total > most && !viewer.umpire)
    refuse(
      `Every ${name}’s crew has abilities that total ${most}, and these total ${total}. Lower them, or raise everybody’s with ${slash(`/game options option:${kind}-crew`)}.`,
    );
  const lowest = Math.min(...ratings);
  if (total === most && !viewer.umpire && ratings[0] === lowest && lowest < Math.max(...ratings))
    refuse('The pilot comes first, and cannot have the lowest ability.');
  return Object.fromEntries(roles.map((role, index) => [role, ratings[index]]));
}

const START: Choice = { label: 'Start the raid', command: 'game start', input: {} };

function adding(kind: AircraftType): Action<BomberKit> {
  const { name: type, stallingSpeed, topSpeed, ceiling } = TYPES[kind];
  return move(`add ${kind}`, {
    description: `Add a ${type} and deal its crew`,
    only: 'own',
    setUp: true,
    discreet: true,
    gather(input, table) {
      if (kind === 'ju88' && (input.speed ?? 0) > table.options['ju88-top-speed'])
        refuse(`A JU88’s top speed in this game is ${table.options['ju88-top-speed']}.`);
      if ((input.speed ?? 0) > (input['top-speed'] ?? topSpeed) || (input.height ?? 0) > (input.ceiling ?? ceiling))
        refuse('It cannot start above its own top-speed or ceiling. Lower its speed or height.');
      return {
        ...input,
        ...newUnits(table, input),
        crew: input.crew === undefined ? undefined : readCrew(kind, input.crew, table),
      };
    },
    apply({ seat, names, speed, height, fuel, crew, ...profile }, play) {
      const fleet = names.map((name) => commission(play, { name, seat, kind }, crew));
      for (const { track, log } of fleet) {
        if (speed || height)
          Object.assign(track, { status: 'flying', speed: speed ?? stallingSpeed, height: height ?? 1 });
        Object.assign(log, { fuel: fuel ?? log.fuel, topSpeed: profile['top-speed'], ceiling: profile.ceiling });
      }
      const [first] = fleet;
      const flying = first && isFlying(first);
      play.tell('everyone', {
        headline: `${seat} adds ${fleet.length > 4 ? `${fleet.length} ${type}s` : listed(names)}`,
        reasons: [
          flying ? `${type} at speed ${first.track.speed}, height ${first.track.height}` : `${type} on the ground`,
          crew ? 'The crew’s abilities were entered by hand.' : 'The crew is dealt in secret.',
        ],
        choices: [
          ...(play.state.agenda.length === 0 ? [START] : []),
          button('Pilot’s log', 'log', { aircraft: first?.id }),
        ],
      });
      tellCrews(play, seat, fleet);
    },
  });
}

export const NEXT_CHIT = button('Draw a chit', 'chit', {});
export const addLancaster = adding('lancaster');
export const addJu88 = adding('ju88');

export const crew = resolver('crew', {
  description: 'Deal a crew’s abilities',
  quick: ({ type = 'lancaster' }, options) => ({ type, ratings: ratingsFor(type, options) }),
  resolve: ({ type, ratings }, dice) => dealCrew(TYPES[type].roles, ratings, dice),
  report: (dealt, { type }) => ({
    headline: `A ${TYPES[type].name} crew`,
    reasons: [crewLine(dealt), 'Every crew shares the same ratings, and the pilot never has the lowest.'],
  }),
  label: ({ pilot }) => `Pilot ${pilot}`,
});

interface Task extends Named {
  who: string;
  ability: number;
}

export const test = resolver('test', {
  description: 'Test a man’s ability',
  only: 'own',
  quick: (input): Task => ({
    who: input.man ? ROLE_NAMES[input.man] : 'Crewman',
    ability: needed(input.ability, 'ability', 'aircraft'),
  }),
  gather(input, table): NamedInGame<Task> {
    const aircraft = myAircraft(table, input.aircraft);
    const { name, roles } = TYPES[aircraft.kind];
    const man = input.man ?? 'pilot';
    if (!roles.some((role) => role === man)) refuse(`A ${name} has no ${man}. Choose ${listed(roles, 'or')}.`);
    return {
      aircraft,
      who: ROLE_NAMES[man],
      ability: held(aircraft, `${man} ability`, ability(aircraft, man), input.ability),
    };
  },
  resolve: (task, dice) => abilityTest(task.ability, task.who, dice),
  report: (passed, { aircraft, who }) => ({
    headline: `${aircraft ? `${aircraft.name}: ` : ''}${who} ${passed ? 'passes' : 'fails'}`,
    tone: passed ? 'good' : 'bad',
  }),
  label: (passed) => (passed ? 'Passes' : 'Fails'),
  explain: (task) => [`Needs a D6 under ${task.ability}`],
  secretOf: ({ aircraft }) => aircraft.seat,
});

interface Cup {
  chits: { id: string; name: string; seat?: string }[];
}

export const chit = resolver('chit', {
  description: 'Draw the next aircraft to move',
  only: 'own',
  due: (_input, { view }) => view.agenda[0]?.kind === 'chit' && !view.looking,
  namesUnit: ({ names }) => names === undefined,
  quick({ names }): Cup {
    const chits = needed(names, 'names')
      .split(';')
      .map((name) => ({ id: '', name: name.trim() }))
      .filter(({ name }) => name);
    return chits.length > 0 ? { chits } : refuse('Give the aircraft’s names, with ; between them.');
  },
  gather(_input, { view }): Cup {
    const chits = undrawn(view.units);
    if (chits.length > 0) return { chits };
    return refuse('No chits are left in the cup. End the round to put them back.', [doneButton('End the round')]);
  },
  resolve: ({ chits }, dice) =>
    pick(
      (sides) => (sides > 1 ? dice.roll(sides, `Chit, of ${sides}`) : 1),
      chits.map(({ id, name }) => ({ id, name })),
    ),
  report: ({ name }) => ({ headline: `${name} moves next` }),
  label: ({ name }) => name,
  apply(drawn, { chits }, play) {
    beginGo(play, inPlay(play, drawn));
    return { reasons: [`${chits.length - 1} left in the cup`] };
  },
});
