import type { Question, SeatId, Sequence, StepRules } from '../toolkit.ts';
import { perform } from '../toolkit.ts';
import { combat, dogfight, meleeOf } from './actions/combat.ts';
import { initiative, morale, moraleTestOf } from './actions/end-phase.ts';
import type { EpicKit, EpicPlay, EpicTable } from './kit.ts';
import { decisions } from './map/choices.ts';
import { shotsFor } from './map/shots.ts';
import { claimObjectives, finishIfOver, retreat } from './map/umpiring.ts';
import { wholeTable } from './map/viewpoints.ts';
import { ownDecisions } from './own-table/choices.ts';
import { arrive } from './own-table/flight.ts';
import { askCombats, askMorale, askMoves, askSnapFire, askStrafe } from './own-table/questions.ts';
import { canFlee, fleeing, mayBoard, mayShoot, mayUnload } from './own-table/work.ts';
import { isOnTable, reveal, unitsOf } from './records/detachments.ts';
import { announceTurn, clearTurn, named, owesMorale } from './records/end-turn.ts';
import { scoreLine, talliesOf } from './records/scoring.ts';
import { isAirborne, ORDER_NAMES } from './resolvers/terms.ts';
import { newPhase, type Phase, SIDES, type Step } from './state.ts';
import { mustMove, PHASE_NAMES, rivalOf, unmoved } from './turn-order.ts';

export const fromOrders = (): Step[] => [newPhase('orders'), { kind: 'roll-initiative' }];

const fromMovement = (first: SeatId): Step[] => [
  newPhase('movement', first),
  { kind: 'reveal' },
  newPhase('first-fire', first),
  { kind: 'combat' },
  newPhase('advance', first),
  { kind: 'end' },
];

/** A game that was stored with no agenda first takes any tests left over, and rejoins a turn under way at Movement. */
function opening({ state }: EpicPlay): Step[] {
  const begun = state.units.some(
    ({ moved, fired, order }) => moved || fired.length > 0 || (order ?? 'fall-back') !== 'fall-back',
  );
  const overdue: Step[] = state.units.some((unit) => unit.overdue) ? [{ kind: 'morale' }] : [];
  return [...overdue, ...(begun ? fromMovement(SIDES[0]) : fromOrders())];
}

/** Units that are falling back move before any other. On their own table the players say how. */
export function beginMovement(play: EpicPlay, first: SeatId): void {
  play.state.agenda = fromMovement(first);
  for (const unit of play.state.units.filter(({ order }) => order === 'fall-back')) {
    if (play.scenario && isOnTable(unit)) retreat(play, unit);
    if (play.scenario || !canFlee(unit)) unit.moved = true;
  }
  play.tell('everyone', { headline: `${first} moves first` }, 'routine');
}

function rollInitiative(play: EpicPlay): void {
  const winner = perform(play, initiative, play.seats, { routine: play.scenario !== undefined });
  const choice = play.scenario ? (play.standing(winner).initiative ?? 'first') : 'ask';
  if (choice === 'ask') play.state.agenda = [newPhase('initiative', winner)];
  else beginMovement(play, choice === 'first' ? winner : rivalOf(play, winner));
}

function revealTheRest(play: EpicPlay): void {
  const hidden = play.state.units.filter((unit) => unit.ordered && unit.order === null);
  for (const unit of hidden) reveal(play.state, unit);
  if (hidden.length > 0) play.reveal();
  const reasons = hidden
    .filter(isOnTable)
    .flatMap(({ name, order }) => (order ? [`${name}: ${ORDER_NAMES[order]}`] : []));
  const report = { headline: 'The remaining orders are revealed', reasons };
  if (reasons.length > 0) play.tell('everyone', report, play.scenario && 'routine');
}

/** Only a Thruster's hidden order to take off, or its late arrival, lets its side finish without it. */
function closeMovement(play: EpicPlay): void {
  revealTheRest(play);
  const reasons = named(
    play.scenario ? [] : play.seats.flatMap((seat) => mustMove(play.state, seat)),
    'No move was entered for',
  );
  if (reasons.length > 0) play.tell('everyone', { headline: 'A Thruster has not flown', reasons });
}

function fightCombats(play: EpicPlay): void {
  const { state, options } = play;
  for (const unit of state.units) {
    const foe = state.units.find(({ id }) => id === unit.foe);
    if (!foe || unit.fought || !isOnTable(unit) || !isOnTable(foe)) continue;
    const melee = meleeOf(state, unit, foe, options);
    if (melee.dogfight) perform(play, dogfight, melee);
    else perform(play, combat, melee);
  }
}

function testMorale(play: EpicPlay): void {
  const routine = (result: string): boolean => play.scenario !== undefined && result === 'holds';
  for (const unit of play.state.units) if (owesMorale(unit)) perform(play, morale, moraleTestOf(unit), { routine });
}

