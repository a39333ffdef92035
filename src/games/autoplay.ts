import { seededRandom } from '../dice/random.ts';
import { type AutomaticMove, answer, nextAutomaticMove, readyAnswers } from '../engine/automatic.ts';
import { type Change, Session } from '../engine/session.ts';
import { commitOf } from './commit.ts';
import type { Keeper } from './keeper.ts';
import type { Ports } from './ports.ts';
import type { OpenGame } from './records.ts';

function attempt(open: OpenGame, { prompt, order }: AutomaticMove, nonce: string): Change {
  const session = new Session(open, { seat: prompt.seat }, order, nonce);
  answer(session, order);
  return session.close();
}

/** Commits the next move by a bot or a standing order. Call it in the game's queue. Undefined if there is none. */
export async function playAutomaticMove(open: OpenGame, keeper: Keeper, ports: Ports): Promise<OpenGame | undefined> {
  if (!open.scenario || open.game.status !== 'playing') return undefined;
  const move = nextAutomaticMove(open, seededRandom(Number.parseInt(ports.entropy(4), 16)));
  if (!move) return undefined;
  const nonce = ports.entropy(8);
  let change: Change;
  try {
    change = attempt(open, move, nonce);
  } catch (error) {
    // A bot's blunder must not stall a game. The error may name a secret, so only its kind is logged.
    ports.log.error(
      { game: open.head.id, command: move.order.command, kind: String(Object(error).name) },
      'A bot’s move failed',
    );
    const [order] = readyAnswers(open, move.prompt);
    if (!order) throw error;
    change = attempt(open, { ...move, order }, nonce);
  }
  const { head, named } = commitOf(open, change, { nonce, at: ports.clock.now(), automatic: true });
  return keeper.save(open, head, named);
}
