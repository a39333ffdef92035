import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import { ONLOOKER, type SeatId } from '../facts.ts';
import type { Board, UndoStep } from '../game.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import { tellQuietly } from '../secrets/post.ts';
import type { Session } from '../session.ts';
import { changePolicies, keepPoliciesForUndo, restorePolicies } from '../standing-orders/policies.ts';
import { reversed, same, withEdits } from './edits.ts';
import { isLed } from './own-table.ts';
import { closePrompts } from './prompts.ts';
import { MOST_UNDO_STEPS, openSteps } from './undo-steps.ts';

interface Undoing {
  steps?: number;
  /** Ask for consent, though that tells the table of a secret order. */
  openly?: boolean;
  /** The id of the earliest step, once it has been asked for. */
  from?: number;
}

/** A lone player's second chances against bots stand beside the result. */
export function noteRewind({ game, scenario, user }: Session, steps: number): void {
  if (scenario && powers.isAlone(game, user)) game.rewound += steps;
}

/** Others' secret steps are neither counted nor taken back. */
function stepsMeant({ game, user, granted }: Session, count: number, from: number | undefined): UndoStep[] {
  const known = game.undo.filter(({ secret, by }) => !secret || by === user);
  const steps = granted && from ? known.filter(({ id }) => id >= from).slice(0, count) : known.slice(-count);
  if (steps.length === 0) refuse('There is nothing to undo.');
  if (steps.length < count)
    refuse(`Only ${plural(steps.length, 'step')} can be taken back; a game keeps its last ${MOST_UNDO_STEPS}.`);
  return steps;
}

function tellTakenBack(session: Session, { label, secret }: UndoStep, headline: string, routine = false): void {
  tellQuietly(session, secret?.seats ?? [], { headline, reasons: [`Undone: ${label}`] }, { routine });
}

/** In a sequence of play, a secret order is for the turn in which it was given, and for the units as they then stood. */
function outdates({ rules }: Session, from: Board, to: Board, seats: readonly SeatId[]): boolean {
  const unitsOn = ({ state }: Board): unknown =>
    rules.view(state, ONLOOKER).units.filter(({ seat }) => seats.includes(seat));
  return rules.sequence !== undefined && (from.turn !== to.turn || !same(unitsOn(from), unitsOn(to)));
}

/** Goes back to before an open step, and makes again the secret steps that came after it and still make sense. */
export function rewind(session: Session, first: UndoStep, board: Board, steps: readonly UndoStep[] = []): void {
  const { game } = session;
  const left = game.board;
  const undone = game.undo.splice(game.undo.indexOf(first));
  game.board = board;
  restorePolicies(game, undone);
  const restored = { ...game };
  for (const step of undone) {
    if (!step.secret || steps.includes(step)) continue;
    const { seats, edits, policies } = step.secret;
    const again = outdates(session, left, board, seats) ? undefined : withEdits(game.board, edits);
    if (again && policies) changePolicies(game, policies);
    if (again) game.undo.push(step);
    else tellTakenBack(session, step, 'A secret order rested on what was undone, and is taken back too');
    game.board = again ?? game.board;
  }
  keepPoliciesForUndo(game, restored);
}

function takeBackSecret(session: Session, step: UndoStep): void {
  const { game } = session;
  if (step.secret && game.undo.includes(step)) {
    const { edits, policies } = step.secret;
    game.board =
      withEdits(game.board, reversed(edits)) ??
      refuse(`“${step.label}” cannot be taken back, since a later order has changed the same thing.`);
    if (policies) changePolicies(game, { ended: policies.given, given: policies.ended });
  }
  game.undo = game.undo.filter((other) => other !== step);
  tellTakenBack(session, step, `${session.actorName} takes back a secret order`, !session.viewer.umpire);
}

/** Takes back the last steps. Only the board returns: seats, dice counters and the log stay as they are. */
export async function undo(
  session: Session,
  { steps: count = 1, openly, from }: Undoing,
  snapshot: (id: number) => Promise<Board>,
): Promise<void> {
  const { game, order, rules } = session;
  powers.undo(session, true);
  const steps = stepsMeant(session, count, from);
  const open = openSteps(steps);
  const [first] = open;
  const isFree = ({ free, by }: UndoStep): boolean => free && by === session.user;
  const free = steps.every(isFree);
  const needs = powers.undo(session, free);
  // Those who are asked must know that a secret roll or a sighting would go back.
  const telling = needs.length > 0 && steps.some(({ secret, free }) => secret && !free);
  if (telling && !openly)
    refuse(
      'That takes consent, since a die has been rolled or something seen. To ask would tell the table that you gave a secret order.',
      [{ label: 'Ask anyway', command: order.command, input: { steps: count, openly: true } }],
    );
  const secrets = plural(count - open.length, 'secret order');
  const wish = first
    ? `rewind ${plural(open.length, 'step')}, to before “${first.label}”${telling ? `, and ${secrets}` : ''}`
    : `take back ${secrets}`;
  session.order = { ...order, input: { ...order.input, from: steps[0]?.id } };
  if (!hasConsent(session, needs, wish, { fleeting: true })) return;

  if (first) {
    session.tell('everyone', {
      headline: `${session.actorName} ${open.every(isFree) ? 'takes back' : 'rewinds'} ${plural(open.length, 'step')}`,
      reasons: open.map(({ label }) => `Undone: ${label}`).reverse(),
      footnote: open.every(isFree)
        ? undefined
        : 'What was rolled or seen stays in the log. Any new roll is a fresh one',
    });
    rewind(session, first, await snapshot(first.id), steps);
    closePrompts(game, () => true);
  }
  for (const step of steps.toReversed()) if (step.secret) takeBackSecret(session, step);
  if (!free) noteRewind(session, count);
  session.skipUndo();
  if (rules.ownMap) {
    // Edits share what they leave alone with the stored game.
    game.board = structuredClone(game.board);
    rules.ownMap.lookAround(session.play());
  }
  // A board from before the start has no agenda yet.
  if (isLed(session) && !game.board.state.agenda?.length) session.advance();
}
