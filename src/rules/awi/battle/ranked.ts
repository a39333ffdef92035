import type { SeatId } from '../../../engine/facts.ts';
import { perform } from '../../../engine/perform.ts';
import { unitById } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { listed, quoted } from '../../../report/text.ts';
import { activateUnit, activating } from '../actions/activate.ts';
import { join } from '../actions/muster.ts';
import { type Deed, giveUp, whyNot } from '../deeds.ts';
import { type AwiPlay, RANKS, type Rank, type Ranked, type Troops } from '../state.ts';
import { leaderOf } from '../troops.ts';
import { type Advice, advanceOn, adviceFor, best, charges, shots } from './advice.ts';
import { enemiesOf, enemyIsClose, type Ground, groundOf, nearestEnemy } from './ground.ts';
import { freeLeaders, needOf, unitsToJoin } from './leaders.ts';
import { execute, type Manoeuvre, type Step, stepAway, stepToward, worthTaking } from './manoeuvres.ts';

const MOST_RANKS = 12;
const SYNONYMS = new Map<string, Rank>([
  ...RANKS.map((rank): [string, Rank] => [rank, rank]),
  ['move', 'advance'],
  ['march', 'advance'],
  ['shoot', 'fire'],
  ['retire', 'withdraw'],
  ['retreat', 'withdraw'],
  ['halt', 'hold'],
]);

export function readRanks(typed: string): Rank[] {
  const words = (typed.toLowerCase().match(/[^\s,;.>]+/g) ?? []).filter((word) => word !== 'then' && word !== 'and');
  const known = `List any of ${listed(RANKS)}, such as “reform, advance, fire”.`;
  if (words.length === 0 || words.length > MOST_RANKS) refuse(`Give from 1 to ${MOST_RANKS} orders. ${known}`);
  return words.map(
    (word) => SYNONYMS.get(word) ?? refuse(`${quoted(word)} is not an order. ${known} Names go in to: and target:.`),
  );
}

/** What one word of the orders comes to just now; nothing if it cannot be done. */
function interpret(ground: Ground, unit: Troops, rank: Rank, orders: Ranked): Manoeuvre | undefined {
  const can = (deed: Deed): boolean => !whyNot(unit, deed);
  const named = enemiesOf(ground, unit).find(({ id }) => id === orders.target);
  const enemy = named ?? nearestEnemy(ground, unit);
  const against = (advice: Advice[]): Manoeuvre | undefined =>
    best(advice).find(({ manoeuvre }) => !named || ('target' in manoeuvre && manoeuvre.target === named))?.manoeuvre;
  const useful = (step: Step | undefined): Step | undefined => (step && worthTaking(unit, step) ? step : undefined);

  switch (rank) {
    case 'reform':
    case 'rally':
      return can(rank) ? { deed: rank } : undefined;
    case 'fire':
      return can('shoot') ? against(shots(ground, unit)) : undefined;
    case 'charge':
      return can('charge') ? against(charges(ground, unit)) : undefined;
    case 'advance':
      if (!can('move')) return undefined;
      return useful(orders.to ? stepToward(ground, unit, orders.to) : enemy && advanceOn(ground, unit, enemy));
    case 'withdraw':
      return can('move') ? useful(enemy && stepAway(ground, unit, enemy)) : undefined;
    default:
      return adviceFor(ground, unit).find(({ worth }) => worth > 0)?.manoeuvre;
  }
}

export function rollFor(play: AwiPlay, unit: Troops): void {
  const leader = leaderOf(play.state, unit) !== undefined;
  const given = activating(unit, leader, enemyIsClose(groundOf(play), unit), play.options);
  const { setback } = perform(play, activateUnit, { ...given, brief: true }, { routine: true });
  if (setback === 'destroyed') play.tell('everyone', { headline: `${unit.name} routs, and is lost`, tone: 'bad' });
}

/** Goes down the list, skipping what cannot be done, and down it again while that achieves anything. */
export function obey(play: AwiPlay, unit: Troops, orders: Ranked): void {
  const ground = groundOf(play);
  if (!unit.activated) rollFor(play, unit);
  const halt = orders.ranks.indexOf('hold');
  const ranks = halt < 0 ? orders.ranks : orders.ranks.slice(0, halt);
  let before: number;
  do {
    before = unit.step;
    for (const rank of ranks) {
      const manoeuvre = interpret(ground, unit, rank, orders);
      if (manoeuvre) execute(play, unit, manoeuvre, 'routine');
    }
  } while (halt < 0 && unit.step > before);
  if (unit.allowance) play.tell('everyone', { headline: giveUp(unit) }, 'routine');
}

/** Sends each leader who may still ride to a unit that needs him clearly more than his own. */
export function postLeaders(play: AwiPlay, seat: SeatId): void {
  const ground = groundOf(play);
  for (const leader of freeLeaders(ground, seat)) {
    const [neediest] = unitsToJoin(ground, leader);
    const present = leader.with ? needOf(ground, unitById(play.state, leader.with, 'unit')) : -Infinity;
    if (neediest && needOf(ground, neediest) > present + 0.5) join(play, leader, neediest, 'routine');
  }
}
