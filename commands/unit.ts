import { type CommandGroup, gameCommand } from '../src/discord/command.ts';
import { required, text, unitName } from '../src/engine/contract/inputs.ts';
import { enlistedAs } from '../src/engine/lifecycle/veterans.ts';
import { removeUnit, renameUnit } from '../src/engine/orders/corrections.ts';
import { findUnit, unitById } from '../src/engine/units.ts';
import { refuse } from '../src/report/refusal.ts';

const unit = required(unitName('Which unit', 'mine'));

const rename = gameCommand({
  path: 'unit rename',
  description: 'Give a unit another name',
  inputs: { unit, name: required(text('Its new name')) },
  change(input, session) {
    const { game, table } = session;
    const veteran = enlistedAs(game, findUnit(table, input.unit));
    if (veteran) refuse(`${veteran.name} is a veteran of ${game.campaign?.name}, which knows it by that name.`);
    renameUnit(session, input.unit, input.name);
  },
});

const remove = gameCommand({
  path: 'unit remove',
  description: 'Take a unit out of the game',
  inputs: { unit },
  change(input, session) {
    const { game, rules, table } = session;
    const { state } = game.board;
    const leaving = unitById(state, findUnit(table, input.unit).id);
    if (enlistedAs(game, leaving) && rules.records.veterans?.serviceOf(leaving, state)?.lost)
      refuse(`${leaving.name} is a veteran of ${game.campaign?.name}. It stays, so that its loss is recorded.`);
    removeUnit(session, input.unit);
  },
});

export const unitGroup: CommandGroup = {
  name: 'unit',
  description: 'Rename or remove a unit',
  commands: [rename, remove],
};
