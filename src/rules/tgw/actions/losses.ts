import { flag, integer, required, unitName } from '../../../engine/contract/inputs.ts';
import { ownUnit } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { plural } from '../../../report/text.ts';
import { refuseLost } from '../aircraft.ts';
import { move } from '../kit.ts';
import { MOST } from '../profiles.ts';
import { applyToll } from '../targets.ts';

export const losses = move({
  name: 'losses',
  description: 'Enter a result from your own ground rules',
  inputs: {
    unit: required(unitName('Your unit', 'mine', 'troops', 'target')),
    models: integer('Models lost', 0, MOST.models),
    pinned: flag('It is pinned'),
  },
  gather({ unit: typed, models = 0, pinned = false }, table) {
    const unit = ownUnit(table, typed, 'troops', 'target');
    refuseLost(unit);
    if (models === 0 && !pinned) refuse('Give the models: lost, or say that it is pinned:.');
    if (models > unit.models) refuse(`${unit.name} has only ${plural(unit.models, 'model')}.`);
    const fate =
      models === unit.models ? 'is destroyed' : `loses ${plural(models, 'model')}${pinned ? ' and is pinned' : ''}`;
    return { id: unit.id, name: unit.name, lost: models, pinned, fate: models === 0 ? 'is pinned' : fate };
  },
  apply(held, play) {
    play.tell('everyone', { headline: `${held.name} ${held.fate}`, ...applyToll(held, held, play) });
  },
});
