import { LONGEST_NAME, sameName } from '../../engine/names.ts';
import type { Veteran } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { clip, plural } from '../../report/text.ts';
import { commission, tellCrews } from './actions/crews.ts';
import type { Aircraft } from './aircraft.ts';
import { type Crew, LANCASTER_ROLES, LOWEST_ABILITY } from './crew.ts';
import type { BomberPlay, State } from './state.ts';

const digitsOf = (crew: Crew): string => LANCASTER_ROLES.map((role) => crew[role] ?? LOWEST_ABILITY).join(' ');

function crewFrom(digits: unknown): Crew {
  const ratings = String(digits).split(' ');
  return Object.fromEntries(LANCASTER_ROLES.map((role, index) => [role, Number(ratings[index]) || LOWEST_ABILITY]));
}

export function survivors({ units }: State): Veteran[] {
  return units
    .filter(({ kind }) => kind === 'lancaster')
    .map(({ seat, name, track, log }) => {
      const lost = track.status === 'lost';
      const operations = track.operations + Number(!lost && track.bombs !== 'loaded');
      const summary = lost ? `lost on operation ${operations + 1}` : `${plural(operations, 'operation')} flown`;
      const record = { operations, crew: digitsOf(log.crew), ratings: digitsOf(log.ratings) };
      return { seat, name: track.crewName ?? name, summary, lost, record, secret: true };
    });
}

/** Between operations, the worst hurt man regains one point. */
function convalesce({ log: { crew, ratings } }: Aircraft): void {
  const hurt = (role: (typeof LANCASTER_ROLES)[number]): number => (ratings[role] ?? 0) - (crew[role] ?? 0);
  const worst = LANCASTER_ROLES.reduce((most, role) => (hurt(role) > hurt(most) ? role : most));
  if (hurt(worst) > 0) crew[worst] = (crew[worst] ?? 0) + 1;
}

/** The Lancaster that a veteran crew will fly: its seat's next, or on the players' own table a new one if need be. */
function aircraftFor(play: BomberPlay, { seat, name }: Veteran): Aircraft | undefined {
  const { units } = play.state;
  const free = units.filter((unit) => unit.kind === 'lancaster' && unit.seat === seat && !unit.track.crewName);
  const namesake = free.find((unit) => sameName(unit.name, name));
  if (namesake || play.scenario) return namesake ?? free[0];
  if (units.length >= MOST_UNITS) return undefined;
  const taken = (wanted: string): boolean => units.some((unit) => sameName(unit.name, wanted));
  let unique = name;
  for (let number = 2; taken(unique); number++) unique = `${clip(name, LONGEST_NAME - 4)} ${number}`;
  return commission(play, { name: unique, seat, kind: 'lancaster' });
}

export function enlist(play: BomberPlay, veterans: readonly Veteran[]): void {
  for (const veteran of veterans.filter(({ lost }) => !lost)) {
    const { seat, name, record } = veteran;
    const aircraft = aircraftFor(play, veteran);
    if (!aircraft) continue;
    aircraft.track.crewName = name;
    const operations = Number(record.operations);
    if (operations >= play.options['tour-length'])
      play.tell('everyone', {
        headline: `The crew of ${name} has finished its tour, and a new one takes its place`,
        tone: 'good',
      });
    else {
      aircraft.track.operations = operations;
      Object.assign(aircraft.log, { crew: crewFrom(record.crew), ratings: crewFrom(record.ratings) });
      convalesce(aircraft);
      play.tell(
        'everyone',
        { headline: `${aircraft.name}’s crew flies operation ${operations + 1} of its tour` },
        'routine',
      );
    }
    if (!play.scenario) tellCrews(play, seat, [aircraft]);
  }
}
