import {
  agreeing,
  does,
  held,
  needed,
  optionName,
  plural,
  refuse,
  type SeatId,
  slash,
  unitById,
  unitsOfKind,
} from '../../toolkit.ts';
import type { AwiPlay } from '../kit.ts';
import { battleOf, enemyIsClose } from '../map/ground.ts';
import { retire } from '../map/retiring.ts';
import type { Options } from '../options.ts';
import { chargeCost, describeAllowance, settle } from '../records/deeds.ts';
import { isGoOf } from '../records/pending.ts';
import { destroy, leaderOf, ownTroops, requireTurn, troopsOf } from '../records/troops.ts';
import { takeFirstGo } from '../records/turns.ts';
import { type Activating, type Activation, activate, MOST_DP, poolOf } from '../resolvers/pool.ts';
import type { Allowance, Troops } from '../state.ts';
import { resolver } from './inputs.ts';
import { describePool, describeVerdict, verdictLabel } from './pool-words.ts';

/** A `brief` report is one of many in a message, and leaves the dice to speak for themselves. */
type Given = Activating & { name: string; brief?: boolean; disordered?: boolean };
/** Units that roll `together` do not cost one another their actions. */
type Gathered = Given & { id: string; together?: boolean };

function variants(options: Options): Pick<Activating, 'diePerTwo' | 'sixesFrom' | 'retire'> {
  const sixesFrom = options.gentle ? options['gentle-until'] : 0;
  return { diePerTwo: options['die-per-two'], sixesFrom, retire: options.retire };
}

export function activating(unit: Troops, leader: boolean, enemyClose: boolean | undefined, options: Options): Gathered {
  const { id, name, quality, disruption, disordered } = unit;
  return { id, name, quality, disruption, disordered, leader, enemyClose, ...variants(options) };
}

function allowanceOf({ actions, verdict, setback }: Activation, { leader, enemyClose }: Activating): Allowance {
  const leaderMay = setback === 'retires' ? 'recover' : 'any';
  return {
    actions,
    leader: leader && setback !== 'destroyed' ? leaderMay : null,
    freeShot: verdict === 'free-shot',
    enemyClose,
  };
}

function headline(roll: Activation, given: Given): string {
  const { name, leader } = given;
  if (roll.setback === 'destroyed') return `${does(name, 'is', 'are')} destroyed`;
  if (roll.setback === 'retires') return does(name, 'retires');
  if (roll.setback === 'unsure')
    return `${does(name, 'is', 'are')} frozen, and ${agreeing(name, 'retires')} if an enemy is close`;
  if (roll.verdict === 'acts')
    return `${does(name, 'gets')} ${plural(roll.actions + Number(leader), 'action')}${leader ? `, one of them ${agreeing(name, 'its', 'their')} leader’s` : ''}`;
  if (roll.verdict === 'free-shot') return `${does(name, 'gets')} only ${describeAllowance(allowanceOf(roll, given))}`;
  return leader
    ? `${does(name, 'is', 'are')} frozen, but for ${agreeing(name, 'its', 'their')} leader’s action`
    : `${does(name, 'is', 'are')} frozen`;
}

function whyItFell(roll: Activation, given: Given): string {
  const verdict = describeVerdict(roll);
  if (roll.setback === 'destroyed') return `${verdict} at ${MOST_DP} DP`;
  if (roll.setback === 'retires') return `${verdict}: it goes back one move, facing the enemy`;
  if (!roll.setback || roll.setback === 'unsure') return verdict;
  return `${verdict}, but ${given.retire === 'never' ? 'in this game' : 'with no DP and no enemy close'} it holds its ground`;
}

function explain(given: Given): string[] {
  const pool = poolOf(given);
  const gentle = pool.sixesCount ? [] : [`Sixes are ignored until it has ${given.sixesFrom} DP`];
  return [describePool(pool, `${given.disruption} DP`), ...gentle];
}

function limits(roll: Activation, given: Given): string[] {
  const { actions, leader } = allowanceOf(roll, given);
  const mayAct = actions > 0 || leader === 'any';
  const afterRetiring =
    given.disruption > 0 || given.disordered
      ? 'The leader’s action can still rally or reform it'
      : 'The leader’s action is lost, unless it has DP or disorder to remove once it has retired';
  return [
    leader === 'any' && 'The leader’s action cannot be used to shoot',
    leader === 'recover' && afterRetiring,
    mayAct && given.enemyClose && chargeCost(given.quality) > 1 && 'A charge costs it two actions',
    mayAct && given.enemyClose && given.disruption > 1 && 'With an enemy close it can rally only once',
  ].filter((line) => typeof line === 'string');
}

