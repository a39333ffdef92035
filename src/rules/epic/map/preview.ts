import type { Choice, Overlay, Report } from '../../toolkit.ts';
import { courseLines, gridReference, lowest, percent, range, scenarioOf, turnsIn } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { reachesOf, sightingLine, type Volley } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf } from '../records/detachments.ts';
import { cm, isFlyer, isFlyingThruster, ORDER_NAMES } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { type Activation, routeHeadline } from './activation.ts';
import { open } from './layout.ts';
import { bestOf, duelChances, killChance, threats } from './prospects.ts';
import { type GoInput, passing } from './route.ts';
import { mustMove, unmoved } from './turn-order.ts';
import { seenBy } from './viewpoints.ts';

export interface Going {
  activation: Activation;
  input: GoInput;
}

/** An enemy's best snap shot at a route. */
interface Danger {
  enemy: Detachment;
  volley: Volley;
}

function dangersOf(table: EpicTable, activation: Activation): Danger[] {
  return threats(seenBy(table, activation.unit.seat), activation, false).flatMap(({ enemy, shots }) => {
    const best = bestOf(shots);
    return best ? [{ enemy, volley: best.volley }] : [];
  });
}

function dangerLine({ enemy, volley }: Danger): string {
  const anyOrder = enemy.kind === 'floater' && volley.options['floaters-always-snap'];
  const proviso = enemy.order || anyOrder ? '' : ', if on First Fire';
  return `${enemy.name} could snap fire${proviso}: up to ${percent(killChance(volley))} to kill`;
}

function routeLines(table: EpicTable, route: Activation): string[] {
  const { unit, mover, start, course, elevation, changeAt, jumpAt, shot } = route;
  const field = scenarioOf(table).table;
  const lines = [`Order: ${ORDER_NAMES[mover.order]}`];
  if (isFlyer(unit) && (course.aim || turnsIn(course.ordered) > 0)) lines.push(...courseLines(field, start, course));
  if (elevation !== mover.elevation && changeAt > 0 && elevation !== 'ground')
    lines.push(`Goes ${elevation} after ${cm(changeAt)}`);
  if (jumpAt !== undefined) lines.push(`Jump troops drop at ${gridReference(field, passing(route, jumpAt).at)}`);
  if (!shot) return lines;
  const when = shot.along > 0 ? `after ${cm(shot.along)}` : 'at once';
  const odds = `Fires at ${shot.target.name} ${when}: ${percent(killChance(shot.volley))} to kill`;
  return [...lines, odds, ...shot.volley.sightings.map(sightingLine)];
}

function combatLines({ options }: EpicTable, { unit, foe }: Activation): string[] {
  if (!foe) return [];
  const shown = foe.order ? [foe.order === 'charge'] : isFlyingThruster(foe) ? [false, true] : [false];
  return shown.map((charges) => {
    const { wins, loses } = duelChances(unit, foe, charges, options);
    const supposing = shown.length > 1 ? `If ${foe.name} is ${charges ? '' : 'not '}on Charge, one` : 'One';
    return `${supposing} against one: wins ${percent(wins)}, loses ${percent(loses)}`;
  });
}

/** The same move, with the other answer to whether it is the side's last. */
function alternatives({ view }: EpicTable, { activation: { unit }, input }: Going): Choice[] {
  const others = (units: readonly Detachment[]): boolean => units.some(({ id }) => id !== unit.id);
  if (!others(unmoved(view, unit.seat)) || others(mustMove(view, unit.seat))) return [];
  const label = input.last ? 'Move it, then others' : 'Move it, and no other';
  return [button(label, 'go', { ...input, last: !input.last, confirm: true })];
}

/** Every hidden order is taken to be First Fire, so the preview is the same whatever it really is. */
export function previewGo(going: Going, table: EpicTable): Report {
  const { activation, input } = going;
  const { unit, course, shot } = activation;
  const dangers = dangersOf(table, activation);
  const overlays = dangers.map(
    ({ enemy, volley }): Overlay => ({ kind: 'ring', at: enemy.at, radius: Math.max(...reachesOf(volley)) }),
  );
  if (shot)
    overlays.push({ kind: 'arrow', from: passing(activation, shot.along).at, to: shot.target.at, label: 'fires' });
  const enemy = shot?.target ?? lowest(enemiesOf(table.view, unit.seat), ({ at }) => range(at, course.end));
  const after = passing(activation, course.distance, course.end);
  const units = table.view.units.map((each) => (each.id === unit.id ? after : each));
  const proposal = {
    headline: routeHeadline(table, activation),
    reasons: [
      ...routeLines(table, activation),
      ...combatLines(table, activation),
      ...dangers.map(dangerLine),
      ...(input.last ? ['Your other units stay put this turn.'] : []),
    ],
    moving: { id: unit.id, seat: unit.seat, track: course.track, end: course.end },
    overlays,
    focus: [enemy?.at ?? [], course.aim?.mark ?? []].flat(),
  };
  return {
    ...open.propose({ ...table, view: { ...table.view, units } }, proposal),
    choices: alternatives(table, going),
  };
}
