import { ONLOOKER, type SeatId } from '../../../engine/facts.ts';
import { text } from '../../../engine/inputs.ts';
import { unitById } from '../../../engine/units.ts';
import { between, inRange, type Point, range, within } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import { plural } from '../../../report/text.ts';
import type { Edge } from '../../../tabletop/battlefield.ts';
import { distanceToEdge, onEdge } from '../../../tabletop/edges.ts';
import { ontoTable } from '../../../tabletop/grid.ts';
import { groundMove } from '../../../tabletop/ground-move.ts';
import { homeEdge, scenarioOf } from '../../../tabletop/scenario.ts';
import { march } from '../../../tabletop/terrain.ts';
import { overTable, sortieOf } from '../sorties.ts';
import { companyNames, leadStands, mark, standsNamed } from '../stands.ts';
import { type Cdtob, move, opponentOf, type Playing, type Seen, type Stand } from '../state.ts';
import { aircraftDue, decisionFor, isStriker, movers, whyCannotMove } from './decisions.ts';
import { fieldOf, putStand, squareOf } from './field.ts';
import { open } from './layout.ts';

const farEdge = (game: Seen | Playing, seat: SeatId): Edge => homeEdge(scenarioOf(game), opponentOf(game.seats, seat));

/** Where players fight the ground battle by their own rules, they move by them too. */
const speedOf = ({ options }: Seen, stand: Stand): number | undefined =>
  options['ground-fire'] ? undefined : stand.march?.speed;

function arrive(play: Playing, stand: Stand, point: Point): void {
  putStand(play, stand, point);
  mark(stand, 'moving');
  if (stand.march?.exit && within(distanceToEdge(fieldOf(play), farEdge(play, stand.seat), point), 0))
    stand.fate = 'exited';
}

interface Stride {
  id: string;
  from: Point;
  to: Point;
  /** A new goal, which it goes on heading for in later turns. */
  goal?: Point;
}

function plannedStride(table: Seen, stand: Stand): Stride[] {
  const { id, at: from, march: plan } = stand;
  if (!from || !plan) return [];
  const field = fieldOf(table);
  const reached = !plan.goal || inRange(from, plan.goal, 0.1);
  const goal = reached ? plan.exit > 0 && onEdge(field, farEdge(table, stand.seat), from) : plan.goal;
  const to = goal ? march(field, from, goal, plan.speed).end : from;
  return inRange(from, to, 0) ? [] : [{ id, from, to }];
}

/** Each stand heads for its goal. Guns stay in action while enemy aircraft are about. */
export function plannedAdvance(table: Seen, seat: SeatId): Stride[] {
  const threatened = overTable(table.view).some((aircraft) => aircraft.seat !== seat && isStriker(aircraft));
  return movers(table, seat).flatMap((stand) => (stand.gun && threatened ? [] : plannedStride(table, stand)));
}

const middleOf = (points: readonly Point[]): Point =>
  points.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));

function orderedStrides(table: Seen, seat: SeatId, company: string, to: string | undefined): Stride[] {
  const stands = standsNamed(table, company);
  const able = stands.filter((stand) => !whyCannotMove(table, stand));
  const [first] = stands;
  if (first?.seat !== seat) return refuse(`That company is not ${seat}’s. Name one that is.`);
  if (able.length === 0) refuse(`${first.company} ${whyCannotMove(table, first)}.`);
  if (to === undefined) {
    const strides = able.flatMap((stand) => plannedStride(table, stand));
    return strides.length > 0 ? strides : refuse(`${first.company} has nowhere to head for. Say where with to:.`);
  }
  const field = fieldOf(table);
  const target = open.find(table, to);
  const sited = able.flatMap((stand) => (stand.at ? [{ stand, from: stand.at }] : []));
  const middle = middleOf(sited.map(({ from }) => from));
  return sited.map(({ stand, from }) => {
    const goal = ontoTable(field, { x: target.x + from.x - middle.x, y: target.y + from.y - middle.y });
    return { id: stand.id, from, to: march(field, from, goal, speedOf(table, stand)).end, goal };
  });
}

function companyLines(play: Playing, strides: readonly Stride[]): string[] {
  const moved = strides.map((stride) => ({ ...unitById(play.state, stride.id, 'stand'), stride }));
  return leadStands(moved).map(({ company }) => {
    const members = moved.filter((stand) => stand.company === company);
    const across = members.filter(({ fate }) => fate === 'exited').length;
    const farthest = Math.max(...members.map(({ stride }) => range(stride.from, stride.to)));
    const where = squareOf(play, middleOf(members.map(({ stride }) => stride.to)));
    const notes = [
      across > 0 && `${plural(across, 'stand')} across and off the table`,
      members.some(({ gun }) => gun) && 'no flak this turn',
    ];
    return [`${company}: ${Number(farthest.toFixed(1))}″ to ${where}`, ...notes.filter(Boolean)].join(', ');
  });
}

export const moveCompanyAction = move({
  name: 'move company',
  description: 'Move a company; name none and all advance',
  inputs: { company: text('One of yours'), to: text('Its new goal: a place, unit or square') },
  only: 'map',
  suggest: { company: (table) => companyNames(table, table?.viewer.seats), to: open.suggest },
  gather({ company, to }, table) {
    const { seat } = decisionFor(table, 'move');
    if (company !== undefined) return { seat, strides: orderedStrides(table, seat, company, to), all: false };
    if (to !== undefined) refuse('Say which company goes there with company:.');
    return { seat, strides: plannedAdvance(table, seat), all: true };
  },
  apply({ seat, strides, all }, play) {
    play.state.orders++;
    if (all) play.state.agenda.shift();
    for (const { id, to, goal } of strides) {
      const stand = unitById(play.state, id, 'stand');
      if (goal && stand.march) stand.march.goal = goal;
      arrive(play, stand, to);
    }
    play.tell(
      'everyone',
      { headline: `${seat} ${strides.length > 0 ? 'moves' : 'holds'}`, reasons: companyLines(play, strides) },
      'routine',
    );
  },
});

export const moveStandAction = groundMove<Cdtob>(open, {
  name: 'move stand',
  kinds: ['stand'],
  allowance({ id }, table) {
    const stand = unitById(table.view, id, 'stand');
    const { seat } = decisionFor(table, 'move');
    const why = stand.seat === seat ? whyCannotMove(table, stand) : `must wait for ${seat} to finish moving`;
    return why ? refuse(`${stand.name} ${why}.`) : speedOf(table, stand);
  },
  place({ id }, pose, play) {
    play.state.orders++;
    arrive(play, unitById(play.state, id, 'stand'), pose);
  },
});

const PASSES = { move: 'holds', smoke: 'asks for no smoke', fire: 'has no more ground fire to enter' };

export const passAction = move({
  name: 'pass',
  description: 'End your step: hold, or send aircraft home',
  inputs: {},
  only: 'map',
  gather: (_input, table) => decisionFor(table, 'spot', 'smoke', 'move', 'fighters', 'attack', 'fire'),
  apply(decision, play) {
    const { kind, seat } = decision;
    for (const { id } of aircraftDue(play.seenBy(ONLOOKER), decision))
      sortieOf(play.state, id, 'home').mission = 'home';
    play.state.orders++;
    play.state.agenda.shift();
    const deed = kind === 'move' || kind === 'smoke' || kind === 'fire' ? PASSES[kind] : 'sends the aircraft home';
    play.tell('everyone', { headline: `${seat} ${deed}` }, 'routine');
  },
});
