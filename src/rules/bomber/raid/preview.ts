import { hexName } from '../../../geometry/hex.ts';
import type { Choice, Report } from '../../../report/report.ts';
import { capitalised, listed, percent, plural } from '../../../report/text.ts';
import { legOf } from '../actions/moving.ts';
import { changeFault, TRYING } from '../actions/piloting.ts';
import { type Aircraft, canBomb, handlingOf, isStalled } from '../aircraft.ts';
import { CHANGE_NAMES, type Change } from '../flying.ts';
import { button } from '../lookup.ts';
import { mapScene } from '../scenes/map.ts';
import type { BomberTable } from '../state.ts';
import { worthFrom } from './bomb-aiming.ts';
import { linedUpOn } from './chart.ts';
import { type Course, courseAlong } from './courses.ts';
import { readPath, writePath } from './paths.ts';
import { attacksFrom, chanceOf, changed, changeIn, courseFor, goalOf } from './pilot.ts';
import type { Plan } from './plans.ts';
import { chartFor, flakRisk } from './sky.ts';
import { isDue } from './waiting.ts';

const MENU_SIZE = 25;

export function routeOf({ path, end, ending }: Course): string {
  const legs = /[LR]/.test(path) ? writePath(path) : `${path.length} straight`;
  if (ending === 'home') return `${legs}, out over the coast`;
  if (ending === 'leaves') return `${legs}, off the map`;
  const note =
    ending === 'stops-short' ? ', stopping short of another aircraft' : ending && ', turning about at the edge';
  return `${legs} to ${hexName(end)}, heading ${end.heading}${note ?? ''}`;
}

function prospects(table: BomberTable, aircraft: Aircraft, course: Course): string[] {
  const { end, ending, touchdown } = course;
  if (ending === 'leaves') return ['It leaves to refuel for 2D6 rounds.'];
  if (ending === 'home')
    return [
      aircraft.track.bombs === 'loaded'
        ? 'That ends its raid with the bombs aboard, for no points.'
        : 'That brings it home.',
    ];
  const { chance, cards } = flakRisk(table, aircraft, end);
  const attacks = attacksFrom(table, aircraft, end).map(({ rival }) => rival.name);
  const linedUp = canBomb(aircraft) && linedUpOn(chartFor(table), end, aircraft.track.speed);
  return [
    chance > 0
      ? `Flak: ${percent(chance)} chance of damage, ${cards.toFixed(1)} cards on average`
      : 'Flak: none can hurt it there',
    touchdown && `It tries to land at ${hexName(touchdown)}`,
    linedUp && `Lined up to bomb, for ${worthFrom(table, aircraft, end).toFixed(1)} points on average`,
    attacks.length > 0 && `Guns bear on ${listed(attacks)}`,
  ].filter((line) => typeof line === 'string');
}

/** Every legal way to add one more turn to the path so far. */
function steering(table: BomberTable, aircraft: Aircraft, plan: Plan): Choice[] {
  const soFar = plan.path === undefined ? '' : readPath(plan.path).replace(/S+$/, '');
  const steer = (label: string, path: string, more?: Partial<Choice>): Choice[] => {
    const course = courseAlong(table, aircraft, path);
    if (typeof course === 'string') return [];
    const input = { ...plan, aircraft: aircraft.id, to: undefined, path: writePath(path || 'S') };
    return [
      button(
        more?.menu ? `${label}, to ${hexName(course.end)} heading ${course.end.heading}` : label,
        'fly',
        input,
        more,
      ),
    ];
  };
  const turns = Array.from({ length: Math.max(0, aircraft.track.speed - soFar.length) }, (_, run) =>
    ['Left', 'Right'].flatMap((side) =>
      steer(`${side} after hex ${soFar.length + run + 1}`, soFar + 'S'.repeat(run) + side.charAt(0), {
        menu: soFar ? 'Add another turn…' : 'Steer it yourself…',
      }),
    ),
  );
  const back = soFar ? steer('Take back the last turn', soFar.slice(0, -1).replace(/S+$/, '')) : [];
  return [...back, ...turns.flat().slice(0, MENU_SIZE)];
}

export const changesOpen = (table: BomberTable, aircraft: Aircraft): Change[] =>
  aircraft.track.go.changed ? [] : CHANGE_NAMES.filter((change) => !changeFault(aircraft, change, table));

export const changeLabel = (aircraft: Aircraft, change: Change): string =>
  `${capitalised(TRYING[change])} (${percent(chanceOf(aircraft, change))})`;

export function previewFlight(table: BomberTable, aircraft: Aircraft, plan: Plan): Report {
  const change = changeIn(table, aircraft, plan);
  const then = changed(aircraft, change);
  const course = courseFor(table, then, plan);
  const { speed, height } = then.track;
  const { fuel } = legOf(then, course.ending === 'stops-short' ? course.path.length : speed, table.view.weather);
  const { turns } = handlingOf(then);
  const diverted = plan.to !== undefined && plan.to !== 'home' && goalOf(table, then, plan.to) === 'home';
  const mayFail = change && chanceOf(aircraft, change) < 1 - 1e-9;
  const otherwise = mayFail && courseFor(table, { ...aircraft, track: { ...aircraft.track, go: then.track.go } }, plan);
  const others = [...changesOpen(table, aircraft), ...(change ? (['none'] as const) : [])].filter(
    (other) => other !== change,
  );
  const changes = others.map((other) =>
    button(
      other === 'none' ? 'No change' : changeLabel(aircraft, other),
      'fly',
      { ...plan, aircraft: aircraft.id, change: other },
      { menu: 'Speed or height…' },
    ),
  );
  return {
    headline: `${aircraft.name}: ${routeOf(course)}`,
    reasons: [
      diverted && 'With its fuel low or its work done, the pilot turns for home. Name a hex to overrule him.',
      isStalled(aircraft) && 'It is stalled. This is its move if the pilot pulls out; if not, it dives straight on.',
      `${change ? `${changeLabel(aircraft, change)}, to speed` : 'Speed'} ${speed}, height ${height}`,
      otherwise &&
        `If that fails: ${routeOf(otherwise)}; flak ${percent(flakRisk(table, aircraft, otherwise.end).chance)}`,
      `Fuel: ${fuel} of ${aircraft.log.fuel} · ${turns > 0 ? `up to ${plural(turns, 'turn')}` : 'no turns allowed'}`,
      ...prospects(table, then, course),
    ].filter((line) => typeof line === 'string'),
    footnote: isDue(table, aircraft)
      ? undefined
      : 'This is queued for its next move. A new fighter or damage wakes you instead.',
    scene: mapScene(table, false, { aircraft: then, course }),
    choices: [...steering(table, then, { ...plan, change: change ?? plan.change }), ...changes],
  };
}
