import { type CommandGroup, gameCommand, viewCommand } from '../src/discord/command.ts';
import { required, seatName, text, unitName, user } from '../src/engine/contract/inputs.ts';
import { UMPIRE } from '../src/engine/facts.ts';
import * as alliances from '../src/engine/people/alliances.ts';
import * as teams from '../src/engine/people/teams.ts';

const add = gameCommand({
  path: 'team add',
  description: 'Invite a teammate to your seat, or an assistant to the umpire',
  inputs: { user: required(user('Who')), role: text('A seat, or umpire; your own by default') },
  suggest: { role: ({ table }) => (table ? [...table.seats, UMPIRE] : []) },
  change: (input, session) => teams.addTeammate(session, input.user, input.role),
});

const remove = gameCommand({
  path: 'team remove',
  description: 'Take one player out of a team, or dismiss an assistant umpire',
  inputs: { user: required(user('Who')) },
  change: (input, session) => teams.removeTeammate(session, input.user),
});

const give = gameCommand({
  path: 'team give',
  description: 'Give units to a teammate, who is then the one pinged for them',
  inputs: {
    unit: required({ ...unitName('A unit, or several with ; between', 'mine'), most: 2000 }),
    to: user('Who commands it; leave it out to share it again'),
  },
  discreet: true,
  change: ({ unit, to }, session) => teams.giveUnits(session, unit, to),
});

const show = viewCommand({
  path: 'team show',
  description: 'Who plays each seat, who has which of your units, and who is allied',
  inputs: {},
  audience: 'caller',
  show: (_input, open, viewer) => [teams.teamsReport(open, viewer)],
});

const ally = gameCommand({
  path: 'team ally',
  description: 'Ask other seats to be your allies, and win together',
  inputs: { with: required(seatName('A seat, or several with commas between')) },
  change: (input, session) => alliances.ally(session, input.with),
});

const split = gameCommand({
  path: 'team split',
  description: 'Leave your alliance',
  inputs: { seat: seatName('For an umpire: which seat leaves') },
  change: ({ seat }, session) => alliances.leaveAlliance(session, seat),
});

export const teamGroup: CommandGroup = {
  name: 'team',
  description: 'Teammates, allies and assistant umpires',
  commands: [add, remove, give, show, ally, split],
};
