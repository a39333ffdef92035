import { type CommandGroup, command, gameCommand, inServer } from '../src/discord/command.ts';
import { required, text } from '../src/engine/contract/inputs.ts';
import { viewerOf } from '../src/engine/game.ts';
import { hasOwnMap, tableOf } from '../src/engine/loaded.ts';
import { checkedName, LONGEST_NAME } from '../src/engine/names.ts';
import { makePlots } from '../src/engine/secrets/plots.ts';
import { setUpText } from '../src/formats/off-thread.ts';
import { refuseNoGame } from '../src/games/calls.ts';
import { refuse } from '../src/report/refusal.ts';
import { slash } from '../src/report/text.ts';
import { preview } from './library/importing.ts';
import { ANYWAY, thenInbox } from './umpire/desk.ts';

const save = command({
  path: 'map save',
  description: 'Save the map and units, as you know them, to the library as a scenario',
  heavy: true,
  discreet: true,
  inputs: { name: required(text('What to call it', { most: LONGEST_NAME })) },
  async run(input, call) {
    const open = (await call.games.latest(inServer(call).channel)) ?? refuseNoGame();
    const { rules, game, images } = open;
    if (!rules.ownMap || !hasOwnMap(open)) refuse(`Only a map that was made with ${slash('/map new')} can be saved.`);
    const name = checkedName(input.name, 'scenario');
    const { setUp, picture } = rules.ownMap.save(tableOf(open, viewerOf(game, call.user)), name);
    const yaml = await setUpText(setUp);
    const bytes = picture === undefined ? undefined : images.get(picture);
    const image = bytes && Buffer.from(bytes).toString('base64');
    const item = { id: call.id, kind: 'scenario', name, author: call.user, secret: false } as const;
    const notes = [`${slash('/game new scenario:')} starts it again, and ${slash('/scenario export')} gives its file.`];
    return preview(
      call,
      item,
      { content: { kind: 'scenario', rules: rules.name, text: yaml, image }, notes },
      undefined,
      [],
    );
  },
});

const go = gameCommand({
  path: 'map go',
  description: 'For the umpire: make every plotted move at once',
  inputs: { anyway: ANYWAY },
  change: ({ anyway }, session) => makePlots(session, anyway),
});

export const mapGroup: CommandGroup = {
  name: 'map',
  description: 'Make the plots, or save a set-up',
  commands: [thenInbox(go), save],
};
