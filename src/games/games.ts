import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Board, Game } from '../engine/game.ts';
import type { Change } from '../engine/session.ts';
import { Session } from '../engine/session.ts';
import { gameTitle } from '../engine/views/status.ts';
import { refuse } from '../report/refusal.ts';
import { channelMention, slash } from '../report/text.ts';
import { UncertainCommit } from '../store/errors.ts';
import type { Entry } from '../store/store.ts';
import { Background } from './background.ts';
import type { Caller, ChangeContext, Reply, Work } from './calls.ts';
import { refuseNoGame, staleReply } from './calls.ts';
import { Campaigns } from './campaigns/campaigns.ts';
import { followCampaign } from './campaigns/following.ts';
import { commitOf } from './commit.ts';
import { callersReports, noticeIn, noticeOf, shutOutReport, warnOfPermissions } from './delivery/notices.ts';
import { Library } from './library/library.ts';
import type { Members } from './members/members.ts';
import type { Carrier, Ports } from './ports.ts';
import { hasRoom, isPlayedIn, refuseAsRoom } from './rooms.ts';
import { GameStore } from './storage/game-store.ts';
import { scenarioEntries } from './storage/pictures.ts';
import type { OwedMessage } from './storage/records.ts';
import { newHead, type OpenGame, type ScenarioRecord } from './storage/records.ts';
import { hasSeen, withSeen } from './storage/seen.ts';
import { readBoard } from './storage/stored-games.ts';
import { skippedTo } from './timers/stopwatch.ts';

/** The life of games: each change joins a queue, is committed by one write, and only then is answered. */
export class Games {
  readonly ports: Ports;
  readonly members: Members;
  readonly campaigns: Campaigns;
  readonly library: Library;
  readonly gameStore: GameStore;
  readonly background: Background;
  readonly #run = randomUUID().slice(-12);
  #resuming = Promise.resolve();
  #stopped = false;

  constructor(ports: Ports) {
    this.ports = ports;
    this.gameStore = new GameStore(ports);
    this.members = this.gameStore.members;
    this.campaigns = new Campaigns(ports.store, this.gameStore.index, this.gameStore.holdings);
    this.library = new Library(ports.store, this.gameStore.holdings);
    this.background = new Background(ports, this.gameStore, this.campaigns);
  }

  /** The channel's latest game, even if it has ended; or the game that it is a room of. */
  async latest(channel: string): Promise<OpenGame | undefined> {
    const id = await this.gameStore.gameIdIn(channel);
    return this.#playedIn(channel, id);
  }

