import type { Question, SeatId, Sequence } from '../toolkit.ts';
import { ONLOOKER, perform, plural, seatViewer, someNames, unitsOfKind } from '../toolkit.ts';
import { blastChoices, goChoices } from './actions/buttons.ts';
import { crash, crashOf } from './actions/falls.ts';
import { groundFire } from './actions/fire.ts';
import { shotFromGround } from './actions/ground-shots.ts';
import type { TgwKit, TgwPlay, TgwTable } from './kit.ts';
import { airAttacks, freeDrops, groundAttacks } from './map/attacks.ts';
import { attackChoices, flightChoices } from './map/choices.ts';
import { commandsTroops, ordersOf, troopsOf } from './map/handling.ts';
import { earlyEnd, finish } from './map/score.ts';
import { isExposed, isFalling, limitsOf } from './records/aircraft.ts';
import {
  aircraftOf,
  closeTurn,
  hasBegunTurn,
  lead,
  tellDues,
  turnAgenda,
  yetToCrash,
  yetToFly,
} from './records/turn.ts';
import type { Aircraft, Explosive, Step } from './state.ts';

const namesOf = (flight: readonly Aircraft[]): string =>
  someNames(
    flight.map(({ name }) => name),
    'and',
  );

/** What the rules compel on the players' own table. A side that has given up is asked nothing. */
function owed({ playing, areEnemies }: TgwTable, seat: SeatId, kind: string, question: string): Question[] {
  const owedTo = playing.filter((other) => areEnemies(other, seat));
  return playing.includes(seat) ? [{ seat, kind, question, owedTo, open: true }] : [];
}

/** Before anybody has sat down, the umpire plays every seat. */
const sidesOf = ({ playing, seats }: TgwTable): readonly SeatId[] => (playing.length > 0 ? playing : seats);

function nextCrash(table: TgwTable, seat: SeatId): Question[] {
  const falling = table.scenario ? [] : yetToCrash(table.view, seat);
  return falling.length > 0 ? owed(table, seat, 'crash', `crash ${namesOf(falling)}`) : [];
}

function whoIsUnder(table: TgwTable, seat: SeatId, weapon: Explosive): Question[] {
  const exposed = table.view.units.some(isExposed);
  return exposed ? owed(table, seat, 'blast', `say who is under the ${weapon}’s marker`) : [];
}

function nextFlight(table: TgwTable, seat: SeatId): Question[] {
  const flight = yetToFly(table.view, seat);
  const [next] = flight;
  if (!next) return [];
  if (!table.scenario) return owed(table, seat, 'fly', `fly ${namesOf(flight)}`);
  return [{ seat, kind: 'fly', question: `fly ${next.name}`, unit: next.id, open: true }];
}

/** An aircraft whose move is waved through keeps its speed, as far as its engine allows. */
function flyOn(play: TgwPlay, seat: SeatId): void {
  for (const aircraft of yetToFly(play.state, seat)) {
    aircraft.thisTurn.waved = true;
    aircraft.speed &&= Math.min(aircraft.speed, limitsOf(aircraft, false).most);
  }
}

function nextAttack(table: TgwTable, seat: SeatId): Question[] {
  const mayAttack = (each: Aircraft): boolean =>
    freeDrops(table, each).length > 0 || airAttacks(table, each).length > 0;
  // Only the players can see what is in reach on their own table, and they may have a ground war to play.
  const asked = table.scenario
    ? aircraftOf(table.view, seat).some(mayAttack) || commandsTroops(table, seat)
    : sidesOf(table).includes(seat);
  return asked ? [{ seat, kind: 'attack', question: 'attack, or end the turn', open: true }] : [];
}

function fireAtWill(play: TgwPlay, seat: SeatId): void {
  const table = play.seenBy(seatViewer(seat));
  if (!play.scenario || ordersOf(table, seat).troops === 'ask') return;
  for (const troops of troopsOf(table, seat)) {
    const [best] = groundAttacks(table, troops);
    const shot = best && shotFromGround({ unit: troops.id, target: best.target.id }, table);
    if (shot) perform(play, groundFire, shot, { routine: ({ hits }) => hits === 0 });
  }
}

function crashTheDoomed(play: TgwPlay, seat: SeatId): void {
  for (const aircraft of aircraftOf(play.state, seat).filter(isFalling)) {
    if (aircraft.where === 'off-table') {
      aircraft.where = 'crashed';
      play.tell('everyone', { headline: `${aircraft.name} crashes off the table`, tone: 'bad' });
    } else perform(play, crash, crashOf(aircraft, play.seenBy(ONLOOKER)));
  }
}

function finishIfDecided(play: TgwPlay): void {
  const why = play.scenario && earlyEnd(play);
  if (why) finish(play, why);
}

function nextTurn(play: TgwPlay): void {
  const turns = play.scenario?.turns;
  if (turns !== undefined && play.turn >= turns) {
    finish(play, `${plural(play.turn, 'turn')} played`);
    return;
  }
  play.nextTurn();
  play.tell('everyone', { headline: `Turn ${play.turn}${turns ? ` of ${turns}` : ''}` }, 'routine');
  play.state.agenda = turnAgenda(play);
}

/** A game that was stored without an agenda goes on with the side that is in mid-turn. */
function opening(play: TgwPlay): Step[] {
  const { state, seats } = play;
  for (const { thisTurn } of unitsOfKind(state, 'aircraft')) if (thisTurn.acted.length > 0) thisTurn.moved = true;
  state.first = seats.find((seat) => hasBegunTurn(state, seat));
  return state.first === undefined ? [{ kind: 'first' }] : turnAgenda(play).slice(1);
}

export const sequence: Sequence<TgwKit> = {
  opening,
  steps: {
    first: {
      asks: (table) =>
        sidesOf(table).map((seat) => ({
          seat,
          kind: 'first',
          question: 'begin; whoever acts first goes first',
          open: true,
        })),
      pass: (play, _step, [question]) => question && lead(play, question.seat),
    },
    crash: {
      asks: (table, { seat }) => nextCrash(table, seat),
      run(play, { seat }) {
        crashTheDoomed(play, seat);
        if (!play.scenario) tellDues(play, seat);
      },
    },
    blast: { asks: (table, { seat, weapon }) => whoIsUnder(table, seat, weapon) },
    fly: {
      prepare: finishIfDecided,
      asks: (table, { seat }) => nextFlight(table, seat),
      pass: (play, { seat }) => flyOn(play, seat),
    },
    attack: {
      prepare(play, { seat }) {
        // A newcomer has its move to make, and an umpire's correction can give an aircraft its move again.
        if (nextFlight(play.seenBy(ONLOOKER), seat).length > 0) play.state.agenda.unshift({ kind: 'fly', seat });
        else finishIfDecided(play);
      },
      asks: (table, { seat }) => nextAttack(table, seat),
    },
    'ground-fire': { run: (play, { seat }) => fireAtWill(play, seat) },
    close: { run: (play, { seat }) => closeTurn(play, seat) },
    'next-turn': { run: nextTurn },
  },
  decisions: {
    first: goChoices,
    crash: goChoices,
    blast: blastChoices,
    fly: (table, question) => (table.scenario ? flightChoices : goChoices)(table, question),
    attack: (table, question) => (table.scenario ? attackChoices : goChoices)(table, question),
  },
};
