import type { Prompt } from '../../../engine/rule-set.ts';
import { hexName } from '../../../geometry/hex.ts';
import type { Choice, Order } from '../../../report/report.ts';
import { capitalised, clip } from '../../../report/text.ts';
import { type Aircraft, canBomb } from '../aircraft.ts';
import { dodgesFrom } from '../dodging.ts';
import { button, hasLog, myAircraft } from '../lookup.ts';
import type { BomberTable } from '../state.ts';
import { runsOpen } from './bomb-aiming.ts';
import { buildingAt } from './chart.ts';
import { courseAlong } from './courses.ts';
import { destinationName } from './destinations.ts';
import { entryFor } from './entry.ts';
import { missionOf } from './pilot.ts';
import type { Destination } from './plans.ts';
import { changeLabel, changesOpen } from './preview.ts';
import { chartFor } from './sky.ts';
import { ALARM_NAMES, alarmFor, autopilotPlan, botOrder } from './standing.ts';
import { movingNow } from './waiting.ts';

const PRIMARY = { style: 'primary' } as const;

function boundFor(table: BomberTable, { kind }: Aircraft, to: Destination): string {
  if (to === 'home') return kind === 'ju88' ? 'Leave to refuel' : 'Head for home';
  return to === 'hunt' ? 'Hunt the nearest rival' : clip(`To ${destinationName(table, to)}`, 50);
}

function handOver(table: BomberTable, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  if (aircraft.kind === 'ju88') return [button('Pursue from now on', 'pursue', input)];
  if (aircraft.log.orders.autopilot) return [];
  const idle = table.view.units
    .filter(hasLog)
    .some(
      ({ kind, seat, track, log }) =>
        kind === 'ju88' && seat === aircraft.seat && track.status !== 'lost' && !log.orders.autopilot,
    );
  const both =
    idle && table.seats.length > 1
      ? [button('Autopilot, and the JU88 pursues', 'autopilot', { ...input, pursue: true })]
      : [];
  return [button('Autopilot', 'autopilot', input), ...both];
}

function flyChoices(table: BomberTable, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  const { autopilot, queued } = aircraft.log.orders;
  const plan = autopilot && autopilotPlan(table, aircraft, autopilot);
  const alarm = plan && alarmFor(table, aircraft, autopilot.wake, plan);
  const to = plan?.to ?? missionOf(table, aircraft);
  const label = `${boundFor(table, aircraft, to)}${alarm ? ` (woken for ${ALARM_NAMES[alarm]})` : ''}`;
  const rolls = movingNow(table.view) === aircraft.id ? changesOpen(table, aircraft) : [];
  return [
    button(label, 'fly', { ...input, to, change: plan?.change }, PRIMARY),
    ...(queued ? [button('Fly the queued move', 'fly-queued', input)] : []),
    ...(typeof courseAlong(table, aircraft, '') === 'string' ? [] : [button('Straight on, or steer', 'fly', input)]),
    ...(to === 'home' ? [] : [button(boundFor(table, aircraft, 'home'), 'fly', { ...input, to: 'home' })]),
    button('Type a course…', 'fly', input, { form: ['to', 'path', 'change'] }),
    ...handOver(table, aircraft),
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

function deployChoices(table: BomberTable, fighter: Aircraft): Choice[] {
  const input = { aircraft: fighter.id };
  return [
    button(`Deploy at ${hexName(entryFor(table, fighter))}`, 'deploy', input, PRIMARY),
    button('Deploy elsewhere…', 'deploy', input, { form: ['at'] }),
    ...handOver(table, fighter),
    button('Not this round', 'stand-by', input),
    button('Not until I say', 'standing', { ...input, grounded: true }),
  ];
}

function dodgeChoices(table: BomberTable, aircraft: Aircraft): Choice[] {
  const [head] = table.view.agenda;
  const fighter = table.view.units.find(({ id }) => head?.step === 'dodge' && id === head.fighter);
  const dodges = (fighter ? dodgesFrom(table, aircraft, fighter) : []).map(({ way, level, clear }, index) =>
    button(
      `${capitalised(way)}${level === 'level' ? '' : ` and ${level}`}: ${clear ? 'out of its guns' : 'still in its sights'}`,
      'dodge',
      { aircraft: aircraft.id, way, level },
      index === 0 ? PRIMARY : { menu: 'Another dodge…' },
    ),
  );
  const stay = button('Hold the course', 'dodge', { aircraft: aircraft.id, way: 'stay' });
  return aircraft.track.photo === 'due' && !aircraft.log.orders.dodgeOnPhotoRun ? [stay, ...dodges] : [...dodges, stay];
}

function bombChoices(table: BomberTable, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  const runs = canBomb(aircraft) ? runsOpen(table, aircraft) : [];
  const best = runs
    .filter((run, index) => runs.findIndex(({ aim }) => hexName(aim) === hexName(run.aim)) === index)
    .slice(0, 3);
  return [
    ...best.map(({ aim, nudge, points }, index) => {
      const shift = nudge === 'none' ? '' : `, nudging ${nudge}`;
      const label = `Aim at ${hexName(aim)}, ${buildingAt(chartFor(table), aim)?.replace('-', ' ')}${shift}: about ${points.toFixed(1)} points`;
      return button(label, 'bomb', { ...input, at: hexName(aim), nudge }, index === 0 ? PRIMARY : {});
    }),
    button('Aim elsewhere…', 'bomb', input, { form: aircraft.track.go.mayNudge ? ['at', 'nudge'] : ['at'] }),
    button('Hold the bombs', 'hold-bombs', input),
  ];
}

export function raidChoices(table: BomberTable, { kind, unit }: Prompt): Choice[] {
  const aircraft = myAircraft(table, unit);
  if (kind === 'fly') return flyChoices(table, aircraft);
  if (kind === 'deploy') return deployChoices(table, aircraft);
  return kind === 'dodge' ? dodgeChoices(table, aircraft) : bombChoices(table, aircraft);
}

export function bot(table: BomberTable, prompt: Prompt): Order {
  const order = botOrder(table, prompt) ?? (prompt.unit ? raidChoices(table, prompt)[0] : button('', 'card'));
  if (!order) throw new Error(`Nothing answers ${prompt.id}`);
  return { command: order.command, input: order.input };
}