  async #playedIn(channel: string, id: string | null): Promise<OpenGame | undefined> {
    const open = id === null ? undefined : await this.gameStore.read(id);
    return open && isPlayedIn(open, channel) ? open : undefined;
  }

  async running(channel: string): Promise<OpenGame | undefined> {
    const open = await this.latest(channel);
    return open?.game.status === 'ended' ? undefined : open;
  }

  /** Refuses if a game could not be made in the channel now. */
  async requireFree(channel: string): Promise<void> {
    await this.#requireFree(channel, await this.gameStore.gameIdIn(channel));
  }

  async #requireFree(channel: string, latestId: string | null): Promise<void> {
    const latest = latestId === null ? undefined : await this.gameStore.within(latestId, (open) => open);
    if (latest && hasRoom(latest.game, channel))
      refuse(`This is a room in another game. Give it up with ${slash('/room unlink')}, or use another channel.`);
    if (latest?.head.channel === channel && latest.game.status !== 'ended')
      refuse(
        `This channel already has a game: ${gameTitle(latest)}. End it with ${slash('/game end')}, or use another channel or thread.`,
      );
  }

  /** Changes a game whose channel has been deleted or has gone to another, and makes it the latest in the caller's. */
  takeUp(id: string, caller: Caller, work: Work): Promise<Reply> {
    const { gameStore } = this;
    return gameStore.inChannel(caller.channel, async (latestId) => {
      await this.#requireFree(caller.channel, latestId);
      return gameStore.within(id, (open) => {
        if (!open.game.ending && !open.head.gone)
          refuse(`That game is being played in ${channelMention(open.head.channel)}.`);
        const waits = open.head.waits.map((wait) => skippedTo(wait, this.ports.clock.now()));
        const deleted = open.head.gone && { live: undefined, past: undefined };
        const head = { ...open.head, ...deleted, channel: caller.channel, gone: false, waits };
        return this.#commit({ ...open, head }, caller, work, [gameStore.point(head)]);
      });
    });
  }

  /** Changes a game from a channel that is to be one of its rooms, and points the channel at it. */
  claimRoom(id: string, caller: Caller, work: Work): Promise<Reply> {
    const { gameStore } = this;
    const { channel } = caller;
    return gameStore.inChannel(channel, async (latestId) => {
      refuseAsRoom(await this.#playedIn(channel, latestId), channel, id);
      return gameStore.within(id, (open) => this.#commit(open, caller, work, [gameStore.point({ id, channel })]));
    });
  }

  create(caller: Caller, game: Game, scenario: ScenarioRecord | undefined, work: Work): Promise<Reply> {
    const { id, guild, channel } = caller;
    return this.gameStore.inChannel(channel, async (latestId) => {
      if (latestId !== null && BigInt(latestId) >= BigInt(id)) {
        if (latestId === id) return {};
        refuse(`Somebody has just made a game in this channel. ${slash('/game status')} shows it.`);
      }
      await this.#requireFree(channel, latestId);
      const head = newHead({ id, guild, channel }, game);
      const { gameStore } = this;
      const named = [gameStore.point(head), ...scenarioEntries(head, scenario)];
      return gameStore.queue(id, () => this.#commit(gameStore.opened(head, scenario), caller, work, named));
    });
  }

  /** Changes the channel's running game, or with `ended` its latest one whatever its state. */
  async change(caller: Caller, work: Work, even?: 'ended'): Promise<Reply> {
    const id = (await this.gameStore.gameIdIn(caller.channel)) ?? refuseNoGame();
    return this.gameStore.within(id, (open) => {
      if (hasSeen(open.head.seen, this.#run, caller.id)) return {};
      if (!isPlayedIn(open, caller.channel)) refuseNoGame();
      if (open.game.status === 'ended' && !even)
        refuse(`The game here has ended. Make another with ${slash('/game new')}.`);
      return staleReply(open, caller) ?? this.#commit(open, caller, work, []);
    });
  }

  /** Changes a game from outside its channel. */
  changeById(id: string, caller: Caller, work: Work): Promise<Reply> {
    return this.gameStore.within(id, (open) => this.#commit(open, { ...caller, lacks: [] }, work, []));
  }

  async #commit(before: OpenGame, caller: Caller, work: Work, named: Entry[]): Promise<Reply> {
    await this.gameStore.requireRoom(before, caller);
    const snapshot = (step: number): Promise<Board> => readBoard(this.ports.store, before.head, step);
    const context: ChangeContext = { open: before, head: {}, named, snapshot };
    const session = new Session(before, caller, caller.order, caller.id);
    await work(session, context);
    await followCampaign(this.campaigns, before, session);
    const here = caller.channel === before.head.channel;
    if (here) warnOfPermissions(before, session, caller.lacks);
    const change = session.close();
    const { saved, answers } = await this.#save(context, caller, change, here ? caller.below : undefined);
    const told = here ? this.#announce(saved, answers) : this.#echo(saved, answers, caller.channel);
    const own = callersReports(change, caller.user, session.granted !== undefined);
    if (here && this.background.shutOut.delete(saved.head.id)) own.push(shutOutReport(caller.lacks));
    return { caller: own.length > 0 ? noticeIn(saved, own) : undefined, discreet: change.discreet, ...told };
  }

  async #save(
    context: ChangeContext,
    caller: Caller,
    change: Change,
    below: string | undefined,
  ): Promise<{ saved: OpenGame; answers: OwedMessage[] }> {
    const open = { ...context.open, head: { ...context.open.head, ...context.head } };
    const { id: nonce, user } = caller;
    const occasion = { nonce, at: this.ports.clock.now(), user, below, attendance: this.gameStore };
    const { head, named, answers } = await commitOf(open, change, occasion);
    const spent = change.game.board !== open.game.board || change.rolls.open || change.rolls.secret;
    const seen = withSeen(
      open.head.seen,
      this.#run,
      caller.id,
      spent && !caller.button?.prompt ? caller.button?.press : undefined,
    );
    try {
      return { saved: await this.gameStore.save(open, { seen, ...head }, [...named, ...context.named], user), answers };
    } catch (error) {
      // If it did land, the outbox will show it.
      if (error instanceof UncertainCommit) void this.background.wake(open.head.id);
      throw error;
    }
  }

  /** An order from elsewhere, such as a room, is told in the game's channel and copied to where it was given. */
  #echo(saved: OpenGame, answers: OwedMessage[], channel: string): Reply {
    this.gameStore.outbox.keepPictures(answers);
    const notice = noticeOf(saved, answers, this.ports.log);
    const reports = notice.reports.map((report) => (isPlayedIn(saved, channel) ? report : { ...report, choices: [] }));
    // A ping would let its user into a private thread.
    const everyone = reports.length > 0 ? { ...notice, reports, ping: [] } : undefined;
    return { everyone, settle: () => void this.background.wake(saved.head.id) };
  }

  /** An ordinary reply carries the channel's message itself. Anything else takes its turn in the outbox. */
  #announce(saved: OpenGame, answers: OwedMessage[]): Reply {
    const { head, game } = saved;
    const { outbox } = this.gameStore;
    const [first] = answers;
    if (first && !outbox.claimForReply(head, first)) {
      outbox.keepPictures(answers);
      let woken: Promise<void> | undefined;
      const wake = (): Promise<void> => (woken ??= this.background.wake(head.id));
      const relay = (carrier: Carrier): Promise<boolean> =>
        Promise.race([outbox.offer(answers, carrier), wake().then(() => false)]).finally(() =>
          outbox.withdraw(answers),
        );
      return { relay, settle: () => void wake() };
    }
    return {
      everyone: first && noticeOf(saved, answers, this.ports.log),
      settle: (shown) => {
        if (!shown) outbox.keepPictures(answers);
        outbox.settle(answers, shown ? 'sent' : 'unsent');
        if (outbox.unclaimed(head).length > 0 || game.waiting.length > 0 || head.owesCampaign || head.live)
          void this.background.wake(head.id);
        else this.background.tidySoon(head.id);
      },
    };
  }

  /** Takes up a server's running games, in the background and a few at a time, so that start-up does not wait. */
  resume(guild: string): void {
    this.background.arrived(guild);
    this.#resuming = this.#resuming.then(async () => {
      try {
        for (const id of this.#stopped ? [] : await this.gameStore.index.games(guild))
          await this.#resumeGame(guild, id);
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
    const exists = await this.gameStore
      .queue(id, async (open) => open !== undefined || (await this.gameStore.index.remove({ guild, id })))
      .catch(() => true);
    if (exists) await this.background.takeUp(id);
  }

  /** The game is kept, but its timers stop. */
  async channelDeleted(channel: string): Promise<void> {
    const id = await this.gameStore.gameIdIn(channel);
    if (id === null) return;
    await this.background.countTime(id);
    await this.gameStore.within(id, (open) =>
      open.head.channel === channel ? this.gameStore.save(open, { gone: true }) : open,
    );
  }

  /** Resolves when every bot has moved and every message has been tried. */
  async idle(): Promise<void> {
    await this.#resuming;
    await this.background.idle();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.background.stop();
    await this.#resuming;
  }
}
