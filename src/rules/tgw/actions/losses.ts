import { agreeing, does, optionName, ownUnit, plural, refuse } from '../../toolkit.ts';
import { refuseLost } from '../records/aircraft.ts';
import { move } from './inputs.ts';
import { applyToll } from './targets.ts';

export const losses = move('losses', {
  description: 'Enter a result from your own ground rules',
  gather({ unit: typed, models = 0, pinned = false }, table) {
    const unit = ownUnit(table, typed, 'troops', 'target');
    refuseLost(unit);
    if (models === 0 && !pinned) refuse(`Give the models: lost, or say that it is ${optionName('pinned')}.`);
    if (models > unit.models) refuse(`${does(unit.name, 'has', 'have')} only ${plural(unit.models, 'model')}.`);
    const is = agreeing(unit.name, 'is', 'are');
    const loses = `${agreeing(unit.name, 'loses')} ${plural(models, 'model')}${pinned ? ` and ${is} pinned` : ''}`;
    const fate = models === unit.models ? `${is} destroyed` : loses;
    return { id: unit.id, name: unit.name, lost: models, pinned, fate: models === 0 ? `${is} pinned` : fate };
  },
  apply(held, play) {
    play.tell('everyone', { headline: `${held.name} ${held.fate}`, ...applyToll(held, held, play) });
  },
});
