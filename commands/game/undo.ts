import { type Command, gameCommand } from '../../src/discord/command.ts';
import { integer } from '../../src/engine/contract/inputs.ts';
import { undo } from '../../src/engine/orders/undo.ts';
import { MOST_UNDO_STEPS } from '../../src/engine/orders/undo-steps.ts';

export function undoCommand(path: string, description: string): Command {
  return gameCommand({
    path,
    description,
    inputs: { steps: integer('How many steps; 1 by default', 1, MOST_UNDO_STEPS) },
    change: ({ steps = 1 }, session, { snapshot }) => undo(session, steps, snapshot),
  });
}
