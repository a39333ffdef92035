import { type CommandGroup, gameCommand } from '../src/discord/command.ts';
import { removeUnit, renameUnit } from '../src/engine/corrections.ts';
import { required, text, unitName } from '../src/engine/inputs.ts';

const unit = required(unitName('Which unit', 'mine'));

const rename = gameCommand({
  path: 'unit rename',
  description: 'Give a unit another name',
  inputs: { unit, name: required(text('Its new name')) },
  change: (input, session) => renameUnit(session, input.unit, input.name),
});

const remove = gameCommand({
  path: 'unit remove',
  description: 'Take a unit out of the game',
  inputs: { unit },
  change: (input, session) => removeUnit(session, input.unit),
});

export const unitGroup: CommandGroup = {
  name: 'unit',
  description: 'Rename or remove a unit',
  commands: [rename, remove],
};
