import { type CommandGroup, command, inServer, privately } from '../../src/discord/command.ts';
import { flag, required } from '../../src/engine/inputs.ts';

const dms = command({
  path: 'me dms',
  description: 'Whether this server’s games send your hidden cards by DM',
  inputs: { on: required(flag('Send DMs')) },
  async run({ on }, call) {
    await call.games.members.change(inServer(call).guild, call.user, { dms: on });
    return privately({ headline: on ? 'Hidden cards will come by DM' : 'No more DMs: /hand shows your hidden cards' });
  },
});

export const meGroup: CommandGroup = { name: 'me', description: 'Your own settings in this server', commands: [dms] };
