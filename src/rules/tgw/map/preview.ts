import type { Course, Overlay, Report } from '../../toolkit.ts';
import { capitalised, lengthOf, lowest, range, rangeLine, scenarioOf, sideNumber, turnsIn } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { attackBar, enemiesOf, limitsOf, wantsRearming } from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import { findWeapon } from '../records/profiles.ts';
import { bandOf, RUDDER_NEEDS } from '../resolvers/flight.ts';
import { FRONT_ARC } from '../resolvers/shooting.ts';
import type { Aircraft, TgwUnit } from '../state.ts';
import { airAttacks, groundShots } from './attacks.ts';
import { afterFlying, carriesLoad, type Route } from './flights.ts';
import { open, placeOf } from './layout.ts';
import { flightNudges } from './steering.ts';

/** An aircraft that stays parked has no course. */
export interface FlightOrder {
  aircraft: Aircraft;
  flight?: { plan: Route; course: Course };
}

const MOST_LINES = 4;

/** The attacks that an aircraft would have after its move or, with none, where the nearest enemy would be. */
function prospects(table: TgwTable, flown: Aircraft, { aim }: Course): { lines: string[]; targets: TgwUnit[] } {
  const apart = (unit: TgwUnit): number => range(placeOf(flown), placeOf(unit));
  const attacks = airAttacks(table, flown).slice(0, MOST_LINES);
  if (attacks.length > 0)
    return {
      lines: attacks.map(({ by, target, prospect }) => {
        if (!by) return `Could ${prospect} on ${target.name}`;
        const who = flown.fit.crew > 1 ? `The ${by} could` : 'Could';
        const from = apart(target) === 0 ? 'overhead' : inches(apart(target));
        return `${who} fire at ${target.name} from ${from}: ${prospect}`;
      }),
      targets: attacks.map(({ target }) => target),
    };
  if (attackBar(flown, 'fire', table.options)) return { lines: [], targets: [] };
  const nearest = lowest(enemiesOf(table, flown), apart);
  if (!nearest || nearest.id === aim?.mark.id) return { lines: ['No attack from there'], targets: [] };
  const where = rangeLine(scenarioOf(table).table, placeOf(flown), { ...placeOf(nearest), name: nearest.name });
  return { lines: [`No attack from there. The nearest enemy is ${where}`], targets: [nearest] };
}

/** What a move rules out, wherever the enemy may be. */
function forgone({ options }: TgwTable, flown: Aircraft): string[] {
  const bar = attackBar(flown, 'fire', options);
  if (bar) return [`Gives up its ${attackBar(flown, 'drop', options) ? 'attacks' : 'guns'}: it ${bar}`];
  if (!carriesLoad(flown)) return [];
  const band = bandOf(flown.speed ?? 0);
  if (band === 'fast') return ['Gives up any drop: it is too fast'];
  return band === 'medium' ? ['Gives up an exact drop: at this speed it always scatters'] : [];
}

function groundThreats(table: TgwTable, flown: Aircraft): string[] {
  if (flown.where === 'off-table') return [];
  return enemiesOf(table, flown)
    .flatMap((unit) =>
      unit.kind === 'troops' && unit.pinned === 'no'
        ? groundShots(table, unit, [flown]).map((shot) => ({ ...shot, firer: unit.name }))
        : [],
    )
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_LINES)
    .map(({ firer, prospect }) => `Exposed to ${firer}: ${prospect}`);
}

function arcsOf(table: TgwTable, flown: Aircraft): Overlay[] {
  const { fit, seat, where } = flown;
  if (where !== 'flying') return [];
  const at = placeOf(flown);
  const radius = findWeapon(fit.gun, table.options, table.view).range;
  const side = sideNumber(scenarioOf(table), seat);
  const arc = (heading: number, spread: number): Overlay => ({ kind: 'arc', at, heading, spread, radius, side });
  return [
    ...(fit.guns > 0 ? [arc(at.heading, FRONT_ARC)] : []),
    ...(fit.rearGuns > 0 ? [arc(at.heading + 180, table.options['rear-arc'])] : []),
  ];
}

export function previewFlight({ aircraft, flight }: FlightOrder, table: TgwTable): Report {
  if (!flight) {
    const reasons = wantsRearming(aircraft, table.options) ? ['It will be rearmed'] : [];
    return { headline: `${aircraft.name} stays parked`, reasons };
  }
  const { plan, course } = flight;
  const flown = afterFlying(table, aircraft, plan);
  const { lines, targets } = prospects(table, flown, course);
  const rollsToTurn = aircraft.harm.rudder && turnsIn(plan.legs) > 0;
  const units = table.view.units.map((unit) => (unit === aircraft ? flown : unit));
  const { because } = limitsOf(aircraft, plan.land);
  const preview = open.preview(
    { ...table, view: { ...table.view, units } },
    { ...aircraft, start: plan.start },
    course,
    {
      lines: [
        `${capitalised(bandOf(lengthOf(plan.legs)))} speed${plan.land ? ', to land' : ''}`,
        ...(rollsToTurn ? [`Each turn needs ${RUDDER_NEEDS}+ for the damaged rudder`] : []),
        ...(because ? [because] : []),
        ...forgone(table, flown),
        ...lines,
        ...groundThreats(table, flown),
      ],
      overlays: arcsOf(table, flown),
      focus: targets.map(placeOf),
    },
  );
  return { ...preview, choices: flightNudges(table, aircraft, plan) };
}
