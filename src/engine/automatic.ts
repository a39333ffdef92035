import type { Random } from '../dice/dice.ts';
import type { Order } from '../report/report.ts';
import { act } from './acting.ts';
import { seatViewer } from './facts.ts';
import { type Loaded, tableOf } from './game.ts';
import { choicesFor } from './prompts.ts';
import type { Prompt } from './rule-set.ts';
import type { Session } from './session.ts';
import { endTurn } from './turns.ts';

export interface AutomaticMove {
  prompt: Prompt;
  order: Order;
}

/** Carries out an answer to a prompt. */
export function answer(session: Session, order: Order): void {
  if (order.command === 'game done') endTurn(session, order.input.seat?.toString());
  else act(session, order);
}

/** The suggested answers that are whole orders, with nothing more to type or choose. */
export function readyAnswers(loaded: Loaded, prompt: Prompt): Order[] {
  return choicesFor(loaded, prompt).filter(({ command, input, form }) => {
    const kind = loaded.rules.commands.get(command)?.kind;
    return !form && !input.odds && (kind === 'move' || kind === 'resolver' || command === 'game done');
  });
}

/** The next move that needs no human: a bot's, or one that standing orders give. */
export function nextAutomaticMove(loaded: Loaded, random: Random): AutomaticMove | undefined {
  const { game, rules, scenario } = loaded;
  if (game.status !== 'playing' || !scenario || !rules.map) return undefined;
  for (const prompt of game.waiting) {
    const table = tableOf(loaded, seatViewer(prompt.seat));
    const order = table.bots.includes(prompt.seat)
      ? rules.map.bot(table, prompt, random)
      : rules.map.standing?.(table, prompt, random);
    if (order) return { prompt, order };
  }
  return undefined;
}
