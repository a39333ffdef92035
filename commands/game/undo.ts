import { type Command, gameCommand } from '../../src/discord/command.ts';
import { flag, hidden, integer } from '../../src/engine/contract/inputs.ts';
import { undo } from '../../src/engine/orders/undo.ts';
import { MOST_UNDO_STEPS } from '../../src/engine/orders/undo-steps.ts';

export function undoCommand(path: string, description: string): Command {
  return gameCommand({
    path,
    description,
    inputs: {
      steps: integer('How many steps; 1 by default', 1, MOST_UNDO_STEPS),
      openly: hidden(flag('Ask, though that tells of a secret order')),
      from: hidden(integer('The earliest step', 1, 1e9)),
    },
    change: (input, session, { snapshot }) => undo(session, input, snapshot),
  });
}
