import { capitalised, does, held, needed, ownUnit, refuse, unitById } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { companyNames, companyOf, has, mark, standsNamed } from '../records/stands.ts';
import { AIR_STRIKE_MORALE, type MoraleResult, moraleTest } from '../resolvers/morale.ts';
import type { Stand, State } from '../state.ts';
import { resolver } from './inputs.ts';

interface Test {
  /** One of the company's stands. */
  id?: string;
  name: string;
  rating: number;
  nearStrike: boolean;
  rules: Options;
}

export function testOf(state: State, stand: Stand, rules: Options): Test {
  const nearStrike = companyOf(state, stand).some((member) => has(member, 'near-strike'));
  return { id: stand.id, name: stand.company, rating: stand.morale, nearStrike, rules };
}

const passesOn = ({ rating, nearStrike }: Test): number => rating + (nearStrike ? AIR_STRIKE_MORALE : 0);

const explain = (test: Test): string[] => [
  `Holds on ${passesOn(test)} or less${test.nearStrike ? ` (${test.rating}, −2 for an air strike within 12″)` : ''}`,
];

function outcomeText(result: MoraleResult, { name, rules }: Test): string {
  if (result === 'pinned') return `${does(name, 'is', 'are')} pinned, and cannot move next turn`;
  return result === 'forced back'
    ? `${does(name, 'is', 'are')} forced back ${rules['forced-back']}″`
    : does(name, result);
}

export const moraleAction = resolver('morale', {
  description: 'A company’s morale test (our stand-in)',
  only: 'own',
  suggest: { company: (table) => companyNames(table, table?.viewer.seats) },
  due: (_input, table) => table.view.agenda[0]?.kind === 'fire',
  quick: (input, rules): Test => ({
    name: 'The company',
    rating: needed(input.rating, 'rating', 'company'),
    nearStrike: input['air-strike'] ?? true,
    rules,
  }),
  gather(input, table): Test {
    const [first] = standsNamed(table, needed(input.company, 'company'));
    const stand = ownUnit(table, needed(first, 'company').id, 'stand');
    if (has(stand, 'tested')) refuse(`${does(stand.company, 'has', 'have')} tested morale this turn.`);
    held(stand, 'morale', stand.morale, input.rating);
    const test = testOf(table.view, stand, table.options);
    // The game knows of a strike that it was told was near, but only the tape can show that none was.
    if (test.nearStrike) held(stand, 'near-strike', true, input['air-strike']);
    return { ...test, nearStrike: test.nearStrike || input['air-strike'] === true };
  },
  resolve: (test, dice) => moraleTest(passesOn(test), test.rules, dice),
  explain,
  label: (result) => capitalised(result),
  report: (result, test) => ({
    headline: outcomeText(result, test),
    reasons: explain(test),
    tone: result === 'holds' ? 'good' : 'bad',
  }),
  apply(result, { id }, play) {
    for (const stand of id ? companyOf(play.state, unitById(play.state, id, 'stand')) : []) {
      mark(stand, 'tested');
      if (result === 'pinned') stand.pinnedUntil = play.turn + 1;
      if (result === 'forced back') mark(stand, 'forced-back');
      if (result === 'routs') stand.fate = 'routed';
    }
    return undefined;
  },
});
