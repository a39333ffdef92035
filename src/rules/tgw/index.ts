import { defineRuleSet } from '../../engine/rule-set.ts';
import { blast } from './actions/blast.ts';
import { damage } from './actions/damage.ts';
import { crash, drop } from './actions/falls.ts';
import { dogfight, groundFire, strafe } from './actions/fire.ts';
import { losses } from './actions/losses.ts';
import { MOVE_ACTIONS } from './actions/moves.ts';
import { ROSTER_ACTIONS, roster } from './actions/roster.ts';
import { enlist, survivors } from './campaign.ts';
import { endTurn } from './clock.ts';
import { CORRECTIONS } from './corrections.ts';
import { describe } from './describe.ts';
import type { TgwKit } from './kit.ts';
import { OPTIONS } from './options.ts';

export const tgw = defineRuleSet<TgwKit>({
  name: 'tgw',
  title: 'WW1 aircraft',
  description: 'WW1 aircraft for The Great War',
  options: OPTIONS,
  actions: [...ROSTER_ACTIONS, ...MOVE_ACTIONS, drop, blast, strafe, dogfight, groundFire, damage, crash, losses],
  newState: () => ({ units: [], weapons: [], profiles: [] }),
  view: ({ units, weapons, profiles, sequence }) => ({ units, weapons, profiles, sequence }),
  describe,
  turns: 'side',
  endTurn,
  corrections: CORRECTIONS,
  roster,
  survivors,
  enlist,
});
