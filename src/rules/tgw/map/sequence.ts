import type { Question, SeatId, Sequence } from '../../toolkit.ts';
import { ONLOOKER, opponentOf, perform, plural, scenarioOf, seatViewer } from '../../toolkit.ts';
import { crash, crashOf } from '../actions/falls.ts';
import { groundFire } from '../actions/fire.ts';
import { shotFromGround } from '../actions/ground-shots.ts';
import type { TgwKit, TgwPlay, TgwTable } from '../kit.ts';
import { isFalling } from '../records/aircraft.ts';
import { aircraftOf, closeTurn, yetToFly } from '../records/end-turn.ts';
import type { Aircraft, Step } from '../state.ts';
import { airAttacks, freeDrops, groundAttacks } from './attacks.ts';
import { attackChoices, flightChoices } from './choices.ts';
import { commandsTroops, ordersOf, troopsOf } from './handling.ts';
import { earlyEnd, finish } from './score.ts';

function nextFlight({ view }: TgwTable, seat: SeatId): Question[] {
  const [next] = yetToFly(view, seat);
  return next ? [{ seat, kind: 'fly', question: `fly ${next.name}`, unit: next.id, open: true }] : [];
}

function nextAttack(table: TgwTable, seat: SeatId): Question[] {
  const mayAttack = (each: Aircraft): boolean =>
    freeDrops(table, each).length > 0 || airAttacks(table, each).length > 0;
  return aircraftOf(table.view, seat).some(mayAttack) || commandsTroops(table, seat)
    ? [{ seat, kind: 'attack', question: 'attack, or end the turn', open: true }]
    : [];
}

function fireAtWill(play: TgwPlay, seat: SeatId): void {
  const table = play.seenBy(seatViewer(seat));
  if (ordersOf(table, seat).troops === 'ask') return;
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
  const why = earlyEnd(play);
  if (why) finish(play, why);
}

function nextTurn(play: TgwPlay): void {
  const { turns } = scenarioOf(play);
  if (play.turn >= turns) {
    finish(play, `${plural(play.turn, 'turn')} played`);
    return;
  }
  play.nextTurn();
  play.tell('everyone', { headline: `Turn ${play.turn} of ${turns}` }, 'routine');
  play.state.agenda = turnAgenda(play);
}

export function turnAgenda(play: TgwPlay): Step[] {
  const { first = '' } = play.state;
  const go = (seat: SeatId): Step[] =>
    (['crash', 'fly', 'attack', 'ground-fire', 'close'] as const).map((kind) => ({ kind, seat }));
  return [...go(first), ...go(opponentOf(scenarioOf(play), first)), { kind: 'next-turn' }];
}

export const sequence: Sequence<TgwKit> = {
  steps: {
    crash: { run: (play, { seat }) => crashTheDoomed(play, seat) },
    fly: { prepare: finishIfDecided, asks: (table, { seat }) => nextFlight(table, seat) },
    attack: {
      prepare(play, { seat }) {
        // An umpire's correction can give an aircraft its move again.
        if (yetToFly(play.state, seat).length > 0) play.state.agenda.unshift({ kind: 'fly', seat });
        else finishIfDecided(play);
      },
      asks: (table, { seat }) => nextAttack(table, seat),
    },
    'ground-fire': { run: (play, { seat }) => fireAtWill(play, seat) },
    close: { run: (play, { seat }) => closeTurn(play, [seat]) },
    'next-turn': { run: nextTurn },
  },
  decisions: { fly: flightChoices, attack: attackChoices },
};
