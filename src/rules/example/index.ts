import { defineRuleSet } from '../toolkit.ts';
import { fire } from './actions/fire.ts';
import { orderTo } from './actions/inputs.ts';
import { marchTo } from './actions/march.ts';
import { add, done } from './actions/moves.ts';
import type { ExampleKit } from './kit.ts';
import { open } from './map/layout.ts';
import { scenarios, schema } from './map/scenario.ts';
import { OPTIONS } from './options.ts';
import { records } from './records/index.ts';
import { sequence, setUp } from './sequence.ts';
import { shapes } from './shapes.ts';

/** A whole game to copy from. It is not listed in `src/rules/index.ts`, so the bot does not offer it. */
export const example = defineRuleSet<ExampleKit>({
  name: 'example',
  title: 'Squads',
  description: 'Squads of riflemen fight for flags',
  example: 'example fire men:5 odds:true',
  options: OPTIONS,
  newState: () => ({ units: [], agenda: [] }),
  shapes,
  view: (state) => state,
  actions: [add, fire, marchTo, done],
  records,
  sequence,
  map: { ...open.map, schema, scenarios, setUp, done: orderTo('done', {}) },
});
