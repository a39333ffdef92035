// The sequence of play among people: what may be passed over, by whom, and what is never skipped in silence.
import { refuse } from '../../report/refusal.ts';
import type { Choice } from '../../report/report.ts';
import { capitalised, listed } from '../../report/text.ts';
import { turnButton } from '../contract/actions.ts';
import { passStep, type Question, questionsOf } from '../contract/sequence.ts';
import { ONLOOKER, roleName, type SeatId, speaksFor } from '../facts.ts';
import { type Loaded, tableOf } from '../loaded.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { closePrompts, WAVE } from './prompts.ts';

/** Far more than any turn has, so that a faulty sequence cannot hold up the bot. */
const MOST_PASSES = 2000;

/** Whether the game is on the players' own table, and its rules lead them through it. */
export const isLed = ({ scenario, rules }: Loaded): boolean => !scenario && rules.sequence?.opening !== undefined;

const questionsNow = (loaded: Loaded): Question[] =>
  loaded.rules.sequence ? questionsOf(loaded.rules.sequence, tableOf(loaded, ONLOOKER)) : [];

const wording = (questions: readonly Question[]): string =>
  listed(questions.map(({ seat, question }) => `${roleName(seat)} to ${question}`));

const hasTableToThemselves = ({ game, actor }: Session): boolean => 'user' in actor && powers.isAlone(game, actor.user);

/** A step that is only its own seat's to take or leave. */
const mayDecline = ({ viewer }: Session, { seat, owedTo }: Question): boolean => !owedTo && speaksFor(viewer, seat);

function refuseWaiting(questions: readonly Question[]): never {
  const choices: Choice[] = questions.length > 0 ? [turnButton(), WAVE] : [];
  refuse(`Not now: the game is waiting for ${wording(questions) || 'something else'}.`, choices);
}

/** Passes over these of the step's questions. Whatever was owed to somebody is told. */
export function passOver(
  session: Session,
  questions: readonly Question[],
  told = questions.some(({ owedTo }) => owedTo),
): void {
  const { sequence } = session.rules;
  const headline = `${session.actorName} waves a step through`;
  if (told) session.tell('everyone', { headline, reasons: [`The game was waiting for ${wording(questions)}.`] });
  if (!sequence || !passStep(sequence, session.play(), questions)) refuseWaiting(questionsNow(session));
  closePrompts(session.game, (seat) => questions.some((question) => question.seat === seat));
  session.advance();
}

/** What the actor can pass over without anybody's leave. */
function passable(session: Session): Question[] {
  const alone = hasTableToThemselves(session);
  return questionsNow(session).filter((question) => alone || mayDecline(session, question));
}

/**
 * Brings the sequence up to an order that has been given ahead of it, by declining the seat's own optional steps. It
 * never goes into another turn, nor past another seat's go, unless the player has the table to themselves.
 */
export function catchUp(session: Session, isDue: () => boolean): void {
  const waiting = questionsNow(session);
  const alone = hasTableToThemselves(session);
  const lastTurn = session.game.board.turn + Number(alone);
  for (let passes = 0; !isDue(); passes++) {
    const questions = passable(session).filter(
      ({ seat, deliberate }) => alone || (!deliberate && waiting.some((first) => first.seat === seat)),
    );
    if (questions.length === 0 || passes === MOST_PASSES) {
      // A refusal takes back what was declined, so another seat's go has not come after all.
      const own = questionsNow(session).filter(({ seat }) => waiting.some((first) => first.seat === seat));
      refuseWaiting(own.length > 0 ? own : waiting);
    }
    passOver(session, questions);
    if (session.game.board.turn > lastTurn) refuseWaiting(waiting);
  }
}

/** `/game done`: the seat declines all that is left of its go. With no seat, the umpire or typist ends the turn. */
export function finishGo(session: Session, seat: SeatId | undefined): void {
  session.requirePlaying();
  session.advance();
  const { turn } = session.game.board;
  const isTheirs = (question: Question): boolean => seat === undefined || question.seat === seat;
  const told = session.facts.length;
  let passes = 0;
  while (session.game.board.turn === turn && !session.game.ending && passes < MOST_PASSES) {
    const questions = passable(session).filter(isTheirs);
    if (questions.length === 0) break;
    passOver(session, questions);
    passes++;
    // Declining a reaction must not cost the seat the go that follows it.
    const endsHere = questions.some(({ deliberate, reaction }) => deliberate || reaction);
    if (endsHere && seat !== undefined && !hasTableToThemselves(session)) break;
  }
  if (passes === 0) refuseWaiting(questionsNow(session));
  // It may have come to a step of its own that it cannot decline.
  const stopped = session.game.board.turn === turn && questionsNow(session).some(isTheirs);
  const headline = `${capitalised(seat ?? session.actorName)} ${stopped ? 'goes on to the next step' : 'is done'}`;
  session.facts.splice(told, 0, { audience: 'everyone', report: { headline }, routine: true });
}

/** Lets the game go on without a step, with the leave of whoever would lose by it. */
export function waveThrough(session: Session): void {
  if (!isLed(session)) refuse('Only a game on your own table has steps to wave through.');
  session.requirePlaying();
  const questions = questionsNow(session);
  if (questions.length === 0) refuse('The game is not waiting for anything.');
  const losers = questions.flatMap(({ seat, owedTo }) => owedTo ?? [seat]);
  const wish = `go on without waiting for ${wording(questions)}`;
  if (hasConsent(session, powers.waveThrough(session, losers), wish, { fleeting: true }))
    passOver(session, questions, true);
}
