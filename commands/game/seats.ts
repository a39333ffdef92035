import { type Command, gameCommand } from '../../src/discord/command.ts';
import { required, seatName, text, user } from '../../src/engine/contract/inputs.ts';
import { handOver, rolesOf } from '../../src/engine/people/handover.ts';
import * as seating from '../../src/engine/people/seating.ts';

export const join = gameCommand({
  path: 'game join',
  description: 'Take a seat, or ask to join its team',
  inputs: { seat: seatName('Which seat; on your own table, any name') },
  change: ({ seat }, session) => seating.join(session, seat),
});

export const leave = gameCommand({
  path: 'game leave',
  description: 'Give up your seat, or step down as umpire',
  inputs: {},
  change: (_input, session) => seating.leave(session),
});

export const bot = gameCommand({
  path: 'game bot',
  description: 'Have a bot play an empty seat, or yours',
  inputs: { seat: seatName('Which seat; the first empty one by default') },
  change: ({ seat }, session) => seating.seatBot(session, seat),
});

export function handoverCommand(path: string): Command {
  return gameCommand({
    path,
    description: 'Hand a seat, the host’s role or the umpire’s to another user',
    inputs: { role: required(text('A seat, host or umpire')), to: user('Who takes it; leave it out to empty a seat') },
    suggest: { role: ({ open }) => (open ? rolesOf(open.game) : []) },
    change: ({ role, to }, session) => handOver(session, role, to),
  });
}
