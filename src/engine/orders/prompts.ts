import type { Choice } from '../../report/report.ts';
import type { Question } from '../contract/sequence.ts';
import { questionsOf } from '../contract/sequence.ts';
import type { SeatId, Viewer } from '../facts.ts';
import { ONLOOKER, seatViewer, UMPIRE } from '../facts.ts';
import { type Game, hasUmpire, isEmpty, type Prompt, playingSeats, type Seat } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { hasOwnMap, isBlind, plotsOf, tableOf } from '../loaded.ts';
import { seatsInPlay } from '../people/insiders.ts';

export const TURN = 'turn';
export const WAVE: Choice = { label: 'Wave it through', command: 'game wave', input: {} };
export const SECRET_ORDERS = 'secret-orders';
export const NO_ORDERS = 'No orders';
/** Nobody can answer it for the umpire, so it has no default and no deadline. */
export const INBOX = 'inbox';

/** The seats that have yet to end this turn on the players' own table, in order. */
export const seatsToPlay = (game: Game): Seat[] =>
  playingSeats(game).filter(({ name }) => !game.board.done.includes(name));

/** Whose turn it is when seats play in order. */
export function nextToPlay(game: Game): { seat: Seat; turn: number } | undefined {
  // If the last seat to play has left or conceded, the next turn is due.
  const { turn, done } = seatsToPlay(game).length > 0 ? game.board : { turn: game.board.turn + 1, done: [] };
  const [seat] = seatsToPlay({ ...game, board: { ...game.board, done } });
  return seat && { seat, turn };
}

type Unnumbered = Omit<Prompt, 'id'>;

const GENERAL = { general: true, lasting: true };

/** On the players' own map, the turn is the umpire's to end, and the seats' plots are their secret orders. */
export const umpireRunsMap = (loaded: Loaded): boolean =>
  hasOwnMap(loaded) && hasUmpire(loaded.game) && loaded.game.options['turn-order'] !== true;

function turnPrompts(loaded: Loaded): Unnumbered[] {
  const { game } = loaded;
  if (isBlind(loaded) && !hasUmpire(game) && game.options['turn-order'] !== true)
    return seatsToPlay(game).map(({ name }) => ({
      seat: name,
      kind: TURN,
      question: `plot turn ${game.board.turn}`,
      ...GENERAL,
    }));
  const next = game.options['turn-order'] === true && game.scenario === null && nextToPlay(game);
  return next ? [{ seat: next.seat.name, kind: TURN, question: `play turn ${next.turn}`, open: true, ...GENERAL }] : [];
}

/** A round of secret orders waits for an empty seat too, or its player could read the rest and then come back. */
export const writingSeats = (game: Game): Seat[] => seatsInPlay(game).filter(({ bot, conceded }) => !bot && !conceded);

export function secretOrderPrompts(game: Game, question = 'write secret orders'): Unnumbered[] {
  const { secretOrders } = game;
  if (!secretOrders) return [];
  return writingSeats(game)
    .filter(({ name }) => !secretOrders.given.some(({ seat }) => seat === name))
    .map(({ name }) => ({ seat: name, kind: SECRET_ORDERS, question, ...GENERAL }));
}

/** Orders have been opened to the umpire, who has yet to finish with them. */
export const isAnswering = ({ desk }: Game): boolean => Boolean(desk?.orders.length);

/** On a map, a round that opens while the umpire is at work is the next turn's, and asks nobody until then. */
export const isNextTurns = (loaded: Loaded): boolean => umpireRunsMap(loaded) && isAnswering(loaded.game);

/** The seats of an imported game that nobody has claimed may not show that they are in play. */
export const awaitsPlayers = ({ imported, seats }: Game): boolean => Boolean(imported) && seats.some(isEmpty);

function roundPrompts(loaded: Loaded): Unnumbered[] {
  const { game } = loaded;
  const unread = game.secretOrders?.to === 'umpire' && !hasUmpire(game) && isBlind(loaded);
  if (unread || isNextTurns(loaded)) return [];
  return secretOrderPrompts(game, umpireRunsMap(loaded) ? `plot turn ${game.board.turn}` : undefined);
}

