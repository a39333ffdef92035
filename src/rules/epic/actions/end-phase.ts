import type { SeatId } from '../../toolkit.ts';
import {
  capitalised,
  checkedName,
  does,
  held,
  needed,
  ownUnit,
  ownUnits,
  plural,
  refuse,
  unitById,
  wantActor,
} from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { mayClaimNow } from '../own-table/timing.ts';
import { requireAlive, settleOrder, victimOf } from '../records/detachments.ts';
import { owesMorale, standings } from '../records/end-turn.ts';
import { lossLines, suffer } from '../records/losses.ts';
import { replacing } from '../records/profiles.ts';
import { whyNoClaim } from '../records/scoring.ts';
import { type MoraleResult, testMorale } from '../resolvers/morale.ts';
import { lossOf } from '../resolvers/shooting.ts';
import { isLandedThruster } from '../resolvers/terms.ts';
import { type Detachment, SIDES, stepOf } from '../state.ts';
import { move, resolver } from './inputs.ts';

interface MoraleTest {
  id?: string;
  name: string;
  morale: number;
  fallingBack: boolean;
  landed: boolean;
}

const PLURAL_RESULTS = { holds: 'hold', rallies: 'rally', 'falls back': 'fall back', routs: 'rout' };

export function moraleTestOf(unit: Detachment): MoraleTest {
  const { id, name, profile, nerve } = unit;
  return { id, name, morale: profile.morale, fallingBack: nerve === 'falling-back', landed: isLandedThruster(unit) };
}

const tester = (table: EpicTable, typed: string | undefined): Detachment =>
  ownUnit(table, typed ?? wantActor('unit', ownUnits(table).filter(owesMorale), 'None of your units has a test due.'));

export const morale = resolver('morale', {
  description: 'Test morale, or rally',
  only: 'own',
  namesUnit: (input, { view }) =>
    input.unit !== undefined || (input.morale === undefined && view.units.some(owesMorale)),
  due({ unit }, table) {
    const owed = owesMorale(tester(table, unit));
    return !owed || ['morale', 'end'].includes(stepOf(table.view)?.kind ?? '');
  },
  quick: (input): MoraleTest => ({
    name: 'The unit',
    morale: needed(input.morale, 'morale', 'unit'),
    fallingBack: input['falling-back'] ?? false,
    landed: input.landed ?? false,
  }),
  gather(input, table) {
    const unit = requireAlive(tester(table, input.unit));
    if (!owesMorale(unit))
      refuse(
        `${does(unit.name, 'has', 'have')} no test due. A unit tests when it breaks, and again after a turn of falling back.`,
      );
    const test = moraleTestOf(unit);
    held(unit, 'morale', test.morale, input.morale);
    held(unit, 'falling back', test.fallingBack, input['falling-back']);
    held(unit, 'landing', test.landed, input.landed);
    return test;
  },
  resolve: (test, dice): MoraleResult => testMorale(test.morale, test.fallingBack, dice),
  label: (result) => capitalised(result),
  report(result, { name, landed }) {
    const consequences = {
      holds: [],
      rallies: [],
      'falls back': [
        landed
          ? 'The crew stay with their aircraft, and do not fire.'
          : 'It heads for its own edge, and does not fire, until it rallies.',
      ],
      routs: [landed ? 'The crew abandon their aircraft for good. It counts as destroyed.' : 'It counts as destroyed.'],
    }[result];
    return {
      headline: does(name, result, PLURAL_RESULTS[result]),
      reasons: consequences,
      tone: consequences.length > 0 ? 'bad' : 'good',
    };
  },
  apply(result, { id = '' }, play) {
    const unit = unitById(play.state, id);
    unit.nerve = result === 'falls back' ? 'falling-back' : 'tested';
    if (result === 'routs') {
      // A rout wrecks nothing: passengers walk out of a landed transport, and are carried off in a flying one.
      const stands = unit.elevation === 'ground' ? 0 : Number.POSITIVE_INFINITY;
      return { reasons: suffer(play, unit, { models: unit.models, stands }) };
    }
    // A test left over from the last turn decides this turn's order.
    if (unit.overdue) settleOrder(play.state, unit);
    unit.overdue = false;
    return undefined;
  },
});

export const initiative = resolver('initiative', {
  hidden: true,
  description: 'Roll for who chooses to move first',
  quick: (): readonly SeatId[] => SIDES,
  resolve([one = '', other = ''], dice): SeatId {
    return dice.roll(6, `1–3 ${one}, 4–6 ${other}`) <= 3 ? one : other;
  },
  label: (winner) => winner,
  report: (winner) => ({ headline: `${winner} wins the initiative` }),
});

export const MOST_OBJECTIVES = 60;

export const objective = move('objective', {
  description: 'The nearest unit takes an objective',
  only: 'own',
  suggest: { name: (table) => table?.view.objectives.map(({ name }) => name) ?? [] },
  gather(input, table) {
    const unit = ownUnit(table, input.unit);
    const why = whyNoClaim(table.view, unit, table.options);
    if (why) refuse(why);
    if (!mayClaimNow(table, unit.seat))
      refuse('Objectives are taken as a turn ends. Claim it then, before the next turn’s orders are sealed.');
    const taken = { name: checkedName(input.name, 'objective'), seat: unit.seat };
    if (replacing(table.view.objectives, taken).length > MOST_OBJECTIVES)
      refuse(`A game can have at most ${MOST_OBJECTIVES} objectives.`);
    return taken;
  },
  apply(taken, play) {
    play.state.objectives = replacing(play.state.objectives, taken);
    play.tell('everyone', { headline: `${taken.seat} takes ${taken.name}`, reasons: standings(play) });
  },
});

export const casualties = resolver('casualties', {
  description: 'Enter losses from your ground game',
  gather({ unit: typed, models }, table) {
    const unit = requireAlive(ownUnit(table, typed));
    if (models > unit.models) refuse(`${does(unit.name, 'has', 'have')} only ${plural(unit.models, 'model')}.`);
    return { id: unit.id, name: unit.name, models, victim: victimOf(table.view, unit), options: table.options };
  },
  resolve: ({ victim, models, options }, dice) => lossOf(victim, models, options, dice),
  label: ({ stands }) => `${plural(stands, 'stand')} aboard lost`,
  report: ({ models }, { name }) => ({ headline: `${does(name, 'loses')} ${plural(models, 'model')}` }),
  apply: (loss, { id }, play) => ({ reasons: [...lossLines(loss), ...suffer(play, unitById(play.state, id), loss)] }),
});
