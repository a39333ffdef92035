import type { Choice, Overlay, Point, Report, SeatId } from '../../toolkit.ts';
import {
  lengthText,
  listed,
  MOST_IN_MENU,
  meanOf,
  ONLOOKER,
  optionName,
  placesOf,
  pointNudges,
  pointText,
  range,
  refuse,
  scenarioOf,
  sideNumber,
  terrainName,
  unitById,
} from '../../toolkit.ts';
import { button, move, orderTo } from '../actions/inputs.ts';
import type { CdtobTable } from '../kit.ts';
import { companyNames, leadStands } from '../records/stands.ts';
import { GROUND_NAMES } from '../resolvers/eligibility.ts';
import type { Stand } from '../state.ts';
import { decisionFor, holdingText, movers } from './decisions.ts';
import { fieldOf, squareOf } from './field.ts';
import { open } from './layout.ts';
import { goalAhead, middleAfter, orderedStrides, plannedAdvance, type Stride, takeStride } from './marching.ts';

const MOST_NAMED = 4;

/** A stand as it will be after its move. */
type Moved = Stand & { stride: Stride };

/** The stands of one company that move, by the name that they go by, and the square where they end. */
interface Party {
  name: string;
  square: string;
  members: Moved[];
}

function partyLine(table: CdtobTable, { name, square, members }: Party): string {
  const some = (what: string, test: (stand: Moved) => boolean): string | false => {
    const count = members.filter(test).length;
    return count > 0 && (count === members.length ? what : `${count} ${what}`);
  };
  const strides = members.map(({ stride }) => stride);
  const farthest = Math.max(...strides.map(({ from, to }) => range(from, to)));
  const barrier = strides.find(({ blockedBy }) => blockedBy)?.blockedBy;
  const parts = [
    `${name}: ${lengthText(fieldOf(table), Math.round(farthest * 10) / 10)} to ${square}`,
    barrier && `halted by ${terrainName(barrier)}`,
    some('across and off the table', ({ fate }) => fate === 'exited'),
    some('hidden from the air', ({ ground }) => ground === 'hidden'),
    some(GROUND_NAMES.edge, ({ ground }) => ground === 'edge'),
    members.some(({ gun }) => gun) && 'no flak this turn',
  ];
  return parts.filter(Boolean).join(', ');
}

function partiesIn(table: CdtobTable, strides: readonly Stride[]): Party[] {
  const moved = strides.map((stride): Moved => {
    const stand = { ...unitById(table.view, stride.id, 'stand'), stride };
    takeStride(table, stand, stride);
    return stand;
  });
  return leadStands(moved).map(({ company, name }) => {
    const members = moved.filter((stand) => stand.company === company);
    const square = squareOf(table, meanOf(members.map(({ stride }) => stride.to)));
    return { name: members.length > 1 ? company : name, square, members };
  });
}

interface Moving {
  seat: SeatId;
  strides: Stride[];
  /** A general advance, which ends the side's movement. */
  all: boolean;
  /** The company or stand, as it was named. */
  unit?: string;
}

/** The channel is told only the headline of a routine move, so that says who went where. */
function moveText(table: CdtobTable, { seat, strides }: Moving): { headline: string; reasons: string[] } {
  const parties = partiesIn(table, strides);
  const who =
    parties.length > MOST_NAMED
      ? `${parties.length} companies`
      : listed(parties.map(({ name, square }) => `${name} to ${square}`));
  return {
    headline: parties.length > 0 ? `${seat} moves ${who}` : holdingText(table.view, seat),
    reasons: parties.map((party) => partyLine(table, party)),
  };
}

function otherMoves(table: CdtobTable, { seat, strides }: Moving, unit: string): Choice[] {
  const field = fieldOf(table);
  const stands = strides.map(({ id }) => unitById(table.view, id, 'stand'));
  const placing = {
    from: meanOf(strides.map(({ from }) => from)),
    at: meanOf(strides.map(({ to }) => to)),
    reach: (goal: Point): Point => middleAfter(table, stands, goal),
  };
  const company = movers(table, seat).filter((stand) => stand.company === stands[0]?.company);
  const alone = company.filter(({ id }) => company.length > 1 && (stands.length > 1 || id !== stands[0]?.id));
  return [
    ...pointNudges(field, placing, (to) => orderTo('move', { unit, to })),
    ...placesOf(field)
      .slice(0, MOST_IN_MENU)
      .map((place) => button(place.name, 'move', { unit, to: pointText(place) }, { menu: 'Head for…' })),
    ...alone
      .slice(0, MOST_IN_MENU)
      .map(({ id, name }) =>
        button(name, 'move', { unit: id, to: pointText(placing.at) }, { menu: 'Move one stand only…' }),
      ),
  ];
}

/** A new goal takes the place of the old, in later turns too. */
function goalLines(table: CdtobTable, strides: readonly Stride[]): string[] {
  const old = strides.flatMap(({ id, goal }) => (goal && goalAhead(unitById(table.view, id, 'stand'))) ?? []);
  const goals = strides.flatMap(({ goal }) => goal ?? []);
  const [was, now] = [old, goals].map((points) => (points.length > 0 ? squareOf(table, meanOf(points)) : undefined));
  return was && was !== now ? [`It gives up its goal at ${was}, and in later turns heads for ${now}`] : [];
}

function previewMove(moving: Moving, table: CdtobTable): Report {
  const { seat, strides, all, unit } = moving;
  const { headline, reasons } = moveText(table, moving);
  const side = sideNumber(scenarioOf(table), seat);
  const overlays = strides.map(({ from, to }): Overlay => ({ kind: 'path', points: [from, to], planned: true, side }));
  const focus = strides.flatMap(({ from, to }) => [from, to]);
  return {
    ...open.propose(table, { headline, reasons: [...reasons, ...goalLines(table, strides)], overlays, focus }),
    choices: unit === undefined ? [] : otherMoves(table, moving, unit),
    next: all ? 'This ends your movement for the turn' : undefined,
  };
}

export const moveAction = move('move', {
  description: 'Move on the map; name no unit and all advance',
  only: 'map',
  suggest: { unit: (table) => companyNames(table, table?.viewer.seats), to: open.suggest },
  gather({ unit, to }, table): Moving {
    const { seat } = decisionFor(table, 'move');
    if (unit !== undefined) return { seat, strides: orderedStrides(table, seat, unit, to), all: false, unit };
    if (to !== undefined) refuse(`Say which company goes there with ${optionName('unit')}.`);
    return { seat, ...plannedAdvance(table, seat) };
  },
  preview: previewMove,
  apply(moving, play) {
    const report = moveText(play.seenBy(ONLOOKER), moving);
    if (moving.all) play.state.agenda.shift();
    for (const stride of moving.strides) takeStride(play, unitById(play.state, stride.id, 'stand'), stride);
    const scores = moving.strides.some(({ id }) => unitById(play.state, id, 'stand').fate === 'exited');
    play.tell('everyone', report, scores ? undefined : 'routine');
  },
});
