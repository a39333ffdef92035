import type { Choice } from '../report/report.ts';
import { ONLOOKER, seatViewer } from './facts.ts';
import { type Game, type Loaded, type Seat, tableOf } from './game.ts';
import { seatsInPlay } from './insiders.ts';
import type { Prompt } from './rule-set.ts';

export const TURN = 'turn';
export const SECRET_ORDERS = 'secret-orders';

/** The seats that take part: those with a player, a bot or a unit. */
export function activeSeats({ seats, board }: Game): Seat[] {
  return seats.filter(
    ({ name, holder, bot }) => holder !== null || bot || board.state.units.some(({ seat }) => seat === name),
  );
}

/** The seats that have yet to end this turn on the players' own table, in order. */
export const seatsToPlay = (game: Game): Seat[] =>
  activeSeats(game).filter(({ name, conceded }) => !conceded && !game.board.done.includes(name));

/** Whose turn it is when seats play in order, with the number of those that have been before it. */
export function nextToPlay(game: Game): { seat: Seat; turn: number; place: number } | undefined {
  // If the last seat to play has left or conceded, the next turn is due.
  const { turn, done } = seatsToPlay(game).length > 0 ? game.board : { turn: game.board.turn + 1, done: [] };
  const [seat] = seatsToPlay({ ...game, board: { ...game.board, done } });
  return seat && { seat, turn, place: done.length };
}

function turnPrompts(game: Game): Prompt[] {
  const next = game.options['turn-order'] === true && game.scenario === null && nextToPlay(game);
  if (!next) return [];
  const { seat, turn, place } = next;
  return [
    { id: `t${turn}.${place}`, seat: seat.name, kind: TURN, question: `play turn ${turn}`, open: true, general: true },
  ];
}

/** A round of secret orders waits for an empty seat too, or its player could read the rest and then come back. */
export const writingSeats = (game: Game): Seat[] => seatsInPlay(game).filter(({ bot, conceded }) => !bot && !conceded);

export function secretOrderPrompts(game: Game): Prompt[] {
  const { secretOrders } = game;
  if (!secretOrders) return [];
  return writingSeats(game)
    .filter(({ name }) => !secretOrders.given.some(({ seat }) => seat === name))
    .map(({ name }) => ({
      id: `o${secretOrders.round}.${name}`,
      seat: name,
      kind: SECRET_ORDERS,
      question: 'write secret orders',
      general: true,
    }));
}

export function promptsOf(loaded: Loaded): Prompt[] {
  const { game, rules } = loaded;
  if (game.status === 'setup' || game.status === 'ended') return [];
  return [...(rules.prompts?.(tableOf(loaded, ONLOOKER)) ?? []), ...secretOrderPrompts(game), ...turnPrompts(game)];
}

function generalChoices({ kind, seat }: Prompt): Choice[] {
  if (kind === TURN) return [{ label: `End ${seat}’s turn`, command: 'game done', input: { seat } }];
  return [
    { label: 'Write my orders…', style: 'primary', command: 'orders secret', input: { seat }, form: ['text'] },
    { label: 'No orders', command: 'orders secret', input: { seat, text: 'No orders' } },
  ];
}

/** A prompt's suggested answers, the default first. Unless the prompt is open, they are for its seat's eyes. */
export function choicesFor(loaded: Loaded, prompt: Prompt): Choice[] {
  const choices = prompt.general
    ? generalChoices(prompt)
    : (loaded.rules.choices?.(tableOf(loaded, prompt.open ? ONLOOKER : seatViewer(prompt.seat)), prompt) ?? []);
  return choices.map((choice) => ({ ...choice, prompt: prompt.id }));
}
