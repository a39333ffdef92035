import type { Records } from '../../../engine/contract/rule-set.ts';
import { roster } from '../actions/roster.ts';
import { endTurn } from '../clock.ts';
import { CORRECTIONS } from '../corrections.ts';
import { describe } from '../describe.ts';
import type { TgwKit } from '../kit.ts';
import { status } from '../map/score.ts';
import { veterans } from '../veterans.ts';

export const records: Records<TgwKit> = {
  describe,
  status,
  corrections: CORRECTIONS,
  roster,
  veterans,
  turns: 'side',
  endTurn,
};
