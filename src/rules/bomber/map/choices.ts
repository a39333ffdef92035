import {
  type Choice,
  capitalised,
  clip,
  hexCentre,
  hexName,
  type Question,
  type Sequence,
  UMPIRE,
  unitById,
} from '../../toolkit.ts';
import { dodgesFrom } from '../actions/dodging.ts';
import { button } from '../actions/inputs.ts';
import { myAircraft } from '../actions/lookup.ts';
import { lookChoices } from '../actions/umpire.ts';
import type { BomberKit, BomberTable } from '../kit.ts';
import { type Aircraft, canBomb, isFlying, type Seen } from '../records/aircraft.ts';
import { alarmFor, autopilotPlan, idleFighters, pursuers } from './autopilot.ts';
import { runsOpen } from './bomb-aiming.ts';
import { groundAt } from './bomb-preview.ts';
import { changesOpen } from './changes.ts';
import { courseAlong, orderedPath } from './courses.ts';
import { destinationName } from './destinations.ts';
import { entryFor } from './entry.ts';
import { courseFor, missionOf } from './pilot.ts';
import type { Alarm, Destination } from './plans.ts';
import { changeLabel } from './preview.ts';
import { movingNow, sendUp } from './waiting.ts';

/** A phone cuts off the rest. */
const LONGEST_LABEL = 34;
/** Why the autopilot has woken the player. */
const CRIES: Record<Alarm, string> = { fighter: 'Fighter!', damage: 'Hit!', 'bomb-run': 'Bomb run!' };

function boundFor(table: BomberTable, aircraft: Aircraft, to: Destination): string {
  if (aircraft.track.photo === 'due') return 'Fly the photo run';
  if (to === 'hunt') return 'Hunt the nearest rival';
  if (to !== 'home') return `To ${destinationName(table, to)}`;
  if (aircraft.kind === 'ju88') return 'Leave to refuel';
  return aircraft.track.bombs === 'loaded' ? 'Turn back' : 'Head for home';
}

function handOver(table: BomberTable, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  if (aircraft.kind === 'ju88') return [button('Let the bot fly it', 'pursue', input)];
  if (table.standing(aircraft).autopilot) {
    const off = { ...input, off: true };
    return pursuers(table, aircraft).length > 0
      ? [
          button('Autopilot and pursuit off', 'autopilot', { ...off, pursue: true }),
          button('Autopilot off, JU88 still pursues', 'autopilot', off),
        ]
      : [button('Autopilot off', 'autopilot', off)];
  }
  const both = button('Autopilot, and the JU88 pursues', 'autopilot', { ...input, pursue: true });
  return [button('Autopilot', 'autopilot', input), ...(idleFighters(table, aircraft).length > 0 ? [both] : [])];
}

function otherCourses(table: BomberTable, aircraft: Aircraft, suggested: Destination): Choice[] {
  const input = { aircraft: aircraft.id };
  const straight = typeof courseAlong(table, aircraft, '') !== 'string';
  const goals = [
    ...(canBomb(aircraft) ? ['target'] : []),
    ...table.view.units.filter((other) => other.id !== aircraft.id && isFlying(other)).map(({ id }) => id),
  ];
  return [
    straight
      ? button('Straight on, or steer', 'fly', input)
      : button('Steer', 'fly', { ...input, path: orderedPath(courseFor(table, aircraft, {})) }),
    button('Type a course…', 'fly', input, { form: ['to', 'path', 'change'] }),
    ...(suggested === 'home' ? [] : [button(boundFor(table, aircraft, 'home'), 'fly', { ...input, to: 'home' })]),
    ...goals
      .filter((to) => to !== suggested)
      .map((to) => button(destinationName(table, to), 'fly', { ...input, to }, { menu: 'Head for…' })),
  ];
}