/** The game never waits on a dispatch or a question, since the table would then know that there was one. */
const inboxPrompts = (game: Game): Unnumbered[] =>
  isAnswering(game) ? [{ seat: UMPIRE, kind: INBOX, question: 'answer the orders', open: true, ...GENERAL }] : [];

export function questionsIn(loaded: Loaded): Unnumbered[] {
  const { game, rules } = loaded;
  if (game.status === 'setup' || game.status === 'ended') return [];
  const own = rules.sequence ? questionsOf(rules.sequence, tableOf(loaded, ONLOOKER)) : [];
  const asked = [
    ...own,
    ...roundPrompts(loaded),
    ...(hasUmpire(game) ? inboxPrompts(game) : []),
    ...(rules.sequence?.opening ? [] : turnPrompts(loaded)),
  ];
  // If the umpire has gone and nothing else moves the game on, it waits for another.
  return asked.length > 0 ? asked : inboxPrompts(game);
}

const isSame = (one: Question, other: Question): boolean =>
  one.seat === other.seat && one.kind === other.kind && one.unit === other.unit && one.question === other.question;

/** Works out what the game waits on. A prompt that is still open keeps its id, and so its buttons. */
export function updatePrompts(loaded: Loaded, newTurn: boolean): void {
  const { game } = loaded;
  const open = game.waiting.filter(({ general }) => general || !newTurn);
  game.waiting = questionsIn(loaded).map((question) => ({
    ...question,
    id: open.find((old) => isSame(old, question))?.id ?? `p${++game.serial.prompts}`,
  }));
}

/** These seats have given an order, so the same question would now be a new decision. */
export function closePrompts(game: Game, isAnswered: (seat: SeatId) => boolean): void {
  game.waiting = game.waiting.filter(({ seat, lasting }) => lasting || !isAnswered(seat));
}

/** Whether it asks a seat for its plots. */
export const asksForPlots = (loaded: Loaded, { kind, open }: Prompt): boolean =>
  kind === TURN ? !open : kind === SECRET_ORDERS && umpireRunsMap(loaded);

function plotChoices(loaded: Loaded, seat: SeatId): Choice[] {
  const ways = loaded.rules.ownMap?.plots.choices(tableOf(loaded, seatViewer(seat)), seat) ?? [];
  const label = plotsOf(loaded, seat).length > 0 ? 'Done plotting' : 'Hold still';
  return [...ways, { label, command: 'game done', input: { seat } }];
}

function generalChoices(loaded: Loaded, prompt: Prompt): Choice[] {
  const { kind, seat } = prompt;
  const write: Choice = { label: 'Write my orders…', command: 'orders secret', input: { seat }, form: ['text'] };
  if (asksForPlots(loaded, prompt)) return [...plotChoices(loaded, seat), ...(kind === TURN ? [] : [write])];
  if (kind === INBOX) return [{ label: 'Open the inbox', command: 'umpire inbox', input: {} }];
  if (kind === TURN) return [{ label: `End ${seat}’s turn`, command: 'game done', input: { seat } }];
  return [write, { label: NO_ORDERS, command: 'orders secret', input: { seat, text: NO_ORDERS } }];
}

export function answersTo(loaded: Loaded, prompt: Prompt, viewer: Viewer): Choice[] {
  if (prompt.general) return generalChoices(loaded, prompt);
  return loaded.rules.sequence?.decisions[prompt.kind]?.(tableOf(loaded, viewer), prompt) ?? [];
}

/** A prompt's suggested answers, the default first. Unless the prompt is open, they are for its seat's eyes. */
export function choicesFor(loaded: Loaded, prompt: Prompt): Choice[] {
  const answers = answersTo(loaded, prompt, prompt.open ? ONLOOKER : seatViewer(prompt.seat));
  // On Node 20, a key added after a spread takes five times as long as one before it.
  return [...answers, ...(prompt.owedTo && !loaded.scenario ? [WAVE] : [])].map((choice, index) =>
    index === 0 ? { prompt: prompt.id, ...choice, style: 'primary' } : { prompt: prompt.id, ...choice },
  );
}
