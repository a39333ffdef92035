import type { Overlay, Report } from '../../toolkit.ts';
import {
  courseLines,
  does,
  gridReference,
  listed,
  lowest,
  percent,
  range,
  scenarioOf,
  turnsIn,
} from '../../toolkit.ts';
import { canFire, gunnerOf, reachesOf, sightingLine, type Volley, whyNoShot } from '../actions/volleys.ts';
import type { EpicTable } from '../kit.ts';
import { enemiesOf, passengersOf } from '../records/detachments.ts';
import { spentAfter } from '../resolvers/movement.ts';
import { segmentOf, whySilent } from '../resolvers/targeting.ts';
import { cm, isFlyer, isFlyingThruster, ORDER_NAMES } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { PHASE_NAMES } from '../turn-order.ts';
import { type Activation, routeHeadline } from './activation.ts';
import { open } from './layout.ts';
import { bestOf, duelChances, killText, likelyKills, threats, volleyBetween } from './prospects.ts';
import { passing } from './route.ts';
import { type Going, goNudges, shotsAlong } from './steering.ts';
import { seenBy } from './viewpoints.ts';

const MOST_PROSPECTS = 3;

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
  return `${enemy.name} could snap fire${proviso}: up to ${killText(volley)}`;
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
  const odds = `Fires at ${shot.target.name} ${when}: ${killText(shot.volley)}`;
  return [...lines, odds, ...shot.volley.sightings.map(sightingLine)];
}

function combatLines({ options }: EpicTable, { unit, foe }: Activation): string[] {
  if (!foe) return [];
  const shown = foe.order ? [foe.order === 'charge'] : isFlyingThruster(foe) ? [false, true] : [false];
  return shown.map((charges) => {
    const { wins, loses } = duelChances(unit, foe, charges, options);
    const supposing =
      shown.length > 1 ? `If ${does(foe.name, 'is', 'are')} ${charges ? '' : 'not '}on Charge, one` : 'One';
    return `${supposing} model against one: wins ${percent(wins)}, loses ${percent(loses)}`;
  });
}

/** The shots that a move leaves for later in the turn, or gives up. */
function fireLines(table: EpicTable, route: Activation, after: Detachment): string[] {
  const { unit, mover, course, shot, foe, boards } = route;
  if (shot || unit.profile.weapons.length === 0) return [];
  const gunner = { ...gunnerOf(after, mover.order), startedCombat: foe !== undefined };
  if (whySilent(gunner, table.options)) {
    const idle = mover.order === 'charge' && !foe ? ', and makes no contact' : '';
    return [`Gives up its fire, being on ${ORDER_NAMES[mover.order]}${idle}`];
  }
  const segment = segmentOf(gunner);
  if (segment === 'flight') {
    const missed = shotsAlong(table, route).map(({ target }) => target.name);
    return missed.length > 0
      ? [`Gives up a shot at ${listed(missed, 'or')}. To take it, use the Attack menu`]
      : ['Gives up its fire: there is no shot along this path, and it cannot fire later'];
  }
  if (boards || course.leaves) return ['Gives up its fire'];
  const shots = enemiesOf(table.view, unit.seat)
    .filter((enemy) => !whyNoShot(table.view, after, enemy))
    .map((enemy) => volleyBetween(table, after, mover.order, enemy, false))
    .filter(canFire)
    .sort((a, b) => likelyKills(b) - likelyKills(a))
    .slice(0, MOST_PROSPECTS)
    .map((volley) => `Could fire at ${volley.mark.name} in ${PHASE_NAMES[segment]}: ${killText(volley)}`);
  return shots.length > 0 ? shots : ['No target from there, as the enemy now stands'];
}

function costLines({ view }: EpicTable, { activation, input }: Going): string[] {
  const { unit, mover, course, limits, elevation, jumpAt } = activation;
  const leaving = passengersOf(view, unit).length > 0 && (elevation === 'ground' || jumpAt !== undefined);
  const share = Math.round(100 * spentAfter(mover, jumpAt ?? course.distance, limits.most));
  return [
    ...(limits.because && limits.most > 0 ? [limits.because] : []),
    ...(leaving && share > 0 ? [`Its passengers give up ${share}% of their move`] : []),
    ...(course.leaves ? ['It goes into reserve'] : []),
    ...(input.last ? ['Your other units stay put this turn.'] : []),
  ];
}

/** Every hidden order is taken to be First Fire, so the preview is the same whatever it really is. */
export function previewGo(going: Going, table: EpicTable): Report {
  const { activation } = going;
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
      ...fireLines(table, activation, after),
      ...combatLines(table, activation),
      ...dangers.map(dangerLine),
      ...costLines(table, going),
    ],
    moving: { id: unit.id, seat: unit.seat, track: course.track, end: course.end },
    overlays,
    focus: [enemy?.at ?? [], course.aim?.mark ?? []].flat(),
  };
  return {
    ...open.propose({ ...table, view: { ...table.view, units } }, proposal),
    choices: goNudges(table, going),
  };
}
