import {
  asPad,
  type Choice,
  capitalised,
  code,
  hexName,
  listed,
  MOST_IN_MENU,
  percent,
  plural,
  type Report,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { legOf } from '../actions/moving.ts';
import { TRYING } from '../actions/piloting.ts';
import type { BomberTable } from '../kit.ts';
import { type Aircraft, canBomb, handlingOf, isStalled, rivalsOf } from '../records/aircraft.ts';
import type { Change } from '../resolvers/flying.ts';
import { overruled } from './autopilot.ts';
import { worthFrom } from './bomb-aiming.ts';
import { chanceOf, chanceOfLanding, changed, changeIn, changesOpen } from './changes.ts';
import { linedUpOn } from './chart.ts';
import { type Course, courseAlong, isDeadEnd, orderedPath } from './courses.ts';
import { destinationName } from './destinations.ts';
import { readPath, writePath } from './paths.ts';
import { attacksFrom, courseFor, goalOf, threatsAt } from './pilot.ts';
import { BOMB_ORDERS, type FlightPlan } from './plans.ts';
import { mapScene } from './scenes/map.ts';
import { chartFor, flakRisk } from './sky.ts';
import { nudgesFrom } from './steering.ts';
import { isDue } from './waiting.ts';

const BOMB_LABELS = { ask: 'Ask me for the aim', drop: 'Let the bomb aimer aim', hold: 'Hold the bombs' };

export function routeOf({ path, end, ending }: Course): string {
  const legs = plural(path.length, 'hex', 'hexes');
  if (ending === 'home') return `${legs} out over the coast`;
  if (ending === 'leaves') return `${legs} off the map`;
  const note =
    ending === 'stops-short' ? ', stopping short of another aircraft' : ending && ', turning about at the edge';
  return `${legs} to ${hexName(end)}, heading ${end.heading}${note ?? ''}`;
}

function bombsWorth(table: BomberTable, aircraft: Aircraft, { end }: Course): string | undefined {
  const linedUp = canBomb(aircraft) && linedUpOn(chartFor(table), end, aircraft.track.speed);
  return linedUp ? worthFrom(table, aircraft, end).toFixed(1) : undefined;
}

/** What a course risks and gains, short enough for a menu. */
function gist(table: BomberTable, aircraft: Aircraft, course: Course): string {
  const { end, ending, touchdown } = course;
  if (ending === 'home' || ending === 'leaves') return ending === 'home' ? 'home' : 'off the map';
  const { chance } = flakRisk(table, aircraft, end);
  const bombs = bombsWorth(table, aircraft, course);
  return [
    `${hexName(end)} ${end.heading}`,
    chance > 0 && `${percent(chance)} flak damage`,
    bombs && `${bombs} bomb points`,
    attacksFrom(table, aircraft, end).length > 0 && 'guns bear',
    threatsAt(table, aircraft, end).length > 0 && 'under fire',
    touchdown && 'may land',
  ]
    .filter(Boolean)
    .join(', ');
}

const holdsFire = (table: BomberTable, aircraft: Aircraft, plan: FlightPlan): boolean =>
  plan['hold-fire'] ?? table.standing(aircraft).holdFire ?? false;

function autopilotLine(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): string | undefined {
  const { autopilot } = table.standing(aircraft);
  if (!autopilot) return undefined;
  const onward = destinationName(table, goalOf(table, aircraft, autopilot.to));
  return overruled(table, aircraft, plan)?.text ?? `After this move the autopilot takes over, bound for ${onward}`;
}

function prospects(table: BomberTable, aircraft: Aircraft, course: Course, plan: FlightPlan): string[] {
  const { end, ending, touchdown } = course;
  if (ending === 'leaves') return ['It leaves to refuel for 2D6 rounds.'];
  if (ending === 'home')
    return [
      aircraft.track.bombs === 'loaded'
        ? 'That ends its raid with the bombs aboard, for no points.'
        : 'That brings it home.',
    ];
  const { chance, cards } = flakRisk(table, aircraft, end);
  const attacks = attacksFrom(table, aircraft, end).map(({ name }) => name);
  const threats = threatsAt(table, aircraft, end).map(({ name }) => name);
  const bombs = bombsWorth(table, aircraft, course);
  return [
    ending === 'stops-short' && `Stopping short cuts its speed to ${course.path.length}`,
    chance > 0 && `Flak: ${percent(chance)} chance of damage, ${cards.toFixed(1)} cards on average`,
    touchdown && `It tries to land at ${hexName(touchdown)}: ${percent(chanceOfLanding(table, aircraft))} to succeed`,
    bombs &&
      `Lined up to bomb, for ${bombs} points on average${plan.bombs === 'hold' ? ', but it holds the bombs' : ''}`,
    attacks.length > 0 &&
      `Guns bear on ${listed(attacks)}${holdsFire(table, aircraft, plan) ? ', but hold their fire' : ''}`,
    threats.length > 0 && `It ends under the guns of ${listed(threats)}`,
    isDeadEnd(table, aircraft, course) &&
      'At this speed it has no room to turn away, and its next move would be to turn about at the edge',
  ].filter((line) => typeof line === 'string');
}

/** Every legal way to add one more turn to the path so far. */
function steering(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): Choice[] {
  const soFar = plan.path === undefined ? '' : readPath(plan.path).replace(/S+$/, '');
  const steer = (label: string, path: string, more?: Pick<Choice, 'menu'>): Choice[] => {
    const course = courseAlong(table, aircraft, path);
    if (typeof course === 'string') return [];
    const input = { ...plan, aircraft: aircraft.id, path: writePath(path || 'S') };
    return [button(more?.menu ? `${label}: ${gist(table, aircraft, course)}` : label, 'fly', input, more)];
  };
  const turns = Array.from({ length: Math.max(0, aircraft.track.speed - soFar.length) }, (_, run) =>
    ['Left', 'Right'].flatMap((side) =>
      steer(`${side} after hex ${soFar.length + run + 1}`, soFar + 'S'.repeat(run) + side.charAt(0), {
        menu: soFar ? 'Add another turn…' : 'Steer it yourself…',
      }),
    ),
  );
  const back = soFar ? steer('Take back the last turn', soFar.slice(0, -1).replace(/S+$/, '')) : [];
  return [...back, ...turns.flat().slice(0, MOST_IN_MENU)];
}

const mayFail = (aircraft: Aircraft, change: Change): boolean => chanceOf(aircraft, change) < 1 - 1e-9;

export const changeLabel = (aircraft: Aircraft, change: Change): string =>
  `${capitalised(TRYING[change])}${mayFail(aircraft, change) ? ` (${percent(chanceOf(aircraft, change))} to succeed)` : ''}`;

export const pathOf = ({ path }: Course): string => (/[LR]/.test(path) ? code(writePath(path)) : 'straight on');

/** The same plan with each other change of speed or height, and what that would bring if it worked. */
function otherChanges(table: BomberTable, aircraft: Aircraft, plan: FlightPlan, chosen: Change | undefined): Choice[] {
  return [...changesOpen(table, aircraft), undefined]
    .filter((change) => change !== chosen)
    .map((change) => {
      const then = changed(aircraft, change);
      const course = courseFor(table, then, plan);
      const outcome = gist(table, then, course);
      const path = plan.to === undefined ? orderedPath(course) : undefined;
      const label = `${change ? changeLabel(aircraft, change) : 'No change'}: ${outcome}`;
      const input = { ...plan, aircraft: aircraft.id, path, change: change ?? ('none' as const) };
      return button(label, 'fly', input, { menu: 'Speed or height…' });
    });
}

/** The same plan with other orders for the bomb aimer and the gunners, where those could matter. */
function crewOrders(table: BomberTable, aircraft: Aircraft, course: Course, plan: FlightPlan): Choice[] {
  const order = (label: string, changes: FlightPlan): Choice =>
    button(label, 'fly', { ...plan, aircraft: aircraft.id, ...changes }, { menu: 'Bombs and guns…' });
  const usual = plan.bombs ?? (plan.aim || table.options['orders-at-once'] ? 'drop' : 'ask');
  const bombing = bombsWorth(table, aircraft, course) ? BOMB_ORDERS.filter((bombs) => bombs !== usual) : [];
  const holding = holdsFire(table, aircraft, plan);
  const guns = order(holding ? 'Fire any gun that bears' : 'Hold fire in this move', { 'hold-fire': !holding });
  return [
    ...bombing.map((bombs) => order(BOMB_LABELS[bombs], { bombs })),
    ...(rivalsOf(aircraft, table.view.units).length > 0 ? [guns] : []),
  ];
}

export function previewFlight(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): Report {
  const change = changeIn(table, aircraft, plan);
  const then = changed(aircraft, change);
  const course = courseFor(table, then, plan);
  const { speed, height } = then.track;
  const { fuel } = legOf(then, course.ending === 'stops-short' ? course.path.length : speed, table.view.weather);
  const { turns } = handlingOf(then);
  const diverted = plan.to !== undefined && plan.to !== 'home' && goalOf(table, then, plan.to) === 'home';
  const failed = { ...aircraft, track: { ...aircraft.track, go: then.track.go } };
  const byHand = { ...plan, to: undefined, change: change ?? plan.change };
  return {
    headline: `${aircraft.name}: ${routeOf(course)}`,
    reasons: [
      diverted && 'With its fuel low or its work done, the pilot turns for home. Name a hex to overrule him.',
      isStalled(aircraft) && 'It is stalled. This is its move if the pilot pulls out; if not, it dives straight on.',
      `${change ? `${changeLabel(aircraft, change)}, to speed` : 'Speed'} ${speed}, height ${height}`,
      `Path: ${pathOf(course)} · ${turns > 0 ? `it may turn ${turns === 1 ? 'once' : `${turns} times`}` : 'it may not turn'}`,
      `Burns ${fuel} fuel, leaving ${aircraft.log.fuel - fuel}`,
      fuel >= aircraft.log.fuel &&
        !['home', 'leaves'].includes(course.ending ?? '') &&
        `With its tanks dry it can only glide${course.touchdown ? ', and an overshoot is a crash' : ''}`,
      ...prospects(table, then, course, plan),
      autopilotLine(table, aircraft, plan),
      change &&
        mayFail(aircraft, change) &&
        `If it fails to ${TRYING[change]}: ${gist(table, failed, courseFor(table, failed, plan))}`,
    ].filter((line) => typeof line === 'string'),
    footnote: isDue(table, aircraft)
      ? undefined
      : 'This is queued for its next move. A new fighter or a hit wakes you instead.',
    scene: mapScene(table, false, [], { aircraft: then, course }),
    choices: [
      ...asPad(nudgesFrom(table, then, course)).flatMap(({ label, course: nudged, pad }) =>
        nudged ? button(label, 'fly', { ...byHand, aircraft: aircraft.id, path: orderedPath(nudged) }, { pad }) : [],
      ),
      ...otherChanges(table, aircraft, plan, change),
      ...steering(table, then, byHand),
      ...crewOrders(table, then, course, plan),
    ],
  };
}
