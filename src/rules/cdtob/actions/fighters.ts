import {
  actor,
  capitalised,
  claimKills,
  does,
  findUnit,
  held,
  refuse,
  unitById,
  wantActor,
  within,
} from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isDueFor, isOpposed, requireMoment } from '../own-table/timing.ts';
import { overTable, ownAloft, requireFlying, sortieOf, usualMission } from '../records/sorties.ts';
import { type Duellist, fighterCombat, PATROL_RADIUS } from '../resolvers/fighters.ts';
import type { Quality } from '../resolvers/hit-results.ts';
import type { Aircraft } from '../state.ts';
import { asksOdds } from './chain.ts';
import { resolver } from './inputs.ts';

type Fighter = Duellist & { id?: string };

interface Duel {
  first: Fighter;
  second: Fighter;
  rules: Options;
}

function requireOverlap(range = 0): void {
  if (within(range, 2 * PATROL_RADIUS)) return;
  refuse(`At ${range}″ apart their patrol circles do not overlap. Fighters engage within ${2 * PATROL_RADIUS}″.`);
}

function onPatrol(aircraft: Aircraft, pilot: Quality | undefined): Fighter {
  requireFlying(aircraft);
  if ((aircraft.sortie?.mission ?? usualMission(aircraft.profile)) !== 'patrol') {
    refuse(`${aircraft.name} is not a fighter on patrol, and only those fight each other.`);
  }
  return { id: aircraft.id, name: aircraft.name, pilot: held(aircraft, 'pilot', aircraft.pilot, pilot) };
}

const isPatrol = ({ sortie }: Aircraft): boolean => sortie?.mission === 'patrol' && !sortie.end;

/** The patrols that one of the caller's might still fight. */
function foesAloft(table: CdtobTable): Aircraft[] {
  const [own] = ownAloft(table, isPatrol);
  return own ? overTable(table.view).filter((other) => other.seat !== own.seat && isPatrol(other)) : [];
}

function requirePair(table: CdtobTable, ...pair: Aircraft[]): void {
  for (const aircraft of pair) {
    requireFlying(aircraft);
    requireMoment(table, aircraft, 'fight');
    if (aircraft.sortie?.foe === null && isOpposed(table, aircraft.seat))
      refuse(`No enemy patrol overlaps ${aircraft.name}.`);
    const foe = table.view.units.find(({ id }) => id === aircraft.sortie?.foe);
    if (foe && !pair.some(({ id }) => id === foe.id)) refuse(`${aircraft.name} is paired with ${foe.name}.`);
  }
}

function outcomeText({ firstLost, secondLost }: ReturnType<typeof fighterCombat>, { first, second }: Duel): string {
  if (firstLost && secondLost) return `${first.name} and ${second.name} shoot each other down`;
  if (firstLost || secondLost)
    return `${does((firstLost ? first : second).name, 'is', 'are')} shot down by ${(firstLost ? second : first).name}`;
  return `${first.name} and ${second.name} fight, and both survive`;
}

function explain({ first, second, rules }: Duel): string[] {
  const rows = [...new Set([first.pilot, second.pilot])].map(
    (pilot) => `${rules[`${pilot}-eliminated`]}+ downs a pilot rated ${pilot}`,
  );
  return [`Each rolls two dice and keeps the lower: ${rows.join(', and ')}`];
}

export const fightersAction = resolver('fighters', {
  description: 'Combat between overlapping patrols',
  only: 'own',
  namesUnit: ({ fighter, enemy }, table) => (fighter ?? enemy) !== undefined || foesAloft(table).length > 0,
  due: ({ enemy }, table) => isDueFor(table, enemy ?? foesAloft(table)[0]?.id, 'fight'),
  quick(input, rules): Duel {
    requireOverlap(input.range);
    const first = { name: 'your fighter', pilot: input.pilot ?? 'regular' };
    return { first, second: { name: 'the enemy', pilot: input['enemy-pilot'] ?? 'regular' }, rules };
  },
  gather(input, table): Duel {
    const enemy = findUnit(
      table,
      input.enemy ?? wantActor('enemy', foesAloft(table), 'No enemy patrol is there to fight. Name one with enemy:.'),
      'aircraft',
    );
    const fighter = actor(table, input.fighter, 'fighter', 'aircraft');
    if (enemy.seat === fighter.seat) refuse(`${fighter.name} and ${enemy.name} are on the same side.`);
    requireOverlap(input.range);
    if (!asksOdds(input)) requirePair(table, fighter, enemy);
    return {
      first: onPatrol(fighter, input.pilot),
      second: onPatrol(enemy, input['enemy-pilot']),
      rules: table.options,
    };
  },
  resolve: ({ first, second, rules }, dice) => fighterCombat(first, second, rules, dice),
  explain,
  label: (outcome, duel) => [
    capitalised(outcomeText(outcome, duel)),
    ...(outcome.firstLost ? [capitalised(`${does(duel.first.name, 'is', 'are')} lost`)] : []),
    ...(outcome.secondLost ? [capitalised(`${does(duel.second.name, 'is', 'are')} lost`)] : []),
  ],
  report(outcome, duel) {
    const headline = outcomeText(outcome, duel);
    return { headline: duel.first.id ? headline : capitalised(headline), reasons: explain(duel) };
  },
  apply({ firstLost, secondLost }, { first, second }, play) {
    const { state } = play;
    const settle = ({ id }: Fighter, lost: boolean, won: boolean): void => {
      if (!id) return;
      sortieOf(state, id, 'patrol').end = 'acted';
      const aircraft = unitById(state, id, 'aircraft');
      aircraft.lost = lost;
      if (first.id && second.id) aircraft.kills += Number(won);
      else if (won) claimKills(aircraft, aircraft.kills + 1);
    };
    settle(first, firstLost, secondLost);
    settle(second, secondLost, firstLost);
    return undefined;
  },
});
