import type { SeatId } from '../engine/facts.ts';
import { type NewGame, newGame } from '../engine/lifecycle/starting.ts';
import { Session } from '../engine/session.ts';

/** An umpire's command in a game that is thrown away, to find out whether the rules accept an upload. */
export function rehearsal(setting: Pick<NewGame, 'rules' | 'scenario' | 'decks'>, seats?: readonly SeatId[]): Session {
  const host = 'umpire';
  const game = newGame({ ...setting, host, umpire: true, newKey: () => 'rehearsal' });
  game.seats = (seats ?? game.seats.map(({ name }) => name)).map((name) => ({ name, holders: [name], bot: false }));
  return new Session({ ...setting, game }, { user: host }, { command: 'game start', input: {} }, '');
}
