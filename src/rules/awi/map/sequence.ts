import type { Question, SeatId, Sequence } from '../../toolkit.ts';
import { agreeing, does, inRange, opponentOf, perform, scenarioOf, scoreSection, unitById } from '../../toolkit.ts';
import { engaging, melee } from '../actions/melee.ts';
import { spendingChoices, spendingPrompts } from '../actions/spend.ts';
import type { AwiKit, AwiPlay, AwiTable } from '../kit.ts';
import { legalDeeds } from '../records/deeds.ts';
import { clearTurn } from '../records/end-turn.ts';
import { livingTroops, stillToRoll, troopsOf } from '../records/troops.ts';
import { sideTurn } from '../state.ts';
import { deedChoices, pickingChoices } from './choices.ts';
import { at, type Battle, battleOf, CONTACT, enemyIsClose, targetsOf } from './ground.ts';
import { anyRolled } from './leaders.ts';
import { rollFor } from './obeying.ts';
import { judge, tallies } from './score.ts';

function fightMelees(play: AwiPlay, seat: SeatId): void {
  for (const unit of troopsOf(play.state, seat)) {
    const { contact } = unit;
    if (!contact) continue;
    unit.contact = undefined;
    const target = livingTroops(play.state).find(({ id }) => id === contact.target);
    if (target && inRange(at(unit), at(target), CONTACT + 0.1))
      perform(play, melee, engaging(unit, target, contact.flank, play.options));
    else
      play.tell(
        'everyone',
        { headline: `${does(unit.name, 'finds')} ${agreeing(unit.name, 'its', 'their')} enemy gone` },
        'routine',
      );
  }
}

/** Keeps what each unit may still do in step with the table. */
function review(battle: Battle, seat: SeatId): void {
  for (const unit of livingTroops(battle.state)) {
    if (!unit.allowance) continue;
    unit.allowance.enemyClose = enemyIsClose(battle, unit);
    const possible = legalDeeds(unit).some((deed) => deed !== 'shoot' || targetsOf(battle, unit).length > 0);
    if (!possible || unit.seat !== seat) unit.allowance = null;
  }
}

/** What the fighting has done to a side, for a reader who skipped the blow-by-blow. */
function condition({ state }: AwiPlay, seat: SeatId): string[] {
  const harmed = troopsOf(state, seat)
    .filter(({ disruption, disordered }) => disruption > 0 || disordered)
    .map(({ name, disruption, disordered }) =>
      [name, disruption > 0 && `${disruption} DP`, disordered && 'disordered'].filter(Boolean).join(' '),
    );
  return harmed.length > 0 ? [`${seat}: ${harmed.join(', ')}`] : [];
}

function nextActivation(table: AwiTable, seat: SeatId): Question[] {
  const spending = spendingPrompts({ ...table, seats: [seat] });
  const left = stillToRoll(table.view, { seat }).length;
  if (spending.length > 0 || left === 0) return spending;
  const question = `pick a unit to roll for (${left} left in turn ${table.turn})`;
  return [{ seat, kind: 'activate', question, open: true }];
}

function closeTurn(play: AwiPlay, seat: SeatId): void {
  const { state } = play;
  const scenario = scenarioOf(play);
  clearTurn(state, [seat]);
  const second = seat !== scenario.sides[0]?.name;
  if (judge(play, second && play.turn >= scenario.turns)) return;
  if (second) play.nextTurn();
  const next = opponentOf(scenario, seat);
  state.agenda = sideTurn(next);
  for (const unit of troopsOf(state, next)) Object.assign(unit, { track: [], activated: false });
  const reasons = [...scoreSection(tallies(play)).lines, ...play.seats.flatMap((side) => condition(play, side))];
  play.tell('everyone', { headline: `Turn ${play.turn} of ${scenario.turns}: ${next}`, reasons });
}

export const sequence: Sequence<AwiKit> = {
  steps: {
    activate: {
      prepare(play, { seat }) {
        const { state, options } = play;
        if (options['roll-ahead'] && anyRolled(state, seat))
          for (const unit of troopsOf(state, seat)) if (!unit.activated) rollFor(play, unit);
        review(battleOf(play), seat);
      },
      asks: (table, { seat }) => nextActivation(table, seat),
    },
    melee: { run: (play, { seat }) => fightMelees(play, seat) },
    close: { run: (play, { seat }) => closeTurn(play, seat) },
  },
  interruptions: (table) => (table.scenario ? [] : spendingPrompts(table)),
  decisions: {
    activate: (table, { seat }) => pickingChoices(battleOf(table), seat),
    spend(table, { unit: id = '' }) {
      const unit = unitById(table.view, id, 'unit');
      return table.scenario ? deedChoices(battleOf(table), unit) : spendingChoices(unit);
    },
  },
};
