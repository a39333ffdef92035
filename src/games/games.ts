import { hears } from '../engine/facts.ts';
import { type Board, type Game, type UserId, viewerOf } from '../engine/game.ts';
import { Session } from '../engine/session.ts';
import { gameTitle, turnReport } from '../engine/status.ts';
import { refuse } from '../report/refusal.ts';
import type { Order } from '../report/report.ts';
import type { Entry } from '../store/store.ts';
import { Chores } from './chores.ts';
import { commitOf } from './commit.ts';
import { Courier } from './courier.ts';
import { Keeper, UncertainCommit } from './keeper.ts';
import { Members } from './members.ts';
import { foldRoutine, noticeIn, noticeOf } from './notices.ts';
import type { Notice, Place, Ports } from './ports.ts';
import { type Head, type OpenGame, type ScenarioRecord, scenarios } from './records.ts';
import { hasSeen, withSeen } from './seen.ts';

/** Who gives an order, where and how. */
export interface Caller extends Place {
  /** The interaction's id. */
  id: string;
  user: UserId;
  manager: boolean;
  order: Order;
  /** `press` is the same for each press of one button on one message. */
  button?: { game?: string; prompt?: string; press: string };
}

export interface Reply {
  table?: Notice;
  caller?: Notice;
  /** Call it once the reply has been tried. What the table was not shown goes to the channel instead. */
  settle?(tableWasShown: boolean): void;
}

/** What a change may read besides its session. */
export interface Desk {
  open: OpenGame;
  snapshot(step: number): Promise<Board>;
}

export type Work = (session: Session, desk: Desk) => void | Promise<void>;

/** Enough of a game's id to tell it from the channel's earlier games, and short enough for a button. */
export const gameTag = (id: string): string => (BigInt(id) % 60_466_169n).toString(36);

export function refuseNoGame(): never {
  refuse('There is no game running in this channel. Make one with /game new.');
}

/** The answer to a button whose game or prompt has passed, or undefined if it is good. */
export function staleReply(open: OpenGame, { button, user }: Pick<Caller, 'button' | 'user'>): Reply | undefined {
  if (!button) return undefined;
  if (button.game && button.game !== gameTag(open.head.id))
    refuse('That button belongs to an earlier game in this channel.');
  const closed = button.prompt !== undefined && !open.game.waiting.some(({ id }) => id === button.prompt);
  if (!closed && !open.head.seen.presses.includes(button.press)) return undefined;
  const stale = {
    headline: closed ? 'That button is out of date' : 'That button has been used',
    reasons: ['Nothing was changed.'],
  };
  const now = open.game.waiting.length > 0 ? [turnReport(open, viewerOf(open.game, user))] : [];
  return { caller: noticeIn(open, [stale, ...now]) };
}

/** The life of games: each change joins a queue, is committed by one write, and only then is answered. */
export class Games {
  readonly ports: Ports;
  readonly members: Members;
  readonly keeper: Keeper;
  readonly chores: Chores;
  #resuming = Promise.resolve();
  #stopped = false;

  constructor(ports: Ports) {
    this.ports = ports;
    this.members = new Members(ports.store);
    this.keeper = new Keeper(ports);
    this.chores = new Chores(ports, this.keeper, new Courier(ports, this.keeper, this.members));
  }

  /** The channel's latest game, even if it has ended. */
  async latest(channel: string): Promise<OpenGame | undefined> {
    const id = await this.keeper.gameIdIn(channel);
    return id === null ? undefined : this.keeper.read(id);
  }

  async running(channel: string): Promise<OpenGame | undefined> {
    const open = await this.latest(channel);
    return open?.game.status === 'ended' ? undefined : open;
  }

