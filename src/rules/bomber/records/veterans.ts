import { plural, type VeteranRules } from '../../toolkit.ts';
import { commission, tellCrews } from '../actions/crews.ts';
import type { BomberKit } from '../kit.ts';
import { type Crew, LANCASTER_ROLES } from '../resolvers/crew.ts';
import type { Aircraft } from './aircraft.ts';

interface Tour {
  operations: number;
  crew: Crew;
  /** The crew's ratings when unhurt. */
  ratings: Crew;
}

/** Between operations, the worst hurt man regains one point. */
function convalesce({ log: { crew, ratings } }: Aircraft): void {
  const hurt = (role: (typeof LANCASTER_ROLES)[number]): number => (ratings[role] ?? 0) - (crew[role] ?? 0);
  const worst = LANCASTER_ROLES.reduce((most, role) => (hurt(role) > hurt(most) ? role : most));
  if (hurt(worst) > 0) crew[worst] = (crew[worst] ?? 0) + 1;
}

/** A Lancaster's crew flies on, with its wounds, to the end of its tour. */
export const veterans: VeteranRules<BomberKit, Tour> = {
  secret: true,
  serviceOf({ kind, track, log: { crew, ratings } }) {
    if (kind !== 'lancaster') return undefined;
    const lost = track.status === 'lost';
    const operations = track.operations + Number(!lost && track.bombs !== 'loaded');
    const summary = lost ? `lost on operation ${operations + 1}` : `${plural(operations, 'operation')} flown`;
    return { summary, lost, record: { operations, crew, ratings } };
  },
  fits: (_tour, { kind }) => kind === 'lancaster',
  add: (_tour, identity, play) => commission(play, { ...identity, kind: 'lancaster' }),
  apply({ operations, crew, ratings }, aircraft, play) {
    const fliesOn = operations < play.options['tour-length'];
    if (fliesOn) {
      aircraft.track.operations = operations;
      Object.assign(aircraft.log, { crew: { ...crew }, ratings: { ...ratings } });
      convalesce(aircraft);
    }
    if (!play.scenario) tellCrews(play, aircraft.seat, [aircraft]);
    return fliesOn
      ? `its crew flies operation ${operations + 1} of its tour`
      : 'its crew has finished its tour, and a new one takes its place';
  },
};
