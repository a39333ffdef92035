import { setImmediate as nextTurn } from 'node:timers/promises';
import { hears } from '../engine/facts.ts';
import { type Board, type Game, type UserId, viewerOf } from '../engine/game.ts';
import { Session } from '../engine/session.ts';
import { gameTitle, turnReport } from '../engine/status.ts';
import { refuse } from '../report/refusal.ts';
import type { Order } from '../report/report.ts';
import { channelMention } from '../report/text.ts';
import { UncertainCommit } from '../store/errors.ts';
import type { Entry } from '../store/store.ts';
import { followCampaign } from './campaign-games.ts';
import { Campaigns } from './campaigns.ts';
import { Chores } from './chores.ts';
import { commitOf } from './commit.ts';
import { Keeper } from './keeper.ts';
import type { Members } from './members.ts';
import { foldRoutine, noticeIn, noticeOf, permissionsReport } from './notices.ts';
import type { Notice, Place, Ports } from './ports.ts';
import { type Head, newHead, type OpenGame, type ScenarioRecord, scenarios } from './records.ts';
import { hasSeen, withSeen } from './seen.ts';
import { readBoard } from './stored-games.ts';

/** Who gives an order, where and how. */
export interface Caller extends Place {
  /** The interaction's id. */
  id: string;
  user: UserId;
  manager: boolean;
  /** The permissions that the bot needs in this channel and has not got. */
  lacks: readonly string[];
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

/** What a change may use besides its session. */
export interface Desk {
  open: OpenGame;
  /** Changes to the head besides the game, and records to commit with it. */
  head: Partial<Head>;
  named: Entry[];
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
  const now = open.game.waiting.length > 0 || open.game.ending ? [turnReport(open, viewerOf(open.game, user))] : [];
  return { caller: noticeIn(open, [stale, ...now]) };
}

/** The life of games: each change joins a queue, is committed by one write, and only then is answered. */
export class Games {
  readonly ports: Ports;
  readonly members: Members;
  readonly campaigns: Campaigns;
  readonly keeper: Keeper;
  readonly chores: Chores;
  #resuming = Promise.resolve();
  #stopped = false;

  constructor(ports: Ports) {
    this.ports = ports;
    this.keeper = new Keeper(ports);
    this.members = this.keeper.members;
    this.campaigns = new Campaigns(ports.store, this.keeper.index);
    this.chores = new Chores(ports, this.keeper, this.campaigns);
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

  async #requireFree(latestId: string | null): Promise<void> {
    const latest = latestId === null ? undefined : await this.keeper.within(latestId, (open) => open);
    if (latest && latest.game.status !== 'ended')
      refuse(
        `This channel already has a game: ${gameTitle(latest)}. End it with /game end, or use another channel or thread.`,
      );
  }

  /** Changes an ended game that has lost its channel to another, and makes it the latest in the caller's. */
  takeUp(id: string, caller: Caller, work: Work): Promise<Reply> {
    const { keeper } = this;
    return keeper.inChannel(caller.channel, async (latestId) => {
      await this.#requireFree(latestId);
      return keeper.within(id, (open) => {
        if (!open.game.ending) refuse(`That game is being played in ${channelMention(open.head.channel)}.`);
        const head = { ...open.head, channel: caller.channel, gone: false };
        return this.#commit({ ...open, head }, caller, work, [keeper.point(head)]);
      });
    });
  }

  create(caller: Caller, game: Game, scenario: ScenarioRecord | undefined, work: Work): Promise<Reply> {
    const { id, guild, channel } = caller;
    return this.keeper.inChannel(channel, async (latestId) => {
      if (latestId !== null && BigInt(latestId) >= BigInt(id)) {
        if (latestId === id) return {};
        refuse('Somebody has just made a game in this channel. /game status shows it.');
      }
      await this.#requireFree(latestId);
      const head = newHead({ id, guild, channel }, game);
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

  /** Changes a game from outside its channel. */
  changeById(id: string, caller: Caller, work: Work): Promise<Reply> {
    return this.keeper.within(id, (open) => this.#commit(open, { ...caller, lacks: [] }, work, []));
  }

  async #commit(before: OpenGame, caller: Caller, work: Work, alsoNamed: Entry[]): Promise<Reply> {
    const { keeper, chores } = this;
    const { id } = before.head;
    const session = new Session(before, caller, caller.order, caller.id);
    const desk: Desk = {
      open: before,
      head: {},
      named: alsoNamed,
      snapshot: (step) => readBoard(this.ports.store, before.head, step),
    };
    await work(session, desk);
    await followCampaign(this.campaigns, before, session);
    const open = { ...before, head: { ...before.head, ...desk.head } };
    if (
      caller.lacks.length > 0 &&
      (open.head.revision === 0 || (open.game.status === 'setup' && session.game.status === 'playing'))
    )
      session.tell('everyone', permissionsReport(caller.lacks));
    const change = session.close();
    const occasion = { nonce: caller.id, at: this.ports.clock.now(), user: caller.user, attendance: keeper };
    const { head, named, answer } = await commitOf(open, change, occasion);
    const spent = change.game.board !== open.game.board || change.rolls.open || change.rolls.secret;
    const press = spent && !caller.button?.prompt ? caller.button?.press : undefined;
    const seen = withSeen(open.head.seen, caller.id, press);
    const saved = await keeper.save(open, { ...head, seen }, [...named, ...desk.named]).catch((error: unknown) => {
      // If it did land, the outbox will show it.
      if (error instanceof UncertainCommit) void chores.wake(id);
      throw error;
    });

    // A vote may have carried out somebody else's order, so the viewer is the caller's, not the session's.
    const viewer = viewerOf(saved.game, caller.user);
    const secrets = change.facts.filter(({ audience }) => audience !== 'everyone' && hears(viewer, audience));
    const own = [...foldRoutine(secrets), ...(session.granted ? [] : change.replies)];
    const table = answer && noticeOf(saved, [answer], this.ports.log);
    if (answer) keeper.claimed.add(answer.id);
    const settle = (shown: boolean): void => {
      if (!shown) keeper.keepPictures(answer);
      if (answer) shown ? keeper.delivered.add(answer.id) : keeper.claimed.delete(answer.id);
      const owesMore = saved.head.outbox.some((letter) => !keeper.claimed.has(letter.id));
      if (owesMore || saved.game.waiting.length > 0 || saved.head.owesCampaign) void chores.wake(id);
      else chores.tidySoon(id);
    };
    return { table, caller: own.length > 0 ? noticeIn(saved, own) : undefined, settle };
  }

  /** Takes up a server's running games, in the background and one at a time, so that start-up does not wait. */
  resume(guild: string): void {
    this.chores.arrived(guild);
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
    // SQLite answers without waiting, so commands are let in between one game and the next.
    await nextTurn();
    if (this.#stopped) return;
    const exists = await this.keeper
      .queue(id, async (open) => open !== undefined || (await this.keeper.index.remove({ guild, id })))
      .catch(() => true);
    if (exists) await this.chores.wake(id);
  }

  /** The game is kept, but its timers stop. */
  async channelDeleted(channel: string): Promise<void> {
    const id = await this.keeper.gameIdIn(channel);
    if (id !== null) await this.keeper.within(id, (open) => this.keeper.save(open, { gone: true }));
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
