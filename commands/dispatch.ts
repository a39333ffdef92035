import { gameCommand } from '../src/discord/command.ts';
import { required, seatName, text } from '../src/engine/contract/inputs.ts';
import { LONGEST_DISPATCH } from '../src/engine/secrets/desk.ts';
import { addressesIn, writeDispatch } from '../src/engine/secrets/dispatches.ts';

export const dispatch = gameCommand({
  path: 'dispatch',
  description: 'Write in secret to another seat, or ask the umpire',
  inputs: {
    to: required(seatName('A seat, or umpire')),
    text: required(text('What to say', { most: LONGEST_DISPATCH })),
    seat: seatName('For an umpire: whose it is'),
  },
  suggest: {
    to: ({ open, table }) => (open ? addressesIn(open.game).filter((to) => to !== table?.viewer.seats[0]) : []),
  },
  discreet: true,
  change: ({ to, text: words, seat }, session) => writeDispatch(session, to, words, seat),
});
