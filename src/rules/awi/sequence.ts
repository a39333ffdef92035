import type { Question, SeatId, Sequence } from '../toolkit.ts';
import { inRange, ONLOOKER, perform, plural, scoreSection, unitById } from '../toolkit.ts';
import { chargeTargets, goChoices, retirementChoices, volleyChoices } from './actions/choices.ts';
import { engaging, letCharge, melee } from './actions/melee.ts';
import type { AwiKit, AwiPlay, AwiTable } from './kit.ts';
import { deedChoices, pickingChoices } from './map/choices.ts';
import { at, type Battle, battleOf, CONTACT, enemyIsClose, targetsOf } from './map/ground.ts';
import { anyRolled } from './map/leaders.ts';
import { rollFor } from './map/obeying.ts';
import { breakContact, endRetirement, findGone } from './map/retiring.ts';
import { judge, tallies } from './map/score.ts';
import { describeAllowance, giveUp, legalDeeds } from './records/deeds.ts';
import { owed, pending, sidesOf } from './records/pending.ts';
import { forcesOf, livingTroops, troopsOf, unrolled } from './records/troops.ts';
import { clearTurn, takeFirstGo, tellBroken } from './records/turns.ts';
import { type Step, sideTurn, type Troops } from './state.ts';

/** In the order of the roster. It stops for the players to say how a loser's retirement went. */
function fightMelees(play: AwiPlay, seat: SeatId): void {
  for (const unit of troopsOf(play.state, seat)) {
    const { contact } = unit;
    if (!contact) continue;
    if (pending(play.seenBy(ONLOOKER)).length > 0) return;
    const target = livingTroops(play.state).find(({ id }) => id === contact.target);
    if (target && (!play.scenario || inRange(at(unit), at(target), CONTACT + 0.1)))
      perform(play, melee, engaging(unit, target, contact.flank, play.options));
    else findGone(play, unit);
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

/** The bot's table moves on once all is spent. The players say when they have moved their models. */
function nextActivation(table: AwiTable, seat: SeatId): Question[] {
  const { view, scenario, turn } = table;
  if (!sidesOf(table).includes(seat)) return [];
  const [unit, ...others] = troopsOf(view, seat).filter(({ allowance }) => allowance);
  const left = unrolled(view, seat).length;
  const meleeFollows = !scenario && troopsOf(view, seat).some(({ contact }) => contact);
  // A roll can cost a unit ground or its life, so a side cannot leave one out.
  const asked = { seat, open: true, ...(left > 0 && owed(table)), ...(meleeFollows && { deliberate: true }) };
  // Actions can be let go, so it is the rolls that keep a side from ending its turn.
  const rolls = !scenario && left > 0 ? `, and roll for ${plural(left, 'more unit')}` : '';
  if (unit?.allowance && (scenario || others.length === 0)) {
    const question = `spend ${describeAllowance(unit.allowance)} with ${unit.name}${rolls}`;
    return [{ ...asked, kind: 'spend', question, unit: unit.id }];
  }
  if (unit)
    return [{ ...asked, kind: 'spend', question: `spend the actions of ${plural(others.length + 1, 'unit')}${rolls}` }];
  if (left > 0)
    return [{ ...asked, kind: 'activate', question: `pick a unit to roll for (${left} left in turn ${turn})` }];
  return scenario ? [] : [{ ...asked, kind: 'activate', question: `finish turn ${turn}` }];
}

const firstRolls = (table: AwiTable): Question[] =>
  sidesOf(table).map((seat) => ({
    seat,
    kind: 'activate',
    question: forcesOf(table.view, seat).length > 0 ? 'roll; whoever does so first goes first' : 'add its units',
    open: true,
    ...(forcesOf(table.view, seat).length > 0 && owed(table)),
  }));

function unaimedCharge(table: AwiTable, seat: SeatId): Question[] {
  const unit = troopsOf(table.view, seat).find(({ charged, contact }) => charged && !contact);
  if (!unit || table.scenario || !sidesOf(table).includes(seat)) return [];
  const question = `say whom ${unit.name} charged`;
  return [{ seat, kind: 'charge', question, unit: unit.id, open: true, ...owed(table) }];
}

function pendingOr(table: AwiTable, otherwise: Question[]): Question[] {
  const urgent = pending(table);
  return urgent.length > 0 ? urgent : otherwise;
}

/** Passing over a question about one unit settles that alone, and the side's go runs on. */
function pass(play: AwiPlay, _step: Step, [question]: readonly Question[]): void {
  if (question?.unit === undefined || question.kind === 'spend') return void play.state.agenda.shift();
  const unit = unitById(play.state, question.unit, 'unit');
  if (question.kind === 'volley') letCharge(play, unit);
  else if (question.kind === 'charge') unit.charged = false;
  else {
    breakContact(play, unit);
    endRetirement(unit);
  }
}

/** The side that follows, and whether it begins a new turn. */
function following(play: AwiPlay, seat: SeatId): { next: SeatId; newTurn: boolean } {
  const seats = play.scenario?.sides.map(({ name }) => name) ?? play.seats;
  const start = Math.max(0, seats.indexOf(play.state.first ?? ''));
  const order = [...seats.slice(start), ...seats.slice(0, start)];
  const sides = sidesOf(play.seenBy(ONLOOKER));
  const later = order.slice(order.indexOf(seat) + 1).find((side) => sides.includes(side));
  return { next: later ?? order.find((side) => sides.includes(side)) ?? seat, newTurn: later === undefined };
}

function closeTurn(play: AwiPlay, seat: SeatId): void {
  const { state, scenario } = play;
  const { next, newTurn } = following(play, seat);
  clearTurn(state, [seat]);
  if (!scenario) tellBroken(play);
  else if (judge(play, newTurn && play.turn >= scenario.turns)) return;
  if (newTurn) play.nextTurn();
  state.agenda = sideTurn(next);
  if (scenario) for (const unit of troopsOf(state, next)) Object.assign(unit, { track: [], activated: false });
  const score = scenario ? scoreSection(tallies(play)).lines : [];
  play.tell('everyone', {
    headline: `Turn ${play.turn}${scenario ? ` of ${scenario.turns}` : ''}: ${next}`,
    reasons: [...score, ...play.seats.flatMap((side) => condition(play, side))],
  });
}

const concerned = ({ view }: AwiTable, { unit = '' }: Question): Troops => unitById(view, unit, 'unit');

export const sequence: Sequence<AwiKit> = {
  // A stored game may be part of the way through a side's go.
  opening({ state, seats }) {
    const rolling = seats.find((seat) => forcesOf(state, seat).some(({ activated }) => activated));
    return rolling === undefined ? [{ kind: 'begin' }] : sideTurn(rolling);
  },
  steps: {
    begin: {
      asks: (table) => pendingOr(table, firstRolls(table)),
      pass(play, step, questions) {
        const [question] = questions;
        if (question?.kind === 'activate') takeFirstGo(play.state, question.seat);
        else pass(play, step, questions);
      },
    },
    activate: {
      prepare(play, { seat }) {
        const { state, options, scenario } = play;
        if (!scenario) return;
        if (options['roll-ahead'] && anyRolled(state, seat))
          for (const unit of troopsOf(state, seat)) if (!unit.activated) rollFor(play, unit);
        review(battleOf(play), seat);
      },
      asks: (table, { seat }) => pendingOr(table, nextActivation(table, seat)),
      pass,
    },
    melee: {
      prepare(play, { seat }) {
        for (const unit of troopsOf(play.state, seat)) giveUp(unit);
        fightMelees(play, seat);
      },
      asks: (table, { seat }) => pendingOr(table, unaimedCharge(table, seat)),
      pass,
    },
    close: { run: (play, { seat }) => closeTurn(play, seat) },
  },
  decisions: {
    activate: (table, { seat }) => (table.scenario ? pickingChoices(battleOf(table), seat) : goChoices(table, seat)),
    spend: (table, question) =>
      table.scenario ? deedChoices(battleOf(table), concerned(table, question)) : goChoices(table, question.seat),
    retire: (table, question) => retirementChoices(table, concerned(table, question)),
    volley: (table, question) => volleyChoices(table, concerned(table, question)),
    charge: (table, question) => chargeTargets(table, concerned(table, question)),
  },
};
