import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Random } from '../dice/dice.ts';
import { seededRandom } from '../dice/random.ts';
import type { SeatId } from '../engine/facts.ts';
import type { Prompt } from '../engine/game.ts';
import {
  type AutomaticMove,
  answer,
  defaultAnswer,
  hasAutomaticMove,
  nextAutomaticMove,
  ownTableDefault,
  playAutomaticMove,
} from '../engine/orders/automatic.ts';
import { isLed, passOver } from '../engine/orders/own-table.ts';
import { Session } from '../engine/session.ts';
import { wake } from '../engine/standing-orders/queue-waking.ts';
import { Refusal } from '../report/refusal.ts';
import type { Order } from '../report/report.ts';
import { type Commit, commitOf } from './commit.ts';
import type { Ports } from './ports.ts';
import type { GameStore } from './storage/game-store.ts';
import type { OpenGame } from './storage/records.ts';

/** Changes that nobody asks for at the time: bots' moves, standing orders, queued moves and defaults. */
export class Autoplay {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;

  constructor(ports: Ports, gameStore: GameStore) {
    this.#ports = ports;
    this.#gameStore = gameStore;
  }

  /** Planning never draws on the game's own dice. */
  #random(): Random {
    return seededRandom(Number.parseInt(this.#ports.entropy(4), 16));
  }

  /** Works out a change on a seat's behalf, without saving it. */
  prepare(open: OpenGame, seat: SeatId, work: (session: Session) => void): Promise<Commit> {
    const nonce = this.#ports.entropy(8);
    const session = new Session(open, { seat }, { command: '', input: {} }, nonce);
    work(session);
    const occasion = { nonce, at: this.#ports.clock.now(), user: undefined, attendance: this.#gameStore };
    return commitOf(open, session.close(), occasion).then((commit) => {
      this.#gameStore.outbox.keepPictures(commit.answers);
      return commit;
    });
  }

  #defaultFor(open: OpenGame, prompt: Prompt): Order {
    const order = defaultAnswer(open, prompt, this.#random());
    if (!order) throw new Error(`The ${prompt.kind} decision has no default`);
    return order;
  }

  prepareDefault(open: OpenGame, prompt: Prompt, first?: (session: Session) => void): Promise<Commit> {
    const order = isLed(open) ? ownTableDefault(open, prompt) : this.#defaultFor(open, prompt);
    return this.prepare(open, prompt.seat, (session) => {
      first?.(session);
      if (order) answer(session, order);
      else passOver(session, [prompt]);
    });
  }

  #prepareMove(open: OpenGame, move: AutomaticMove): Promise<Commit> {
    const { prompt, order, queued } = move;
    try {
      return this.prepare(open, prompt.seat, (session) => playAutomaticMove(session, move));
    } catch (error) {
      if (queued !== undefined && error instanceof Refusal)
        return this.prepare(open, prompt.seat, (session) => wake(session, prompt.seat, error.marked));
      // A bot's blunder must not stall a game. The error may name a secret, so only its kind is logged.
      this.#ports.log.error(
        { game: open.head.id, command: order.command, kind: String(Object(error).name) },
        'A bot’s move failed',
      );
      const fallback = this.#defaultFor(open, prompt);
      return this.prepare(open, prompt.seat, (session) => playAutomaticMove(session, { prompt, order: fallback }));
    }
  }

  hasMove(open: OpenGame): boolean {
    return hasAutomaticMove(open, this.#random());
  }

  /** Commits the next move by a bot or a standing order, if there is one. Call it in the game's queue. */
  async playNext(open: OpenGame): Promise<OpenGame | undefined> {
    const move = open.game.waiting.length > 0 ? nextAutomaticMove(open, this.#random()) : undefined;
    if (!move) return undefined;
    // Choosing a move and making it can each take a while, so others are let in between.
    await nextTurn();
    const { head, named } = await this.#prepareMove(open, move);
    return this.#gameStore.save(open, head, named);
  }
}
