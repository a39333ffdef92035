import type { Overlay, Report } from '../../toolkit.ts';
import {
  alongNudges,
  chanceThat,
  gridReference,
  lengthOf,
  listed,
  lowest,
  ownUnit,
  percent,
  perform,
  pointText,
  poseAlong,
  range,
  refuse,
  scenarioOf,
} from '../../toolkit.ts';
import { drop, type NamedRelease, releaseFrom } from '../actions/falls.ts';
import { button, move, orderTo } from '../actions/inputs.ts';
import type { TgwTable } from '../kit.ts';
import { freeCrew, isLost, onTheGround } from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import * as falling from '../resolvers/falling.ts';
import type { Aircraft } from '../state.ts';
import { airAttacks, FURTHEST_SCATTER } from './attacks.ts';
import type { Route } from './flights.ts';
import { open, placeOf, trackOf } from './layout.ts';
import { modelsUnder } from './models.ts';

interface Aiming {
  aircraft: Aircraft;
  flight: Omit<Route, 'land'>;
  along: number;
  release: NamedRelease;
}

function oddsLine({ band }: NamedRelease): string {
  const chance = (result: string): string => percent(chanceThat((dice) => falling.drop(band, dice).result === result));
  const onTheMark = band === 'slow' ? `${chance('on-target')} to land on the mark, ` : '';
  return `${onTheMark}${chance('scattered')} to scatter up to ${inches(FURTHEST_SCATTER[band])}, ${chance('dud')} to be a dud`;
}

function previewAim({ aircraft, flight, along, release }: Aiming, table: TgwTable): Report {
  const { weapon, band, marker, action } = release;
  const field = scenarioOf(table).table;
  const at = poseAlong(flight.start, flight.legs, along);
  const grounded = table.view.units.filter((unit) => onTheGround(unit) && !isLost(unit));
  const beneath = grounded.filter((unit) => {
    const { under, partly } = modelsUnder(unit, at, marker, table.options.base);
    return under + partly > 0;
  });
  const names = beneath.map(({ name, seat }) => (seat === aircraft.seat ? `your own ${name}` : name));
  const nearest = lowest(grounded, (unit) => range(at, placeOf(unit)));
  const forgone = airAttacks(table, aircraft).find(({ by }) => by === action.by);
  const overlays: Overlay[] = [
    ...trackOf(aircraft, table),
    { kind: 'template', at, size: marker, shape: 'round' },
    { kind: 'ring', at, radius: FURTHEST_SCATTER[band] },
  ];
  const input = { aircraft: aircraft.id, weapon, along, by: action.by };
  return {
    ...open.propose(table, {
      headline: `${aircraft.name} aims a ${weapon} at ${gridReference(field, at)}, ${inches(along)} along its path`,
      reasons: [
        ...(names.length > 0 ? [`Under the mark: ${listed(names)}`] : []),
        ...(names.length === 0 && nearest ? [`${inches(range(at, placeOf(nearest)))} from ${nearest.name}`] : []),
        oddsLine(release),
        `It takes the ${action.by}’s action${forgone ? `, and so gives up his shot at ${forgone.target.name}` : ''}`,
      ],
      overlays,
      focus: [at, ...(nearest ? [placeOf(nearest)] : [])],
    }),
    choices: [
      ...alongNudges(field, { verb: 'Drop', along, length: lengthOf(flight.legs) }, (to) =>
        orderTo('aim', { ...input, along: to }),
      ),
      ...freeCrew(aircraft)
        .filter((by) => by !== action.by)
        .map((by) => button(`The ${by} drops it`, 'aim', { ...input, by })),
    ],
  };
}

/** A drop at a point of the player's own, which is picked on a preview. */
export const aim = move('aim', {
  description: 'Aim a grenade or a bomb along the path',
  hidden: true,
  only: 'map',
  gather({ aircraft: typed, along, weapon, by }, table): Aiming {
    const aircraft = ownUnit(table, typed, 'aircraft');
    const flight = aircraft.lastFlight ?? refuse(`${aircraft.name} has yet to fly.`);
    const at = pointText(poseAlong(flight.start, flight.legs, along));
    return { aircraft, flight, along, release: releaseFrom({ aircraft: aircraft.id, weapon, by, at }, table) };
  },
  preview: previewAim,
  apply({ release }, play) {
    perform(play, drop, release);
  },
});
