import { gameCommand } from '../../src/discord/command.ts';
import { endGame } from '../../src/engine/ending.ts';
import { flag, hidden, seatName } from '../../src/engine/inputs.ts';
import { startGame } from '../../src/engine/lifecycle.ts';
import { endTurn } from '../../src/engine/turns.ts';

export const start = gameCommand({
  path: 'game start',
  description: 'Begin play',
  inputs: {},
  change: (_input, session) => startGame(session),
});

export const done = gameCommand({
  path: 'game done',
  description: 'End the turn on your own table, and see what falls due',
  inputs: { seat: seatName('For an umpire: whose turn; everybody’s by default') },
  change: ({ seat }, session) => endTurn(session, seat),
});

export const end = gameCommand({
  path: 'game end',
  description: 'End and archive the game; it asks first',
  inputs: { confirm: hidden(flag('Already asked')) },
  change: ({ confirm = false }, session) => endGame(session, confirm),
});