function flyChoices(table: BomberTable, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  const { autopilot, queued } = table.standing(aircraft);
  const plan = autopilot && autopilotPlan(table, aircraft, autopilot);
  const alarm = plan && alarmFor(table, aircraft, autopilot.wake, plan);
  const to = plan?.to ?? missionOf(table, aircraft);
  const label = clip(`${alarm ? `${CRIES[alarm]} ` : ''}${boundFor(table, aircraft, to)}`, LONGEST_LABEL);
  // A move that waits on a roll for speed or height has no one end.
  const spot = plan?.change ? undefined : hexCentre(courseFor(table, aircraft, { to }).end);
  const rolls = movingNow(table.view) === aircraft.id ? changesOpen(table, aircraft) : [];
  return [
    button(label, 'fly', { ...input, to, change: plan?.change }, { spot }),
    ...(queued ? [button('Fly the queued move', 'fly-queued', input)] : []),
    ...(aircraft.track.photo === 'due' ? [] : otherCourses(table, aircraft, to)),
    ...handOver(table, aircraft),
    ...table.view.units
      .filter((unit) => unit.seat === aircraft.seat && unit.track.status === 'ready' && table.standing(unit).grounded)
      .map(sendUp),
    button('Pilot’s log', 'log', input),
    ...rolls.map((change) =>
      button(
        changeLabel(aircraft, change),
        'change',
        { ...input, change },
        { menu: 'Roll for speed or height first…' },
      ),
    ),
  ];
}

function deployChoices(table: BomberTable, fighter: Seen): Choice[] {
  const input = { aircraft: fighter.id };
  const entry = entryFor(table, fighter);
  return [
    button(`Deploy at ${hexName(entry)}`, 'deploy', input, { spot: hexCentre(entry) }),
    button('Deploy elsewhere…', 'scramble', input),
    button('Let the bot fly it', 'pursue', input),
    button('Not this round', 'stand-by', input),
    button('Keep it down until I say', 'standing', { ...input, grounded: true }),
  ];
}

function dodgeChoices(table: BomberTable, aircraft: Aircraft): Choice[] {
  const [head] = table.view.agenda;
  const fighter = table.view.units.find(({ id }) => head?.kind === 'dodge' && id === head.fighter);
  const dodges = (fighter ? dodgesFrom(table, aircraft, fighter) : []).map(({ way, level, clear }, index) =>
    button(
      `${capitalised(way)}${level === 'level' ? '' : ` and ${level}`}: ${clear ? 'out of its guns' : 'in its sights'}`,
      'dodge',
      { aircraft: aircraft.id, way, level },
      index === 0 ? {} : { menu: 'Another dodge…' },
    ),
  );
  const stay = button('Hold the course', 'dodge', { aircraft: aircraft.id, way: 'stay' });
  return aircraft.track.photo === 'due' && !table.standing(aircraft).dodgeOnPhotoRun
    ? [stay, ...dodges]
    : [...dodges, stay];
}

function bombChoices(table: BomberTable, aircraft: Seen): Choice[] {
  const input = { aircraft: aircraft.id };
  const runs = runsOpen(table, aircraft);
  const best = runs
    .filter((run, index) => runs.findIndex(({ aim }) => hexName(aim) === hexName(run.aim)) === index)
    .slice(0, 3);
  return [
    ...best.map((run) => {
      const { aim, nudge, points } = run;
      const label = `Aim at ${hexName(aim)}, ${nudge === 'none' ? groundAt(table, run) : `nudge ${nudge}`}: ≈${Math.round(points)} points`;
      return button(label, 'bomb', { ...input, at: hexName(aim), nudge }, { spot: hexCentre(aim) });
    }),
    button('Aim elsewhere…', 'drop', input),
    button('Hold the bombs', 'hold-bombs', input),
  ];
}

const forItsAircraft =
  (choices: (table: BomberTable, aircraft: Aircraft) => Choice[]) =>
  (table: BomberTable, { unit }: Question): Choice[] =>
    choices(table, myAircraft(table, unit));

export const decisions: Sequence<BomberKit>['decisions'] = {
  fly: forItsAircraft(flyChoices),
  deploy: (table, { unit = '' }) => deployChoices(table, unitById(table.view, unit)),
  dodge: forItsAircraft(dodgeChoices),
  bomb: (table, { unit = '' }) => bombChoices(table, unitById(table.view, unit)),
  [UMPIRE]: lookChoices,
};
