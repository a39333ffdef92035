import { type Call, type CommandGroup, command, inServer, privately } from '../src/discord/command.ts';
import { flag, hidden, integer, oneOf, required, text } from '../src/engine/contract/inputs.ts';
import type { Reply } from '../src/games/calls.ts';
import type { Member } from '../src/games/members/members.ts';
import { changeSettings, forgetUser, luckOf, settingsReport } from '../src/games/members/personal.ts';
import { storageReport } from '../src/games/members/storage.ts';
import { DAY } from '../src/games/timers/durations.ts';
import { checkedZone } from '../src/games/timers/quiet-hours.ts';

async function save(call: Call, settings: Partial<Member>): Promise<Reply> {
  return privately(
    settingsReport(await changeSettings(call.games, inServer(call), settings), call.games.ports.clock.now()),
  );
}

const show = command({
  path: 'me show',
  description: 'Your settings in this server',
  inputs: {},
  run: async (_input, call) =>
    privately(
      settingsReport(await call.games.members.read(inServer(call).guild, call.user), call.games.ports.clock.now()),
    ),
});

const dms = command({
  path: 'me dms',
  description: 'Whether your hidden cards come by DM',
  inputs: { on: required(flag('Send them')) },
  run: ({ on }, call) => save(call, { dms: on }),
});

const reminders = command({
  path: 'me reminders',
  description: 'How you are reminded that a game waits on you',
  inputs: { by: required(oneOf('In the channel, by DM as well, or only the first ping', ['channel', 'dm', 'off'])) },
  run: ({ by }, call) => save(call, { reminders: by }),
});

const quiet = command({
  path: 'me quiet',
  description: 'Hours in which you get no pings and meet no deadlines',
  inputs: {
    from: required(integer('The hour that they start, such as 22', 0, 23)),
    to: required(integer('The hour that they end; the same hour for none', 0, 23)),
    zone: required(text('Your time zone')),
  },
  suggest: { zone: () => ['UTC', ...Intl.supportedValuesOf('timeZone')] },
  run: ({ from, to, zone }, call) => save(call, { quiet: from === to ? null : { from, to, zone: checkedZone(zone) } }),
});

const away = command({
  path: 'me away',
  description: 'Hold your pings and deadlines for some days',
  inputs: { days: required(integer('How many; 0 when you are back', 0, 30)) },
  async run({ days }, call) {
    const now = call.games.ports.clock.now();
    const { awayUntil } = await call.games.members.read(inServer(call).guild, call.user);
    // Coming back early ends the absence now, so that a deadline which fell in it is still put back.
    return save(call, { awayUntil: days === 0 ? Math.min(awayUntil, now) : now + days * DAY });
  },
});

const luck = command({
  path: 'me luck',
  description: 'Your rolls beside what fair dice would give',
  inputs: {},
  run: async (_input, call) => privately(await luckOf(call.games, inServer(call))),
});

const storage = command({
  path: 'me storage',
  description: 'How much storage you and this server use',
  inputs: {},
  run: async (_input, call) => privately(await storageReport(call.games, inServer(call))),
});

const forget = command({
  path: 'me forget',
  description: 'Remove your data from this server’s games; it asks first',
  inputs: { confirm: hidden(flag('Already asked')) },
  async run({ confirm }, call) {
    const caller = inServer(call);
    if (!confirm)
      return privately({
        headline: 'Remove your data from this server?',
        reasons: [
          'You leave every game, and your settings, luck and campaign record go. The games go on, with your seats empty. All that you brought to the library goes too; running games keep their copies.',
        ],
        choices: [{ label: 'Forget me', style: 'danger', command: 'me forget', input: { confirm: true } }],
      });
    await forgetUser(call.games, caller);
    return privately({ headline: 'Tallyho has forgotten you in this server' });
  },
});

export const meGroup: CommandGroup = {
  name: 'me',
  description: 'Your own settings and data in this server',
  commands: [show, dms, reminders, quiet, away, luck, storage, forget],
};
