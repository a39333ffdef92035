import { gameCommand } from '../../src/discord/command.ts';
import { flag, hidden, seatName, text } from '../../src/engine/contract/inputs.ts';
import * as ending from '../../src/engine/lifecycle/ending.ts';
import { startGame } from '../../src/engine/lifecycle/starting.ts';
import { waveThrough } from '../../src/engine/orders/own-table.ts';
import { endTurn } from '../../src/engine/orders/turns.ts';

const confirm = hidden(flag('Already asked'));

export const start = gameCommand({
  path: 'game start',
  description: 'Begin play',
  inputs: {},
  change: async (_input, session, { open }, { games }) =>
    startGame(session, await games.campaigns.veterans(open.head.guild, open)),
});

export const done = gameCommand({
  path: 'game done',
  description: 'End the turn, and see what falls due',
  inputs: { seat: seatName('For an umpire: whose turn; everybody’s by default') },
  change: ({ seat }, session) => endTurn(session, seat),
});

export const wave = gameCommand({
  path: 'game wave',
  description: 'Go on without the step that the game is waiting for',
  hidden: true,
  inputs: {},
  change: (_input, session) => waveThrough(session),
});

export const pause = gameCommand({
  path: 'game pause',
  description: 'Stop moves, reminders and deadlines for now',
  inputs: {},
  change: (_input, session) => ending.setPaused(session, true),
});

export const resume = gameCommand({
  path: 'game resume',
  description: 'Carry on with a paused game',
  inputs: {},
  change: (_input, session) => ending.setPaused(session, false),
});

export const concede = gameCommand({
  path: 'game concede',
  description: 'Give up; it asks first',
  inputs: { confirm },
  change: (input, session) => ending.concede(session, input.confirm ?? false),
});

export const end = gameCommand({
  path: 'game end',
  description: 'End and archive the game; it asks first',
  inputs: { winner: text('The seat that won, several with commas, or draw'), confirm },
  suggest: { winner: ({ table }) => [...(table?.seats ?? []), ending.DRAW] },
  change: (input, session) => ending.endGame(session, input.confirm ?? false, input.winner),
});
