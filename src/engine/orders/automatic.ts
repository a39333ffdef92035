import type { Random } from '../../dice/dice.ts';
import type { Choice, Order } from '../../report/report.ts';
import { seatViewer } from '../facts.ts';
import { type DecisionOrder, type Game, type Prompt, playingSeats, type Seat } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { tableOf } from '../loaded.ts';
import { writeOrders } from '../secrets/secret-orders.ts';
import type { Session } from '../session.ts';
import { isPolicy } from '../standing-orders/policies.ts';
import { ANY_DECISION } from '../standing-orders/report.ts';
import { act } from './acting.ts';
import { answersTo, choicesFor, INBOX, SECRET_ORDERS } from './prompts.ts';
import { endTurn } from './turns.ts';

export interface AutomaticMove {
  prompt: Prompt;
  order: Order;
  /** Its place in the game's queued moves. */
  queued?: number;
}

/** Carries out an answer to a prompt. */
export function answer(session: Session, order: Order): void {
  const { seat, text } = order.input;
  if (order.command === 'game done') endTurn(session, seat?.toString());
  else if (order.command === 'orders secret') writeOrders(session, String(text), seat?.toString());
  else act(session, order);
}

/** The suggested answers that are whole orders, with nothing more to type or choose. The first is the default. */
export function readyAnswers(loaded: Loaded, prompt: Prompt): Choice[] {
  if (prompt.kind === INBOX) return [];
  return choicesFor(loaded, prompt).filter(({ command, input, form }) => {
    const kind = loaded.rules.commands.get(command)?.kind;
    return !form && !input.odds && (kind === 'move' || kind === 'resolver' || prompt.general);
  });
}

export function botAnswer(loaded: Loaded, prompt: Prompt, random: Random): Order | undefined {
  if (!loaded.scenario || prompt.general) return undefined;
  const viewer = seatViewer(prompt.seat);
  return loaded.rules.map?.bot?.(tableOf(loaded, viewer), prompt, random) ?? answersTo(loaded, prompt, viewer)[0];
}

export const defaultAnswer = (loaded: Loaded, prompt: Prompt, random: Random): Order | undefined =>
  readyAnswers(loaded, prompt)[0] ?? botAnswer(loaded, prompt, random);

/** At a deadline on the players' own table. With none the step is passed: nothing is spent for somebody who is away. */
export const ownTableDefault = (loaded: Loaded, prompt: Prompt): Order | undefined =>
  prompt.owedTo || prompt.reaction || prompt.general ? readyAnswers(loaded, prompt)[0] : undefined;

function standingOrder({ standing }: Game, prompt: Pick<Prompt, 'seat' | 'kind' | 'unit'>): DecisionOrder | undefined {
  return standing.findLast(
    (order): order is DecisionOrder =>
      !isPolicy(order) &&
      order.seat === prompt.seat &&
      [ANY_DECISION, prompt.kind].includes(order.kind) &&
      (order.unit ?? prompt.unit) === prompt.unit,
  );
}

/** The seat's first queued move of the sort that the prompt offers, for the prompt's unit. */
function queuedMove(loaded: Loaded, prompt: Prompt): AutomaticMove | undefined {
  const { queued, board } = loaded.game;
  if (!queued.some(({ seat }) => seat === prompt.seat)) return undefined;
  const offered = new Set(choicesFor(loaded, prompt).map(({ command }) => command));
  const index = queued.findIndex(({ seat, order }) => {
    const named = board.state.units.filter(
      (unit) => unit.seat === seat && Object.values(order.input).includes(unit.id),
    );
    const forThisUnit = prompt.unit === undefined || named.length === 0 || named.some(({ id }) => id === prompt.unit);
    return seat === prompt.seat && offered.has(order.command) && forThisUnit;
  });
  const found = queued[index];
  return found && { prompt, order: found.order, queued: index };
}

function standingAnswer(loaded: Loaded, prompt: Prompt, random: Random): Order | undefined {
  const { game, rules, scenario } = loaded;
  const own =
    scenario && !prompt.general
      ? rules.map?.standing?.answer(tableOf(loaded, seatViewer(prompt.seat)), prompt, random)
      : undefined;
  const standing = own ? undefined : standingOrder(game, prompt);
  if (!standing) return own;
  // If every seat passed every turn, the turns would never stop.
  const passes = ({ name }: Seat): boolean => standingOrder(game, { seat: name, kind: prompt.kind }) !== undefined;
  if (!scenario && prompt.kind !== SECRET_ORDERS && playingSeats(game).every(passes)) return undefined;
  return (
    (standing.answer === 'bot' ? botAnswer(loaded, prompt, random) : undefined) ?? defaultAnswer(loaded, prompt, random)
  );
}

const isBots = ({ seats }: Game, prompt: Prompt): boolean => seats.some(({ name, bot }) => bot && name === prompt.seat);

/** The next move that needs no human: a bot's, a queued one, or one that standing orders give. */
export function nextAutomaticMove(loaded: Loaded, random: Random): AutomaticMove | undefined {
  const { game } = loaded;
  if (game.status !== 'playing') return undefined;
  for (const prompt of game.waiting) {
    const queued = queuedMove(loaded, prompt);
    if (queued) return queued;
    const order = (isBots(game, prompt) ? botAnswer : standingAnswer)(loaded, prompt, random);
    if (order) return { prompt, order };
  }
  return undefined;
}

/** The same question, without making a bot think. */
export function hasAutomaticMove(loaded: Loaded, random: Random): boolean {
  const { game } = loaded;
  return (
    game.status === 'playing' &&
    (game.waiting.some((prompt) => isBots(game, prompt)) || nextAutomaticMove(loaded, random) !== undefined)
  );
}

/** A move made for a player is marked. The mark is the same for every kind of order, and so gives none away. */
export function playAutomaticMove(session: Session, { prompt, order, queued }: AutomaticMove): void {
  if (queued !== undefined) session.game.queued.splice(queued, 1);
  answer(session, order);
  if (isBots(session.game, prompt)) return;
  const mark = `The bot played for ${prompt.seat}`;
  const fact = session.facts.find(({ audience }) => audience === 'everyone');
  if (fact) fact.report = { ...fact.report, footnote: [mark, fact.report.footnote].filter(Boolean).join(' · ') };
  else session.tell('everyone', { headline: mark }, 'routine');
}