  create(caller: Caller, game: Game, scenario: ScenarioRecord | undefined, work: Work): Promise<Reply> {
    const { id, guild, channel } = caller;
    return this.keeper.inChannel(channel, async (latestId) => {
      if (latestId !== null && BigInt(latestId) >= BigInt(id)) {
        if (latestId === id) return {};
        refuse('Somebody has just made a game in this channel. /game status shows it.');
      }
      const latest = latestId === null ? undefined : await this.keeper.within(latestId, (open) => open);
      if (latest && latest.game.status !== 'ended')
        refuse(
          `This channel already has a game: ${gameTitle(latest)}. End it with /game end, or use another channel or thread.`,
        );
      const seen = { ids: [], floor: '', presses: [] };
      const head: Head = {
        id,
        guild,
        channel,
        revision: 0,
        game,
        log: { pages: 0, tail: [] },
        outbox: [],
        seen,
        pinged: [],
      };
      const named = [this.keeper.point(head), ...(scenario ? [scenarios.entry(id, scenario)] : [])];
      return this.keeper.queue(id, () => this.#commit(this.keeper.opened(head, scenario), caller, work, named));
    });
  }

  /** Changes the channel's running game, or with `ended` its latest one whatever its state. */
  async change(caller: Caller, work: Work, even?: 'ended'): Promise<Reply> {
    const id = (await this.keeper.gameIdIn(caller.channel)) ?? refuseNoGame();
    return this.keeper.within(id, (open) => {
      if (hasSeen(open.head.seen, caller.id)) return {};
      if (open.game.status === 'ended' && !even) refuse('The game here has ended. Make another with /game new.');
      return staleReply(open, caller) ?? this.#commit(open, caller, work, []);
    });
  }

  async #commit(open: OpenGame, caller: Caller, work: Work, alsoNamed: Entry[]): Promise<Reply> {
    const { keeper, chores } = this;
    const { id } = open.head;
    const session = new Session(open, caller, caller.order, caller.id);
    await work(session, { open, snapshot: (step) => keeper.snapshot(id, step) });
    const change = session.close();
    const { head, named, answer } = commitOf(open, change, {
      nonce: caller.id,
      at: this.ports.clock.now(),
      automatic: false,
    });
    const spent = change.game.board !== open.game.board || change.rolls.open || change.rolls.secret;
    const press = spent && !caller.button?.prompt ? caller.button?.press : undefined;
    const seen = withSeen(open.head.seen, caller.id, press);
    const saved = await keeper.save(open, { ...head, seen }, [...named, ...alsoNamed]).catch((error: unknown) => {
      // If it did land, the outbox will show it.
      if (error instanceof UncertainCommit) void chores.wake(id);
      throw error;
    });

    // A vote may have carried out somebody else's order, so the viewer is the caller's, not the session's.
    const viewer = viewerOf(saved.game, caller.user);
    const secrets = change.facts.filter(({ audience }) => audience !== 'everyone' && hears(viewer, audience));
    const own = [...foldRoutine(secrets), ...(session.consented ? [] : change.replies)];
    const table = answer && noticeOf(saved, [answer]);
    if (answer) keeper.claimed.add(answer.id);
    const settle = (shown: boolean): void => {
      if (answer) shown ? keeper.delivered.add(answer.id) : keeper.claimed.delete(answer.id);
      const owesMore = saved.head.outbox.some((letter) => !keeper.claimed.has(letter.id));
      if (owesMore || saved.scenario) void chores.wake(id);
      else chores.saveReceiptsSoon(id);
    };
    return { table, caller: own.length > 0 ? noticeIn(saved, own) : undefined, settle };
  }

  /** Takes up a server's running games, in the background and one at a time, so that start-up does not wait. */
  resume(guild: string): void {
    this.#resuming = this.#resuming.then(async () => {
      try {
        for (const id of this.#stopped ? [] : await this.keeper.index.games(guild)) await this.#resumeGame(guild, id);
      } catch (error) {
        this.ports.log.warn({ err: error, guild }, 'A server’s games could not be listed, and will be tried again');
        this.ports.clock.after(10_000, () => this.resume(guild));
      }
    });
  }

  async #resumeGame(guild: string, id: string): Promise<void> {
    if (this.#stopped) return;
    const exists = await this.keeper
      .queue(id, async (open) => open !== undefined || (await this.keeper.index.remove({ guild, id })))
      .catch(() => true);
    if (exists) await this.chores.wake(id);
  }

  /** Resolves when every bot has moved and every letter has been tried. */
  async idle(): Promise<void> {
    await this.#resuming;
    await this.chores.idle();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.chores.stop();
    await this.#resuming;
  }
}
