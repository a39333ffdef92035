import { roleName, UMPIRE } from '../../engine/facts.ts';
import type { Prompt } from '../../engine/game.ts';
import { closeRefused, grantBySilence } from '../../engine/people/silence.ts';
import { Session } from '../../engine/session.ts';
import { Refusal } from '../../report/refusal.ts';
import type { Autoplay } from '../autoplay.ts';
import type { Campaigns } from '../campaigns/campaigns.ts';
import { followCampaign } from '../campaigns/following.ts';
import { commitOf } from '../commit.ts';
import { MOST_OWED } from '../delivery/outbox.ts';
import type { Ports } from '../ports.ts';
import type { GameStore } from '../storage/game-store.ts';
import { channels, type OpenGame, type OwedMessage } from '../storage/records.ts';
import { dutyFor, handedOn, type OnDuty, toPing, withCalled } from './duty.ts';
import { nudge } from './pings.ts';
import type { MoveWait, VoteWait, Wait } from './records.ts';
import { moveReminder, voteReminder } from './reminders.ts';
import { deadlineOf, reminded, type Terms, type Times, timesOf, told } from './stopwatch.ts';
import { countedWaits, isHeard, isMove, isPaused, isVote, nextWaits, termsOf } from './waits.ts';

const MOST_UNATTENDED_TURNS = 3;
const NEVER: Times = { pingAt: Infinity, endsAt: Infinity };

interface Due extends Times {
  wait: Wait;
  terms: Terms;
  duty: OnDuty[];
}

const pinged = <Kind extends Wait>(wait: Kind, terms: Terms): Kind => (wait.told ? reminded : told)(wait, terms);

/** Reminders, deadlines and silence. They are worked out from the head, so they survive a restart. Call these in the game's queue. */
export class Timers {
  readonly #ports: Ports;
  readonly #gameStore: GameStore;
  readonly #autoplay: Autoplay;
  readonly #campaigns: Campaigns;

  constructor(ports: Ports, gameStore: GameStore, autoplay: Autoplay, campaigns: Campaigns) {
    this.#ports = ports;
    this.#gameStore = gameStore;
    this.#autoplay = autoplay;
    this.#campaigns = campaigns;
  }

  async #timetable(open: OpenGame, now: number): Promise<Due[]> {
    const { head, game } = open;
    if (!isHeard(head)) return [];
    const waits = nextWaits(await countedWaits(open, now, this.#gameStore), game, open, now, null);
    // An ended game's buttons stop working once its channel has another.
    if (game.ending && waits.length > 0 && (await this.#ports.store.read(channels, head.channel))?.game !== head.id)
      return [];
    return Promise.all(
      waits.map(async (stored) => {
        const duty = await dutyFor(head, stored, this.#gameStore.members);
        const wait = handedOn(stored, duty);
        const terms = termsOf(open, wait, duty[0]?.member);
        return { wait, terms, duty: toPing(duty, wait), ...(isPaused(game, wait) ? NEVER : timesOf(wait, terms)) };
      }),
    );
  }

  /** When the game next has something to do by the clock; Infinity for never. */
  async nextTime(open: OpenGame): Promise<number> {
    const timetable = await this.#timetable(open, this.#ports.clock.now());
    return Math.min(...timetable.flatMap(({ pingAt, endsAt }) => [pingAt, endsAt]));
  }

  /** Commits one thing that is due, if anything is. */
  async fire(open: OpenGame): Promise<OpenGame | undefined> {
    const now = this.#ports.clock.now();
    const timetable = await this.#timetable(open, now);
    const expired = timetable.find(({ endsAt }) => endsAt <= now)?.wait;
    if (expired && isVote(expired)) return this.#takeSilence(open, expired);
    const prompt = open.game.waiting.find(({ id }) => id === expired?.prompt);
    if (expired && prompt) return this.#playDefault(open, expired, prompt);
    const due = timetable.filter(({ pingAt }) => pingAt <= now).map(({ wait }) => wait);
    const [first] = due;
    if (!first) return undefined;
    // One message for all the seats that are waited on, and one for each request, whose buttons would look alike.
    const joinsIn = ({ wait }: Due): boolean =>
      isVote(first)
        ? isVote(wait) && wait.request === first.request && due.includes(wait)
        : isMove(wait) && due.some((other) => isMove(other) && other.seat === wait.seat);
    return this.#remind(open, timetable, timetable.filter(joinsIn));
  }

  async #playDefault(open: OpenGame, wait: MoveWait, prompt: Prompt): Promise<OpenGame> {
    const { head, game } = open;
    if (!prompt.patience && game.board.turn - head.attended >= MOST_UNATTENDED_TURNS) {
      const paused = await this.#autoplay.prepare(open, prompt.seat, (session) => {
        session.game.status = 'paused';
        session.tell('everyone', {
          headline: `Nobody has moved for ${MOST_UNATTENDED_TURNS} turns, so the deadlines stop`,
        });
      });
      // Its time is all spent, so whoever came back would be timed out as the game resumed.
      return this.#gameStore.save(open, { ...paused.head, waits: paused.head.waits?.filter(isVote) }, paused.named);
    }
    const who = roleName(prompt.seat);
    const label = {
      headline: `Deadline: the default is played for ${who}`,
      reasons: [`The game was waiting for ${who} to ${prompt.question}.`],
    };
    const first = await this.#autoplay.prepareDefault(open, prompt, (session) =>
      session.tell('everyone', label, prompt.patience ? 'routine' : undefined),
    );
    const after = await this.#gameStore.save(open, first.head, first.named);
    return prompt.patience ? after : this.#finishGo(after, wait);
  }

