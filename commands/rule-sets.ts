import type { RuleSet } from '../src/engine/rule-set.ts';
import { awi } from '../src/rules/awi/index.ts';
import { bomber } from '../src/rules/bomber/index.ts';
import { cdtob } from '../src/rules/cdtob/index.ts';
import { epic } from '../src/rules/epic/index.ts';
import { free } from '../src/rules/free/index.ts';
import { tgw } from '../src/rules/tgw/index.ts';

export const ruleSets: readonly RuleSet[] = [tgw, bomber, cdtob, epic, awi, free];
