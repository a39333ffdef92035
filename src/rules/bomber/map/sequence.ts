import { listed, ONLOOKER, pick, type Question, type Sequence, type StepRules } from '../../toolkit.ts';
import { tellCrews, undrawn } from '../actions/crews.ts';
import { lookPrompt } from '../actions/umpire.ts';
import type { BomberKit, BomberPlay, BomberTable } from '../kit.ts';
import type { Aircraft, Seen } from '../records/aircraft.ts';
import { canBomb, isFlying } from '../records/aircraft.ts';
import { dealOwed } from '../records/cards.ts';
import { endRound } from '../records/end-turn.ts';
import { scoreLines, scoresOf } from '../records/scoring.ts';
import type { MoveStep, Step } from '../state.ts';
import { briefing } from './briefing.ts';
import { decisions } from './choices.ts';
import { bombRun, fireGuns, flyPath, lookOut, meetFlak, pilotsRoll, sighting } from './moves.ts';
import { raidOf } from './sky.ts';
import { isDue, mayDeploy } from './waiting.ts';

export const newRound = (): Step[] => [{ kind: 'muster' }, { kind: 'chit' }];

/** One aircraft's move, in order. */
const MOVE: readonly MoveStep[] = ['orders', 'pilot', 'fire', 'fly', 'flak', 'sighting', 'fire', 'bomb-run'];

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
  const { id, track } = pick((sides) => play.secretDice.roll(sides, 'Chit'), cup);
  play.secretDice.takeLine();
  track.go.drawn = true;
  agenda.unshift(...MOVE.map((kind) => ({ kind, unit: id })), { kind: 'chit' });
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
  play.tell('everyone', { headline: `Round ${play.turn} of ${raidOf(play).rounds}` }, 'routine');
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
    return isDue(table, aircraft) ? askToFly(aircraft) : [];
  };
  const questions = table.view.units.flatMap(wanted);
  // Several JU88s' buttons in one message could not be told apart.
  const alone = questions.filter(({ open }) => open).length === 1;
  return questions.map((question) => ({ ...question, open: question.open && alone, lasting: true }));
}

type AircraftStep = StepRules<BomberKit, { unit: string }>;

const flying = <Of extends Seen>(units: readonly Of[], id: string): Of[] =>
  units.filter((unit) => unit.id === id && isFlying(unit));

/** The steps of a move are skipped once its aircraft is no longer flying. */
const doing = (work: (play: BomberPlay, aircraft: Aircraft) => void): AircraftStep => ({
  run(play, { unit }) {
    for (const aircraft of flying(play.state.units, unit)) work(play, aircraft);
  },
});

const asking = (questions: (aircraft: Seen) => Question[]): AircraftStep => ({
  asks: ({ view }, { unit }) => flying(view.units, unit).flatMap(questions),
});

export const sequence: Sequence<BomberKit> = {
  steps: {
    briefing: { run: brief },
    muster: { asks: muster },
    chit: { run: drawChit },
    orders: asking(askToFly),
    pilot: doing(pilotsRoll),
    fire: doing(fireGuns),
    fly: doing(flyPath),
    flak: doing(meetFlak),
    sighting: doing(sighting),
    spot: {
      run(play, { unit, fighter }) {
        const [aircraft, enemy] = [unit, fighter].map((id) => flying(play.state.units, id)[0]);
        if (aircraft && enemy) lookOut(play, aircraft, enemy);
      },
    },
    dodge: asking((aircraft) =>
      aircraft.track.go.mayDodge
        ? ask(aircraft, 'dodge', `dodge with ${aircraft.name}`).map((question) => ({ ...question, reaction: true }))
        : [],
    ),
    'bomb-run': doing(bombRun),
    release: {
      prepare({ state }, { unit }) {
        if (!flying(state.units, unit).some(canBomb)) state.agenda.shift();
      },
      ...asking((aircraft) => ask(aircraft, 'bomb', `drop ${aircraft.name}’s bombs`)),
    },
    gremlin: {
      run: (play) =>
        play.turn < raidOf(play).rounds ? endRound(play) : finish(play, `Round ${play.turn} was the last.`),
    },
    'next-round': { run: nextRound },
  },
  between(play) {
    const { state } = play;
    dealOwed(play);
    if (!state.look && !state.units.some((unit) => unit.kind === 'lancaster' && isFlying(unit)))
      finish(play, 'Every Lancaster is home or lost.');
  },
  interruptions: lookPrompt,
  decisions,
};
