import type { Choice } from '../../report/report.ts';
import { ONLOOKER, type SeatId } from '../facts.ts';
import type { Kit, Play, Table } from './table.ts';

/** A decision that the game waits on, as a rule set asks for it. */
export interface Question {
  /** A seat, or `UMPIRE`. */
  seat: SeatId;
  /** Which of the sequence's `decisions` it is. */
  kind: string;
  /** Public, and follows the seat's name: `fly the Camel`. */
  question: string;
  /** The id of the unit concerned. */
  unit?: string;
  /** Its choices can be worked out from an onlooker's view, so the buttons go straight in the channel. */
  open?: boolean;
  /** Its buttons stay good while its seat gives other orders. Otherwise each order makes them stale. */
  lasting?: boolean;
  /**
   * It breaks into another seat's go, whose deadline then runs on from where it stopped, and `/game done` declines it
   * alone. Interruptions all do.
   */
  reaction?: boolean;
  /**
   * On the players' own table, the rules compel it, and these seats would lose if it were skipped: so only they can
   * wave it through. Without this, it is its own seat's to take or decline.
   */
  owedTo?: readonly SeatId[];
  /**
   * On the players' own table, declining it may roll dice or show a secret. So a later order does not decline it, since
   * that order's refusal would give the result away; and `/game done` goes no further.
   */
  deliberate?: boolean;
  /** Seconds after which the default is played, whatever the game's deadline. */
  patience?: number;
}

type StepOf<K extends Kit> = NonNullable<K['state']['agenda']>[number];

/** What one kind of step does once it heads the agenda. */
export interface StepRules<K extends Kit, Of> {
  /** Tidies up before anybody is asked, and again after each order. */
  prepare?(play: Play<K>, step: Of): void;
  /** What it waits on, from an onlooker's view. An action can end the wait with `play.state.agenda.shift()`. */
  asks?(table: Table<K>, step: Of): Question[];
  /** On the players' own table, these of its questions are declined or waved through. Unless given, it runs at once. */
  pass?(play: Play<K>, step: Of, questions: readonly Question[]): void;
  /** Once it waits on nothing it leaves the agenda, and this runs. It may add further steps. */
  run?(play: Play<K>, step: Of): void;
}

/** The sequence of play. What is still to come is `state.agenda`, a public list of steps that `setUp` begins. */
export interface Sequence<K extends Kit> {
  steps: { [Kind in StepOf<K>['kind']]: StepRules<K, StepOf<K> & { kind: Kind }> };
  /**
   * On the players' own table, the steps to go on with whenever the agenda is empty, as it is at the start. Each turn
   * must ask something. Without this, that table has no sequence.
   */
  opening?(play: Play<K>): StepOf<K>[];
  /** Runs before every step, for whatever any of them may leave owing. */
  between?(play: Play<K>): void;
  /** Decisions that are no step's, which hold up the agenda. The players' own table has these too. */
  interruptions?(table: Table<K>): Question[];
  /**
   * For each kind of decision, a few good, legal answers. The first is the default, the primary button and the bot's
   * move. They are given the deciding seat's view, or an onlooker's if the question is `open`.
   */
  decisions: Readonly<Record<string, (table: Table<K>, question: Question) => Choice[]>>;
}

/** Far more than come between two questions, so that a faulty sequence cannot hold up the bot. */
const MOST_STEPS = 100_000;

/** Whose step heads the agenda. */
export const activeSeat = ({ agenda }: Pick<Kit['view'], 'agenda'>): SeatId | undefined => agenda?.[0]?.seat;

export function questionsOf({ steps, interruptions }: Sequence<Kit>, table: Table): Question[] {
  const urgent = (interruptions?.(table) ?? []).map((question) => ({ ...question, reaction: true }));
  const step = table.view.agenda?.[0];
  return urgent.length > 0 || !step ? urgent : (steps[step.kind]?.asks?.(table, step) ?? []);
}

/** Works through the agenda, up to the next question or the end of the game. */
export function runAgenda(sequence: Sequence<Kit>, play: Play, hasEnded: () => boolean): void {
  const { steps, between, interruptions } = sequence;
  for (let taken = 0; !hasEnded(); taken++) {
    if (taken === MOST_STEPS) throw new RangeError('The sequence of play never asks anything');
    between?.(play);
    if (!play.scenario && !play.state.agenda?.length) play.state.agenda = sequence.opening?.(play);
    const step = play.state.agenda?.[0];
    if (!step || hasEnded() || interruptions?.(play.seenBy(ONLOOKER)).length) return;
    const { prepare, asks, run } = steps[step.kind] ?? {};
    prepare?.(play, step);
    if (hasEnded() || step !== play.state.agenda?.[0]) continue;
    if (asks?.(play.seenBy(ONLOOKER), step).length) return;
    play.state.agenda.shift();
    run?.(play, step);
  }
}

/** Passes over some of the first step's questions. False if it is an interruption that waits, which has to be answered. */
export function passStep({ steps, interruptions }: Sequence<Kit>, play: Play, questions: readonly Question[]): boolean {
  const step = play.state.agenda?.[0];
  if (!step || interruptions?.(play.seenBy(ONLOOKER)).length) return false;
  const { pass, run } = steps[step.kind] ?? {};
  if (pass) pass(play, step, questions);
  else {
    play.state.agenda?.shift();
    run?.(play, step);
  }
  return true;
}