function endPhase(play: EpicPlay): void {
  const { state, scenario } = play;
  if (scenario) claimObjectives(play);
  testMorale(play);
  if (scenario && finishIfOver(play)) return;
  clearTurn(state);
  play.nextTurn();
  const reasons = [scoreLine(talliesOf(state, play.seats, play.options))];
  if (scenario) play.tell('everyone', { headline: `Turn ${play.turn} of ${scenario.turns}`, reasons });
  else announceTurn(play);
  state.agenda = fromOrders();
}

/** The sides take goes in turn, for as long as either has something to do. */
function inGoes(hasWork: (play: EpicPlay, seat: SeatId) => boolean): (play: EpicPlay, phase: Phase) => void {
  return (play, phase) => {
    const sides = [phase.seat, rivalOf(play, phase.seat)];
    const next = sides.find((seat) => !phase.done.includes(seat) && hasWork(play, seat));
    if (next === undefined) play.state.agenda.shift();
    else phase.seat = next;
  };
}

function markDone(_play: EpicPlay, { done }: Phase, questions: readonly Question[]): void {
  done.push(...questions.map(({ seat }) => seat));
}

/** What the bot rolls unasked on its table, the players are asked for on theirs, since they may have dice to enter. */
const onOwnTable =
  (ask: (table: EpicTable) => Question[]) =>
  (table: EpicTable): Question[] =>
    table.scenario ? [] : ask(table);

function askOrders({ seats, playing, turn, view, scenario }: EpicTable, { done }: Phase): Question[] {
  const fielded = playing.filter((seat) => unitsOf(view, seat).length > 0);
  // Even an empty table waits for somebody.
  const asked = scenario ? seats : ([fielded, playing].find(({ length }) => length > 0) ?? seats);
  return asked
    .filter((seat) => !done.includes(seat))
    .map((seat) => ({
      seat,
      kind: 'orders',
      question: `give secret orders for turn ${turn}`,
      lasting: true,
      open: true,
      ...(!scenario && { deliberate: true }),
    }));
}

const movement: StepRules<EpicKit, Phase> = {
  prepare: inGoes(
    ({ state, scenario }, seat) =>
      unmoved(state, seat).length > 0 ||
      (!scenario && mayUnload(state, seat).length + mayBoard(state, seat).length > 0),
  ),
  asks: (table, { seat }) =>
    table.scenario
      ? [{ seat, kind: 'move', question: `move a unit (${unmoved(table.view, seat).length} left)` }]
      : askMoves(table, seat),
  // A move that is waved through has been made on the table, so nothing goes on waiting for it.
  pass(play, phase, questions) {
    const retreats = fleeing(play.state);
    for (const { seat } of questions) {
      const owed = retreats.length > 0 ? retreats : mustMove(play.state, seat).filter(isAirborne);
      for (const unit of owed) if (unit.seat === seat) unit.moved = true;
    }
    if (retreats.length === 0) markDone(play, phase, questions);
  },
};

const shooting: StepRules<EpicKit, Phase> = {
  prepare: inGoes((play, seat) => (play.scenario ? shotsFor : mayShoot)(wholeTable(play), seat).length > 0),
  asks: (_table, { kind, seat }) => [{ seat, kind: 'fire', question: `shoot, in ${PHASE_NAMES[kind]}`, open: true }],
  pass: markDone,
};

const decide: Sequence<EpicKit>['decisions'][string] = (table, question) =>
  ((!table.scenario && ownDecisions[question.kind]) || decisions[question.kind])?.(table, question) ?? [];

export const sequence: Sequence<EpicKit> = {
  opening,
  steps: {
    orders: { asks: askOrders, pass: markDone },
    'roll-initiative': { run: rollInitiative },
    initiative: {
      asks: (_table, { seat }) => [{ seat, kind: 'initiative', question: 'choose who moves first', open: true }],
      pass: (play, { seat }) => beginMovement(play, seat),
    },
    movement,
    snap: { asks: askSnapFire },
    strafe: { asks: askStrafe },
    arrive: { run: arrive },
    reveal: { run: closeMovement },
    'first-fire': shooting,
    combat: { prepare: revealTheRest, asks: onOwnTable(askCombats), run: fightCombats },
    advance: shooting,
    morale: { asks: askMorale, run: testMorale },
    end: { asks: onOwnTable(askMorale), run: endPhase },
  },
  interruptions: ({ view }) =>
    view.units
      .filter(({ doomed }) => doomed)
      .map(({ id, name, seat }) => ({
        seat,
        kind: 'chaos-card',
        question: `decide the fate of ${name}`,
        unit: id,
        open: true,
      })),
  decisions: Object.fromEntries(Object.keys({ ...decisions, ...ownDecisions }).map((kind) => [kind, decide])),
};
