import { ONLOOKER, type SeatId, seatViewer } from '../../../engine/facts.ts';
import { perform } from '../../../engine/perform.ts';
import type { Prompt } from '../../../engine/rule-set.ts';
import { unitsOfKind } from '../../../engine/units.ts';
import { plural } from '../../../report/text.ts';
import { opponentOf, scenarioOf, sideOf } from '../../../tabletop/scenario.ts';
import { crash, crashOf } from '../actions/falls.ts';
import { groundFire } from '../actions/fire.ts';
import { isFalling, isLost } from '../aircraft.ts';
import { aircraftOf, closeTurn, yetToFly } from '../clock.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { shotFromGround } from '../shots.ts';
import type { Ground, StandingOrders } from '../state.ts';
import { airAttacks, freeDrops, groundAttacks } from './attacks.ts';
import { earlyEnd, finish } from './score.ts';

export const troopsOf = ({ view }: TgwTable, seat: SeatId): Ground[] =>
  unitsOfKind(view, 'troops').filter((troops) => troops.seat === seat && !isLost(troops));

/** Troops fire by themselves, so that a game never waits for that alone, unless the players run a ground war. */
export function ordersOf({ standing, options, bots }: TgwTable, seat: SeatId): StandingOrders {
  if (bots.includes(seat)) return { flying: 'auto', attacks: 'auto', troops: 'auto' };
  return { flying: 'ask', attacks: 'ask', troops: options['ground-war'] ? 'ask' : 'auto', ...standing(seat) };
}

export const commandsTroops = (table: TgwTable, seat: SeatId): boolean =>
  ordersOf(table, seat).troops === 'ask' && troopsOf(table, seat).length > 0;

export function prompts(table: TgwTable): Prompt[] {
  const { view, turn } = table;
  if (!view.sequence || view.sequence.finished) return [];
  const seat = view.sequence.active;
  const [next] = yetToFly(view, seat);
  if (next)
    return [{ id: `f${turn}${next.id}`, seat, kind: 'fly', question: `fly ${next.name}`, unit: next.id, open: true }];

  const aircraft = aircraftOf(view, seat);
  const mayAttack = aircraft.some((each) => freeDrops(table, each).length > 0 || airAttacks(table, each).length > 0);
  if (!mayAttack && !commandsTroops(table, seat)) return [];
  const made =
    aircraft.flatMap(({ thisTurn }) => thisTurn.acted).length +
    troopsOf(table, seat).filter(({ fired }) => fired).length;
  const id = `a${turn}.${sideOf(scenarioOf(table), seat)}.${made}`;
  return [{ id, seat, kind: 'attack', question: 'attack, or end the turn', open: true }];
}

function fireAtWill(play: TgwPlay, seat: SeatId): void {
  const table = play.seenBy(seatViewer(seat));
  if (ordersOf(table, seat).troops === 'ask') return;
  for (const troops of troopsOf(table, seat)) {
    const [best] = groundAttacks(table, troops);
    if (best)
      perform(play, groundFire, shotFromGround({ unit: troops.id, target: best.target.id }, play.options, table));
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

/** Each side in turn: crashes, flying, attacks from the air, then fire from the ground. Says why, if the game ends. */
function playOn(play: TgwPlay): string | undefined {
  const { sequence } = play.state;
  const scenario = scenarioOf(play);
  while (sequence) {
    const seat = sequence.active;
    const over = earlyEnd(play);
    if (over || prompts(play.seenBy(ONLOOKER)).length > 0) return over;
    fireAtWill(play, seat);
    closeTurn(play, [seat]);
    sequence.finished = false;
    sequence.active = opponentOf(scenario, seat);
    if (sequence.active === sequence.first) {
      if (play.turn >= scenario.turns) return `${plural(play.turn, 'turn')} played`;
      play.nextTurn();
      play.tell('everyone', { headline: `Turn ${play.turn} of ${scenario.turns}` }, 'routine');
    }
    crashTheDoomed(play, sequence.active);
  }
  return undefined;
}

export function advance(play: TgwPlay): void {
  const over = playOn(play);
  if (over) finish(play, over);
}
