import { UMPIRE } from '../engine/facts.ts';
import { optionsOf } from '../engine/game.ts';
import type { Prompt } from '../engine/rule-set.ts';
import type { Report } from '../report/report.ts';
import { moment } from '../report/text.ts';
import type { Autoplay } from './autoplay.ts';
import type { Keeper } from './keeper.ts';
import type { Member } from './members.ts';
import { MOST_LETTERS, minderOf } from './outbox.ts';
import { nudge } from './pings.ts';
import type { Ports } from './ports.ts';
import type { Letter, OpenGame } from './records.ts';
import { MINUTE } from './rest.ts';
import type { Uptime } from './uptime.ts';
import { deadlineTime, freshWait, pingTime, type Wait } from './waits.ts';

/** A deadline found later than this passed while the game was out of reach, so its clock starts again. */
const MOST_LATENESS = 10 * MINUTE;
const MOST_UNATTENDED_TURNS = 3;

interface Due {
  wait: Wait;
  prompt: Prompt;
  member: Member | undefined;
  pingAt: number;
  deadlineAt: number;
}

/** Reminders and deadlines. They are worked out from the head, so they survive a restart. Call these in the game's queue. */
export class Timers {
  readonly #ports: Ports;
  readonly #keeper: Keeper;
  readonly #autoplay: Autoplay;
  readonly #uptime: Uptime;

  constructor(ports: Ports, keeper: Keeper, autoplay: Autoplay, uptime: Uptime) {
    this.#ports = ports;
    this.#keeper = keeper;
    this.#autoplay = autoplay;
    this.#uptime = uptime;
  }

  async #timetable(open: OpenGame): Promise<Due[]> {
    const { head, game } = open;
    // Nobody is hurried by a game that cannot speak to them.
    const unheard = head.outbox.some(({ id, to }) => to === null && !this.#keeper.claimed.has(id));
    if (head.waits.length === 0 || head.gone || unheard) return [];
    const options = optionsOf(open);
    const outage = await this.#uptime.lastOutage();
    const timetable: Due[] = [];
    for (const wait of head.waits) {
      const prompt = game.waiting.find(({ id }) => id === wait.prompt);
      if (!prompt) continue;
      const holder = minderOf(game, wait.seat);
      const member = holder === null ? undefined : await this.#keeper.members.read(head.guild, holder);
      const pingAt = member ? pingTime(wait, options, member, this.#ports.clock.now()) : Infinity;
      const deadlineAt = prompt.patience
        ? wait.since + prompt.patience * 1000
        : deadlineTime(wait, options, member, outage);
      timetable.push({ wait, prompt, member, pingAt, deadlineAt });
    }
    return timetable;
  }

  /** When the game next has something to do by the clock; Infinity for never. */
  async nextTime(open: OpenGame): Promise<number> {
    return Math.min(...(await this.#timetable(open)).flatMap(({ pingAt, deadlineAt }) => [pingAt, deadlineAt]));
  }

  /** Commits one thing that is due, if anything is. */
  async fire(open: OpenGame): Promise<OpenGame | undefined> {
    const now = this.#ports.clock.now();
    const timetable = await this.#timetable(open);
    const expired = timetable.find(
      ({ prompt, deadlineAt }) => deadlineAt <= now && (prompt.patience || now - deadlineAt <= MOST_LATENESS),
    );
    if (expired) return this.#playDefault(open, expired);
    const due = timetable.filter(({ pingAt, deadlineAt }) => Math.min(pingAt, deadlineAt) <= now);
    return due.length > 0
      ? this.#remind(
          open,
          timetable.filter(({ wait }) => due.some((one) => one.wait.seat === wait.seat)),
          now,
        )
      : undefined;
  }

  async #playDefault(open: OpenGame, { wait, prompt }: Due): Promise<OpenGame> {
    const { head, game } = open;
    if (!prompt.patience && game.board.turn - head.attended >= MOST_UNATTENDED_TURNS) {
      const paused = await this.#autoplay.prepare(open, prompt.seat, (session) => {
        session.game.status = 'paused';
        session.tell('everyone', {
          headline: `Nobody has moved for ${MOST_UNATTENDED_TURNS} turns, so the deadlines stop`,
        });
      });
      return this.#keeper.save(open, paused.head, paused.named);
    }
    const who = prompt.seat === UMPIRE ? 'the umpire' : prompt.seat;
    const label = {
      headline: `Deadline: the default is played for ${who}`,
      reasons: [`The game was waiting for ${who} to ${prompt.question}.`],
    };
    const first = await this.#autoplay.prepareDefault(
      open,
      prompt,
      (session) => session.tell('everyone', label, prompt.patience ? 'routine' : undefined),
      prompt.patience ? undefined : wait,
    );
    const after = await this.#keeper.save(open, first.head, first.named);
    return prompt.patience ? after : this.#finishGo(after, wait);
  }

  /** Plays the rest of an overdue go before anything is sent, so that the table gets it as one message. */
  async #finishGo(open: OpenGame, overdue: Wait): Promise<OpenGame> {
    const { head, game } = open;
    const wait = head.waits.find(({ seat, since }) => seat === overdue.seat && since === overdue.since);
    const prompt = game.waiting.find(({ id }) => id === wait?.prompt);
    if (!prompt || head.outbox.length >= MOST_LETTERS / 2 || this.#autoplay.hasMove(open)) return open;
    const next = await this.#autoplay.prepareDefault(open, prompt, undefined, wait);
    return this.#finishGo(await this.#keeper.save(open, next.head, next.named), overdue);
  }

  /** One message, however many seats and decisions it is about. */
  #remind(open: OpenGame, due: readonly Due[], now: number): Promise<OpenGame> {
    const { head, game } = open;
    const id = this.#ports.entropy(8);
    const waits = head.waits.map((wait): Wait => {
      const one = due.find((candidate) => candidate.wait === wait);
      if (!one) return wait;
      const afresh = !wait.told || one.deadlineAt <= now;
      return afresh
        ? freshWait(wait.prompt, wait.seat, now, true)
        : { ...wait, reminders: wait.reminders + 1, remindedAt: now };
    });
    const seats = due.filter(({ wait }, index) => due.findIndex((other) => other.wait.seat === wait.seat) === index);
    const report: Report = {
      headline: due.some(({ wait }) => wait.told) ? 'Reminder: the game is waiting' : 'The game is waiting',
      reasons: seats.map(({ wait: { seat, since }, deadlineAt }) => {
        const deadline =
          deadlineAt > now && deadlineAt < Infinity ? ` The default is played ${moment(deadlineAt)}.` : '';
        return `It turned to ${seat === UMPIRE ? 'the umpire' : seat} ${moment(since)}.${deadline}`;
      }),
    };
    const reminder: Letter = {
      id,
      to: null,
      facts: [{ report }],
      ping: seats.map(({ wait }) => wait.seat),
      closing: 'waiting',
    };
    const nudges = seats.flatMap(({ wait, member }) => (member ? nudge(game, wait.seat, member, id) : []));
    return this.#keeper.save(open, { waits, outbox: [...head.outbox, reminder, ...nudges] });
  }
}
