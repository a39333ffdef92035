import {
  actorAgainst,
  capitalised,
  does,
  fold,
  optionName,
  ownUnit,
  refuse,
  signed,
  slash,
  unitById,
} from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { isOpposed } from '../own-table/timing.ts';
import { strikesBegun } from '../own-table/waits.ts';
import { namesOf } from '../records/describe.ts';
import {
  companyNames,
  continuations,
  has,
  mark,
  refuseIfHeld,
  standInPlay,
  standsListed,
  suffer,
} from '../records/stands.ts';
import { HIT_RESULTS, type HitResult, hitResult, type Quality } from '../resolvers/hit-results.ts';
import { move, resolver } from './inputs.ts';

interface Hits {
  count: number;
  quality: Quality;
  modifier: number;
  rules: Options;
}

function explainHits({ quality, modifier, rules }: Hits): string[] {
  const row = `${capitalised(quality)}: forced back on ${rules[`${quality}-forced-back`]}+, eliminated on ${rules[`${quality}-eliminated`]}+`;
  return modifier === 0 ? [row] : [row, `${signed(modifier)} for penetration against armour`];
}

function tally(results: readonly HitResult[]): string {
  const counts = HIT_RESULTS.toReversed().map((result) => [results.filter((each) => each === result).length, result]);
  const parts = counts.filter(([count]) => count !== 0).map((part) => part.join(' '));
  return capitalised(results.length === 1 ? results.join() : parts.join(', '));
}

export const hitAction = resolver('hit', {
  description: 'Hit results; soft vehicles count as green',
  quick({ quality = 'regular', hits = 1, penetration, armour }, rules): Hits {
    if ((penetration === undefined) !== (armour === undefined))
      refuse(`Give ${optionName('penetration')} and ${optionName('armour')} together, or neither.`);
    return { count: hits, quality, modifier: (penetration ?? 0) - (armour ?? 0), rules };
  },
  resolve: ({ count, quality, modifier, rules }, dice) =>
    fold<HitResult[]>(dice, 'hits', count, [], (soFar) => [...soFar, hitResult(quality, modifier, rules, dice)].sort()),
  explain: explainHits,
  label: tally,
  report: (results, hits) => ({ headline: tally(results), reasons: explainHits(hits) }),
});

export const movingAction = move('moving', {
  description: 'Give guns movement orders: no flak this turn',
  only: 'own',
  suggest: { stands: (table, { stands }) => continuations(stands, companyNames(table, table?.viewer.seats)) },
  gather(input, table) {
    const stands = standsListed(table, input.stands).map(({ id }) => ownUnit(table, id, 'stand'));
    if (stands.length === 0) refuse('Name the stands that have movement orders.');
    if (input.cancel && strikesBegun(table.view) && stands.some(({ seat }) => isOpposed(table, seat)))
      refuse('The strikes have begun, so it is too late to take back movement orders.');
    for (const stand of input.cancel ? [] : stands) refuseIfHeld(stand, table.turn);
    return { stands, moving: !input.cancel };
  },
  apply({ stands, moving }, play) {
    for (const { id } of stands) mark(unitById(play.state, id, 'stand'), 'moving', moving);
    const names = namesOf(stands);
    play.tell('everyone', {
      headline: `${moving ? 'Movement' : 'Hold'} orders for ${names}`,
      reasons:
        moving && stands.some(({ gun }) => gun) ? ['Guns with movement orders cannot fire at aircraft this turn'] : [],
    });
  },
});

export const resultAction = move('result', {
  description: 'Enter a result of your own ground fire',
  gather(input, table) {
    if (table.scenario && !table.options['ground-fire']) {
      refuse(
        `This game has no ground fire. To enter your own: ${slash('/game options option:ground-fire value:yes')}.`,
      );
    }
    const stand = standInPlay(table, input.stand);
    const named = actorAgainst(table, stand, input.by, 'by', 'stand');
    const firer = named && standInPlay(table, named.id);
    if (firer && has(firer, 'fired') && table.options['flak-spends-fire']) {
      refuse(`${firer.name} fired at aircraft this turn, which in this game uses up its ground fire.`);
    }
    return { stand, result: input.result, by: firer?.name ?? 'ground fire' };
  },
  consent: ({ stand, result, by }) => ({ seat: stand.seat, wish: `record ${stand.name} as ${result} by ${by}` }),
  apply({ stand: { id }, result, by }, play) {
    const stand = unitById(play.state, id, 'stand');
    if (result === 'suppressed') mark(stand, 'suppressed');
    else suffer(play.state, stand, result);
    play.tell('everyone', {
      headline: `${does(stand.name, 'is', 'are')} ${result} by ${by}`,
      footnote: 'Entered by hand',
    });
  },
});