  /** Plays the rest of an overdue go before anything is sent, so that the table gets it as one message. */
  async #finishGo(open: OpenGame, overdue: MoveWait): Promise<OpenGame> {
    const { head, game } = open;
    const wait = head.waits
      .filter(isMove)
      .find(({ seat, since, spent }) => seat === overdue.seat && since === overdue.since && spent >= overdue.spent);
    const prompt = game.waiting.find(({ id }) => id === wait?.prompt);
    if (!prompt || head.outbox.length >= MOST_OWED / 2 || this.#autoplay.hasMove(open)) return open;
    const next = await this.#autoplay.prepareDefault(open, prompt);
    return this.#finishGo(await this.#gameStore.save(open, next.head, next.named), overdue);
  }

  async #takeSilence(open: OpenGame, { request, user }: VoteWait): Promise<OpenGame> {
    const nonce = this.#ports.entropy(8);
    const begin = (): Session => new Session(open, { seat: UMPIRE }, { command: '', input: {} }, nonce);
    let session = begin();
    try {
      grantBySilence(session, request, user);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      session = begin();
      closeRefused(session, request, error);
    }
    await followCampaign(this.#campaigns, open, session);
    const occasion = { nonce, at: this.#ports.clock.now(), user: undefined, attendance: this.#gameStore };
    // The passing of time is no seat's act.
    const { head, named, answers } = await commitOf(open, { ...session.close(), by: null }, occasion);
    this.#gameStore.outbox.keepPictures(answers);
    return this.#gameStore.save(open, head, named);
  }

  #remind(open: OpenGame, timetable: readonly Due[], due: readonly Due[]): Promise<OpenGame> {
    const { head, game } = open;
    const id = this.#ports.entropy(8);
    const again = due.some(({ wait }) => wait.told);
    const after = new Map(
      due.map(({ wait, terms, duty }): [Wait, Omit<Due, keyof Times>] => {
        const called = duty.map(({ user }) => user);
        const next = pinged(isVote(wait) ? { ...wait, message: id } : withCalled(game, wait, called), terms);
        // A request's first ping is all that some users get, so it gives the time too.
        return [wait, { terms, duty, wait: isVote(next) ? withPromise(next, terms) : next }];
      }),
    );
    const people = onePerPerson([...after.values()]);
    const request = game.requests.find((asked) => due.some(({ wait }) => isVote(wait) && wait.request === asked.id));
    const silenceAt = Math.min(...people.map(({ wait, terms }) => deadlineOf(wait, terms)));
    const reminder: OwedMessage = request
      ? voteReminder(id, request, silenceAt, again)
      : moveReminder(id, people.map(({ wait }) => wait).filter(isMove), again);
    const nudges = people.flatMap(({ wait, duty }) => nudge(game, wait, duty, id));
    const waits = timetable.map(({ wait }) => after.get(wait)?.wait ?? wait);
    return this.#gameStore.save(open, { waits, outbox: [...head.outbox, reminder, ...nudges] });
  }
}

function withPromise(wait: VoteWait, terms: Terms): VoteWait {
  return terms.allowance < Infinity ? { ...wait, promised: deadlineOf(wait, terms) } : wait;
}

/** Of a seat's several decisions, the one whose time runs out first. */
function onePerPerson<Entry extends { wait: Wait }>(entries: readonly Entry[]): Entry[] {
  const whose = ({ wait }: Entry): string => (isMove(wait) ? wait.seat : wait.user);
  return entries
    .toSorted((a, b) => a.wait.promised - b.wait.promised)
    .filter((entry, index, all) => all.findIndex((other) => whose(other) === whose(entry)) === index);
}
