import type { RuleSet } from '../engine/contract/rule-set.ts';

/** In the order that menus show them. Each module exports its rule set, and nothing else. */
const modules: Record<string, RuleSet>[] = await Promise.all([
  import('./tgw/index.ts'),
  import('./bomber/index.ts'),
  import('./cdtob/index.ts'),
  import('./epic/index.ts'),
  import('./awi/index.ts'),
  import('./free/index.ts'),
]);

export const ruleSets: readonly RuleSet[] = modules.flatMap((module) => Object.values(module));
