import type { Choice } from '../report/report.ts';
import { ONLOOKER, seatViewer } from './facts.ts';
import { type Game, type Loaded, type Seat, tableOf } from './game.ts';
import type { Prompt } from './rule-set.ts';

const TURN = 'turn';

/** The seats that take a turn on the players' own table. */
export function activeSeats({ seats, board }: Game): Seat[] {
  return seats.filter(({ name, holder }) => holder !== null || board.state.units.some(({ seat }) => seat === name));
}

function turnPrompts(game: Game): Prompt[] {
  if (game.options['turn-order'] !== true || game.scenario !== null) return [];
  const next = activeSeats(game).find(({ name }) => !game.board.done.includes(name));
  if (!next) return [];
  const id = `t${game.board.turn}.${game.board.done.length}`;
  return [{ id, seat: next.name, kind: TURN, question: `play turn ${game.board.turn}`, open: true }];
}

export function promptsOf(loaded: Loaded): Prompt[] {
  const { game, rules } = loaded;
  if (game.status === 'setup' || game.status === 'ended') return [];
  return [...(rules.prompts?.(tableOf(loaded, ONLOOKER)) ?? []), ...turnPrompts(game)];
}

/** A prompt's suggested answers, the default first. Unless the prompt is open, they are for its seat's eyes. */
export function choicesFor(loaded: Loaded, prompt: Prompt): Choice[] {
  const choices: Choice[] =
    prompt.kind === TURN && loaded.game.scenario === null
      ? [{ label: `End ${prompt.seat}’s turn`, command: 'game done', input: { seat: prompt.seat } }]
      : (loaded.rules.choices?.(tableOf(loaded, prompt.open ? ONLOOKER : seatViewer(prompt.seat)), prompt) ?? []);
  return choices.map((choice) => ({ ...choice, prompt: prompt.id }));
}
