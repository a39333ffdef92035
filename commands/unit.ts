import { type CommandGroup, gameCommand } from '../src/discord/command.ts';
import { removeUnit, renameUnit } from '../src/engine/corrections.ts';
import { required, text, unitName } from '../src/engine/inputs.ts';
import { veteransDropped } from '../src/games/veterans.ts';
import { refuse } from '../src/report/refusal.ts';

const unit = required(unitName('Which unit', 'mine'));

const rename = gameCommand({
  path: 'unit rename',
  description: 'Give a unit another name',
  inputs: { unit, name: required(text('Its new name')) },
  async change(input, session, { open }, { games }) {
    renameUnit(session, input.unit, input.name);
    const [veteran] = await veteransDropped(games.campaigns, open, session);
    if (veteran) refuse(`${veteran.name} is a veteran of ${open.game.campaign?.name}, which knows it by that name.`);
  },
});

const remove = gameCommand({
  path: 'unit remove',
  description: 'Take a unit out of the game',
  inputs: { unit },
  async change(input, session, { open }, { games }) {
    removeUnit(session, input.unit);
    const veteran = (await veteransDropped(games.campaigns, open, session)).find(({ lost }) => lost);
    if (veteran)
      refuse(`${veteran.name} is a veteran of ${open.game.campaign?.name}. It stays, so that its loss is recorded.`);
  },
});

export const unitGroup: CommandGroup = {
  name: 'unit',
  description: 'Rename or remove a unit',
  commands: [rename, remove],
};
