import { optionName, ownUnit, plural, refuse } from '../../toolkit.ts';
import { refuseLost } from '../records/aircraft.ts';
import { move } from './inputs.ts';
import { applyToll } from './targets.ts';

export const losses = move('losses', {
  description: 'Enter a result from your own ground rules',
  gather({ unit: typed, models = 0, pinned = false }, table) {
    const unit = ownUnit(table, typed, 'troops', 'target');
    refuseLost(unit);
    if (models === 0 && !pinned) refuse(`Give the models: lost, or say that it is ${optionName('pinned')}.`);
    if (models > unit.models) refuse(`${unit.name} has only ${plural(unit.models, 'model')}.`);
    const fate =
      models === unit.models ? 'is destroyed' : `loses ${plural(models, 'model')}${pinned ? ' and is pinned' : ''}`;
    return { id: unit.id, name: unit.name, lost: models, pinned, fate: models === 0 ? 'is pinned' : fate };
  },
  apply(held, play) {
    play.tell('everyone', { headline: `${held.name} ${held.fate}`, ...applyToll(held, held, play) });
  },
});
