import { listed, ONLOOKER, perform, pick, type Question, type Sequence, type StepRules, unitById } from '../toolkit.ts';
import { chit, tellCrews } from './actions/crews.ts';
import { takeDodge } from './actions/dodge.ts';
import { aspectBetween } from './actions/dodging.ts';
import { meetReportedFlak } from './actions/flak.ts';
import { legOf, logMove } from './actions/moving.ts';
import { lookPrompt } from './actions/umpire.ts';
import { beginGo, chitsBegun, drawAtOnce, goOf, newRound, undrawn } from './go.ts';
import type { BomberKit, BomberPlay, BomberTable } from './kit.ts';
import { briefing } from './map/briefing.ts';
import { decisions } from './map/choices.ts';
import { bombRun, fireGuns, flyPath, lookOut, meetFlak, pilotsRoll } from './map/moves.ts';
import { standDown } from './map/standing-orders.ts';
import { isDue, isOnCall, mayDeploy } from './map/waiting.ts';
import { ownDecisions } from './own/choices.ts';
import {
  type Asker,
  askForBombRun,
  askForChit,
  askForFlak,
  askForMove,
  askToFire,
  askToLook,
  askToRelease,
} from './own/questions.ts';
import { type Aircraft, canBomb, isFlying, isStalled, rivalsOf, type Seen } from './records/aircraft.ts';
import { dealOwed } from './records/cards.ts';
import { endRound } from './records/end-turn.ts';
import { scoreLines, scoresOf } from './records/scoring.ts';
import type { Step } from './state.ts';

function brief(play: BomberPlay): void {
  play.tell('everyone', briefing(play.seenBy(ONLOOKER)));
  for (const seat of play.seats) {
    const fleet = play.state.units.filter((unit) => unit.seat === seat);
    tellCrews(play, seat, fleet);
  }
}

function drawChit(play: BomberPlay): void {
  const { units, agenda } = play.state;
  const cup = undrawn(units);
  if (cup.length === 0) {
    agenda.unshift({ kind: 'gremlin' }, { kind: 'next-round' });
    return;
  }
  if (!play.scenario) {
    perform(play, chit, { chits: cup }, { routine: true });
    return;
  }
  const drawn = pick((sides) => play.secretDice.roll(sides, 'Chit'), cup);
  play.secretDice.takeLine();
  beginGo(play, drawn);
}

function finish(play: BomberPlay, why: string): void {
  const { units } = play.state;
  const scores = scoresOf(units, play.seats);
  const fuelOf = (seat: string): number =>
    units.find((unit) => unit.seat === seat && unit.kind === 'lancaster' && unit.track.status !== 'lost')?.log.fuel ??
    0;
  const leaders = scores.filter(({ points }) => points === scores[0]?.points).map(({ seat }) => seat);
  const winners = leaders.filter((seat) => fuelOf(seat) === Math.max(...leaders.map(fuelOf)));
  play.state.agenda = [];
  play.tell('everyone', {
    headline: `${listed(winners)} ${winners.length > 1 ? 'share the honours' : 'wins the raid'}`,
    reasons: [
      why,
      ...(winners.length < leaders.length
        ? [`The tie is broken on fuel left: ${leaders.map((seat) => `${seat} ${fuelOf(seat)}`).join(', ')}.`]
        : []),
    ],
    sections: [{ title: 'Score', lines: scoreLines(units, play.seats) }],
    tone: 'good',
  });
  play.finish({ winners, scores });
}

function nextRound(play: BomberPlay): void {
  play.nextTurn();
  const last = play.scenario ? ` of ${play.scenario.rounds}` : '';
  play.tell('everyone', { headline: `Round ${play.turn}${last}` }, 'routine');
  play.state.agenda.push(...newRound());
}

/** Flying and dodging depend on the pilot's log, which is secret. */
const OPEN_DECISIONS = ['deploy', 'bomb'];

const ask = ({ id, seat }: Seen, kind: string, question: string): Question[] => [
  { seat, unit: id, kind, question, open: OPEN_DECISIONS.includes(kind) },
];

const askToFly = (aircraft: Seen): Question[] =>
  aircraft.track.go.ordered ? [] : ask(aircraft, 'fly', `fly ${aircraft.name}`);

function muster(table: BomberTable): Question[] {
  const wanted = (aircraft: Seen): Question[] => {
    if (mayDeploy(table, aircraft)) return ask(aircraft, 'deploy', `deploy ${aircraft.name}, or keep it down`);
    return table.scenario && isDue(table, aircraft) ? askToFly(aircraft) : [];
  };
  const questions = table.view.units.flatMap(wanted);
  // Several JU88s' buttons in one message could not be told apart.
  const alone = questions.filter(({ open }) => open).length === 1;
  return questions.map((question) => ({ ...question, open: question.open && alone, lasting: true }));
}

type AircraftStep = StepRules<BomberKit, { unit: string }>;

const flying = <Of extends Seen>(units: readonly Of[], id: string): Of[] =>
  units.filter((unit) => unit.id === id && isFlying(unit));

type Work = (play: BomberPlay, aircraft: Aircraft) => void;

/** A player who lets a step go by is asked for the next chit, so that catching up never draws one unbidden. */
function decline(play: BomberPlay): void {
  play.state.agenda.shift();
  drawAtOnce(play, false);
}

/**
 * A step of an aircraft's go, skipped once it is no longer flying. The bot's table `measures`. The players' own `asks`,
 * and `then` acts on the answer.
 */
