import { defineRuleSet } from '../toolkit.ts';
import { hide, moveUnit, plot, reveal } from './actions/counters.ts';
import { fit, keepFit } from './actions/fitting.ts';
import { create, mark, sighting } from './actions/map.ts';
import { add, set, show } from './actions/units.ts';
import type { FreeKit } from './kit.ts';
import { placeNames } from './map/locating.ts';
import { plots } from './map/plots.ts';
import { measure, scene } from './map/scene.ts';
import { setUps } from './map/set-up.ts';
import { lookAround } from './map/sighting.ts';
import { records } from './records/index.ts';
import { shapes } from './shapes.ts';
import { view } from './view.ts';

/** It enforces no rules: it keeps the records, the map and the secrets, and people decide the rest. */
export const free = defineRuleSet<FreeKit>({
  name: 'free',
  title: 'Free play',
  description: 'Record cards, a map with fog of war, dice, decks and turns for any other game',
  groups: { unit: 'Units and their record cards', map: 'A map for any game, with fog of war' },
  manual: 'any-game',
  options: {},
  newState: () => ({ units: [] }),
  shapes,
  view,
  actions: [add, set, show, moveUnit, plot, reveal, hide, create, fit, keepFit, sighting, mark],
  records,
  ownMap: {
    isLaid: ({ map }) => map !== undefined,
    scene,
    measure,
    plots,
    lookAround,
    places: (table) => placeNames(table.view),
    ...setUps,
  },
});