function label(roll: Activation, { leader }: Given): string[] {
  const setbacks = {
    destroyed: 'Destroyed',
    retires: 'Retires',
    unsure: 'Retires if an enemy is close',
    holds: 'Holds its ground, frozen, on more sixes',
  };
  const own = roll.setback ? setbacks[roll.setback] : verdictLabel(roll);
  const helped = leader && roll.setback !== 'destroyed';
  return [helped ? `${own}, plus the leader’s action` : own, roll.actions > 0 ? 'Earns actions' : 'Earns none'];
}

/** Actions cannot be saved: those of the side's last unit go when the next one rolls. */
export function lapse({ state, options }: AwiPlay, seat: SeatId): string[] {
  if (options['roll-ahead']) return [];
  return troopsOf(state, seat).flatMap((unit) => {
    const { allowance } = unit;
    unit.allowance = null;
    return allowance ? [`${does(unit.name, 'gives')} up ${describeAllowance(allowance)}`] : [];
  });
}

export const activateUnit = resolver('activate', {
  description: 'Roll a unit’s pool for its actions',
  quick(input, options): Given {
    const { gentle = options.gentle, 'die-per-two': diePerTwo = options['die-per-two'] } = input;
    return {
      name: 'The unit',
      quality: needed(input.quality, 'quality', 'unit'),
      disruption: input.disruption ?? 0,
      leader: input.leader ?? false,
      enemyClose: input['enemy-close'],
      ...variants({ ...options, gentle, 'die-per-two': diePerTwo }),
    };
  },
  namesUnit: ({ unit, quality }, { view, scenario }) =>
    unit !== undefined || (!scenario && quality === undefined && view.units.length > 0),
  due: ({ unit }, table) => isGoOf(table, unit),
  gather(input, table): Gathered {
    const { view, options } = table;
    const unit = ownTroops(table, input.unit);
    requireTurn(table, unit.seat);
    if (unit.activated)
      refuse(
        `${does(unit.name, 'has', 'have')} already rolled this turn.${table.scenario ? '' : ` ${slash('/game done')} ends the turn.`}`,
      );
    held(unit, 'quality', unit.quality, input.quality);
    held(unit, 'disruption', unit.disruption, input.disruption);
    for (const variant of ['gentle', 'die-per-two'] as const)
      if ((input[variant] ?? options[variant]) !== options[variant])
        refuse(`${variant} is set for the whole game. Leave it out, or change it with ${slash('/game options')}.`);
    const attached = leaderOf(view, unit) !== undefined;
    // A side that lists no leaders keeps track of them on the table.
    const tracked = table.scenario || unitsOfKind(view, 'leader').some(({ seat }) => seat === unit.seat);
    if (tracked && (input.leader ?? attached) !== attached)
      refuse(
        `${does(unit.name, 'has', 'have')} ${attached ? 'a' : 'no'} leader attached. Leave ${optionName('leader')} out, or use ${slash('/awi attach')}.`,
      );
    const typed = input['enemy-close'];
    const close = table.scenario ? held(unit, 'enemy-close', enemyIsClose(battleOf(table), unit), typed) : typed;
    return activating(unit, input.leader ?? attached, close, options);
  },
  resolve: (given: Given, dice) => activate(given, dice),
  apply(roll, given, play) {
    const { state } = play;
    const unit = unitById(state, given.id, 'unit');
    takeFirstGo(state, unit.seat);
    const reasons = given.together ? [] : lapse(play, unit.seat);
    const leader = leaderOf(state, unit);
    if (leader) leader.used = true;
    unit.activated = true;
    unit.allowance = allowanceOf(roll, given);
    unit.retiring = false;
    if (roll.setback === 'retires') retire(play, unit);
    if (roll.setback === 'unsure') Object.assign(unit, { retiring: true, mayHold: true });
    if (roll.setback === 'destroyed') destroy(state, unit);
    settle(unit);
    return { reasons };
  },
  report: (roll, given) => ({
    headline: headline(roll, given),
    reasons: given.brief ? [] : [...explain(given), whyItFell(roll, given), ...limits(roll, given)],
    tone: roll.verdict === 'acts' ? 'good' : 'bad',
  }),
  label,
  explain,
});
