import { defineRuleSet } from '../../engine/rule-set.ts';
import { blast } from './actions/blast.ts';
import { damage } from './actions/damage.ts';
import { crash, drop } from './actions/falls.ts';
import { dogfight, groundFire, strafe } from './actions/fire.ts';
import { losses } from './actions/losses.ts';
import { MOVE_ACTIONS } from './actions/moves.ts';
import { ROSTER_ACTIONS, roster } from './actions/roster.ts';
import { endTurn } from './clock.ts';
import { CORRECTIONS } from './corrections.ts';
import { describe } from './describe.ts';
import type { TgwKit } from './kit.ts';
import { bot, choices, standing } from './map/choices.ts';
import { fly } from './map/fly.ts';
import { open } from './map/layout.ts';
import { scenarioSchema } from './map/scenario.ts';
import { status } from './map/score.ts';
import { advance, prompts } from './map/sequence.ts';
import { setUp } from './map/set-up.ts';
import { SIDE_ACTIONS } from './map/side.ts';
import { OPTIONS } from './options.ts';
import { veterans } from './veterans.ts';

export const tgw = defineRuleSet<TgwKit>({
  name: 'tgw',
  title: 'WW1 aircraft',
  description: 'WW1 aircraft for The Great War',
  options: OPTIONS,
  actions: [
    ...ROSTER_ACTIONS,
    ...MOVE_ACTIONS,
    drop,
    blast,
    strafe,
    dogfight,
    groundFire,
    damage,
    crash,
    losses,
    fly,
    ...SIDE_ACTIONS,
  ],
  newState: () => ({ units: [], weapons: [], profiles: [] }),
  view: ({ units, weapons, profiles, sequence }) => ({ units, weapons, profiles, sequence }),
  prompts,
  decisions: ['fly', 'attack'],
  choices,
  describe,
  status,
  turns: 'side',
  endTurn,
  corrections: CORRECTIONS,
  roster,
  map: { ...open.map, schema: scenarioSchema, setUp, advance, bot, standing, done: 'tgw done' },
  veterans,
});