function inGo(measures: Work | undefined, asks?: Asker, then?: Work): AircraftStep {
  const run: AircraftStep['run'] = (play, { unit }) => {
    for (const aircraft of flying(play.state.units, unit)) (play.scenario ? measures : then)?.(play, aircraft);
  };
  return {
    asks: (table, { unit }) =>
      table.scenario ? [] : flying(table.view.units, unit).flatMap((aircraft) => asks?.(table, aircraft) || []),
    pass(play, step) {
      decline(play);
      run(play, step);
    },
    run,
  };
}

/** A move that is waved through was still flown, and burns its fuel. */
function logUnsaidMove(play: BomberPlay, aircraft: Aircraft): void {
  const { track } = aircraft;
  if (track.go.moved) return;
  if (isStalled(aircraft) && !track.go.changed) pilotsRoll(play, aircraft);
  const leg = { ...legOf(aircraft, track.speed, play.state.weather), veered: true };
  if (isFlying(aircraft)) perform(play, logMove, leg, { routine: true });
}

function sighting({ state, scenario }: BomberPlay, fighter: Aircraft): void {
  const mayBeBeside = (rival: Seen): boolean =>
    scenario ? aspectBetween(rival, fighter) !== undefined : fighter.track.go.contact !== false;
  const beside = fighter.kind === 'ju88' ? rivalsOf(fighter, state.units).filter(mayBeBeside) : [];
  state.agenda.unshift(...beside.map(({ id }) => ({ kind: 'spot' as const, unit: id, fighter: fighter.id })));
}

function releaseIfAimed({ state }: BomberPlay, { id, track }: Aircraft): void {
  if (track.go.aimed || track.bombs === 'falling') state.agenda.unshift({ kind: 'release', unit: id });
}

/** A game that was kept with no agenda goes on from the chits that it had drawn. */
function opening({ state: { units } }: BomberPlay): Step[] {
  const drawn = units.filter(({ track: { go } }) => go.drawn && !go.moved);
  return chitsBegun(units) ? [...drawn.flatMap((aircraft) => goOf(aircraft)), { kind: 'chit' }] : newRound();
}

const byTable =
  (kind: string): Sequence<BomberKit>['decisions'][string] =>
  (table, question) =>
    ((!table.scenario && ownDecisions[kind]) || decisions[kind])?.(table, question) ?? [];

export const sequence: Sequence<BomberKit> = {
  opening,
  steps: {
    briefing: { run: brief },
    muster: {
      asks: muster,
      pass(play, _step, questions) {
        for (const { unit = '' } of questions) standDown(play, unitById(play.state, unit));
      },
    },
    chit: {
      // A JU88 may be added, or be given something to hunt, while the first chit is awaited.
      prepare({ scenario, state: { units, agenda } }) {
        if (!scenario && !chitsBegun(units) && units.some((unit) => isOnCall(units, unit)))
          agenda.unshift({ kind: 'muster' });
      },
      asks: (table, step) => (table.scenario ? [] : askForChit(table, step)),
      run: drawChit,
    },
    orders: { asks: ({ scenario, view }, { unit }) => (scenario ? flying(view.units, unit).flatMap(askToFly) : []) },
    pilot: inGo(pilotsRoll),
    fire: inGo(fireGuns, askToFire),
    fly: inGo(flyPath, askForMove, logUnsaidMove),
    flak: inGo(meetFlak, askForFlak, meetReportedFlak),
    sighting: inGo(sighting, undefined, sighting),
    spot: {
      asks(table, { unit, fighter }) {
        const [aircraft, enemy] = [unit, fighter].map((id) => flying(table.view.units, id)[0]);
        const question = !table.scenario && aircraft && enemy && askToLook(table, aircraft, enemy);
        return question ? [question] : [];
      },
      pass: decline,
      run(play, { unit, fighter }) {
        const [aircraft, enemy] = [unit, fighter].map((id) => flying(play.state.units, id)[0]);
        if (play.scenario && aircraft && enemy) lookOut(play, aircraft, enemy);
      },
    },
    dodge: {
      asks: ({ view, scenario }, { unit }) =>
        flying(view.units, unit)
          .filter(({ track }) => track.go.mayDodge)
          .flatMap((aircraft) => ask(aircraft, 'dodge', `dodge with ${aircraft.name}`))
          .map((question) => ({ ...question, open: !scenario, reaction: true })),
      pass(play, { unit }) {
        decline(play);
        takeDodge(play, unitById(play.state, unit), undefined);
      },
    },
    'bomb-run': inGo(bombRun, askForBombRun, releaseIfAimed),
    release: {
      prepare({ state, scenario }, { unit }) {
        if (scenario && !flying(state.units, unit).some(canBomb)) state.agenda.shift();
      },
      asks: (table, { unit }) =>
        flying(table.view.units, unit).flatMap((aircraft) =>
          table.scenario ? ask(aircraft, 'bomb', `drop ${aircraft.name}’s bombs`) : askToRelease(table, aircraft) || [],
        ),
      pass: decline,
    },
    gremlin: {
      run: (play) =>
        play.turn < (play.scenario?.rounds ?? Infinity)
          ? endRound(play)
          : finish(play, `Round ${play.turn} was the last.`),
    },
    'next-round': { run: nextRound },
  },
  between(play) {
    const { state } = play;
    dealOwed(play);
    // On their own table the players may yet add a Lancaster, so they say when the raid is over.
    if (play.scenario && !state.look && !state.units.some((unit) => unit.kind === 'lancaster' && isFlying(unit)))
      finish(play, 'Every Lancaster is home or lost.');
  },
  interruptions: lookPrompt,
  decisions: Object.fromEntries(Object.keys({ ...decisions, ...ownDecisions }).map((kind) => [kind, byTable(kind)])),
};
