import { TooManyLeaves } from '../src/dice/odds.ts';
import { type Call, type Command, type CommandGroup, inServer, type Suggester } from '../src/discord/command.ts';
import type { Action } from '../src/engine/contract/actions.ts';
import type { RuleSet } from '../src/engine/contract/rule-set.ts';
import { act, consult } from '../src/engine/orders/acting.ts';
import { download } from '../src/formats/download.ts';
import { MOST_IMAGE_BYTES } from '../src/formats/limits.ts';
import { readMapImage } from '../src/formats/scenarios/map-image.ts';
import { attempt } from '../src/formats/upload.ts';
import { type Reply, staleReply } from '../src/games/calls.ts';
import { noticeIn } from '../src/games/delivery/notices.ts';
import { keepMapPicture } from '../src/games/storage/pictures.ts';
import { offThread } from '../src/threads/pools.ts';
import type { longOdds } from './long-odds.ts';

const atLength = offThread<typeof longOdds>('files', 'commands/long-odds', 'longOdds');

function suggesters(rules: RuleSet, { suggest = {} }: Action): Command['suggest'] {
  const entries = Object.entries(suggest).map(([name, offer]): [string, Suggester] => [
    name,
    ({ open, table, typed }) => offer?.(open?.rules === rules ? table : undefined, typed) ?? [],
  ]);
  return Object.fromEntries(entries);
}

/** An order's picture is kept with the game, and the action is given its key: see `pictureFields`. */
async function carryOut(call: Call): Promise<Reply> {
  const { order, uploads, games } = call;
  const upload = uploads.get('image');
  const picture = upload && (await readMapImage((await download(upload, MOST_IMAGE_BYTES)).bytes));
  return games.change(inServer(call), (session, context) => {
    const kept = picture && { image: keepMapPicture(context, picture.bytes), aspect: picture.width / picture.height };
    act(session, { ...order, input: { ...order.input, ...kept } });
  });
}

function actionCommand(rules: RuleSet, path: string, action: Action): Command {
  const { description, inputs, hidden, discreet } = action;
  return {
    path,
    description,
    inputs,
    hidden,
    discreet,
    suggest: suggesters(rules, action),
    change: (input, session) => act(session, { command: path, input }),
    async run(call) {
      const { order, user, button } = call;
      const latest = call.guild === undefined ? undefined : await call.games.latest(call.channel);
      const stale = latest && button?.prompt !== undefined ? staleReply(latest, call) : undefined;
      if (stale) return stale;
      const open = latest?.game.ending ? undefined : latest;
      const asker = { user, prompt: button?.prompt };
      const { random } = call.games.ports;
      const brief = attempt(
        () => consult(order, { rules, loaded: open, random, brief: true, ...asker }),
        TooManyLeaves,
      );
      const played = open?.rules === rules ? { game: open.game, scenario: open.scenario } : undefined;
      const consulted = brief instanceof TooManyLeaves ? await atLength(order, rules.name, asker, played) : brief;
      if (!consulted) return carryOut(call);
      const notice = open ? noticeIn(open, [consulted.report]) : { reports: [consulted.report] };
      return consulted.audience === 'caller' ? { caller: notice } : { everyone: notice };
    },
  };
}

/** A rule set's slash command, or those that it joins: one subcommand for each of its actions. */
export function rulesGroups(rules: RuleSet): CommandGroup[] {
  const commands = [...rules.commands].map(([path, action]) => actionCommand(rules, path, action));
  if (!rules.groups) return [{ name: rules.name, description: rules.description, anywhere: true, commands }];
  return Object.entries(rules.groups).map(([name, description]) => ({
    name,
    description,
    commands: commands.filter(({ path }) => path.startsWith(`${name} `)),
  }));
}
