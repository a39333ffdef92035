import type { Records } from '../../toolkit.ts';
import type { TgwKit } from '../kit.ts';
import { status } from '../map/score.ts';
import { corrections } from './corrections.ts';
import { describe } from './describe.ts';
import { roster } from './roster.ts';
import { veterans } from './veterans.ts';

export const records: Records<TgwKit> = {
  describe,
  status,
  corrections: corrections,
  roster,
  veterans,
};
