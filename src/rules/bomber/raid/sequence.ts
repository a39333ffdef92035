import { pick } from '../../../dice/random.ts';
import { ONLOOKER } from '../../../engine/facts.ts';
import { readHex } from '../../../geometry/hex.ts';
import { listed } from '../../../report/text.ts';
import { commission, tellCrews, undrawn } from '../actions/crews.ts';
import { isFlying } from '../aircraft.ts';
import { dealOwed } from '../cards.ts';
import { endRound } from '../rounds.ts';
import { credit, scoreLines, scoresOf } from '../scoring.ts';
import type { BomberPlay, Step } from '../state.ts';
import { briefing } from './briefing.ts';
import { overEnemy } from './chart.ts';
import { lookOut, MOVE, MOVE_STEPS } from './moves.ts';
import { DEFENCE, type Raid } from './scenario.ts';
import { chartFor, raidOf } from './sky.ts';
import { raidPrompts } from './waiting.ts';

const ROUND: readonly Step[] = [{ step: 'muster' }, { step: 'chit' }];

export function setUp(play: BomberPlay, { start, defenders, par }: Raid): void {
  const players = play.seats.filter((seat) => seat !== DEFENCE);
  const hexes = start.hexes.slice(0, players.length).flatMap((name) => readHex(name) ?? []);
  for (const seat of players) {
    const hex = pick((sides) => play.secretDice.roll(sides, 'Start'), hexes);
    hexes.splice(hexes.indexOf(hex), 1);
    const { track } = commission(play, { name: `${seat} Lancaster`, seat, kind: 'lancaster' });
    Object.assign(track, { speed: start.speed, height: start.height, at: { ...hex, heading: start.heading } });
    play.state.coastReached ||= overEnemy(chartFor(play), hex);
    if (players.length > 1) commission(play, { name: `${seat} JU88`, seat, kind: 'ju88' });
  }
  for (let count = 1; count <= defenders; count++) {
    const fighter = commission(play, {
      name: `${DEFENCE} JU88${defenders > 1 ? ` ${count}` : ''}`,
      seat: DEFENCE,
      kind: 'ju88',
    });
    if (count === 1 && par > 0) credit(fighter, 'head start', par);
  }
  // Crews are told in a step of their own, since a campaign may yet replace them.
  play.state.agenda = [{ step: 'briefing' }, ...ROUND];
}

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
    agenda.unshift({ step: 'gremlin' }, { step: 'next-round' });
    return;
  }
  const { id, track } = pick((sides) => play.secretDice.roll(sides, 'Chit'), cup);
  play.secretDice.takeLine();
  track.go.drawn = true;
  agenda.unshift(...MOVE.map((step) => ({ step, id })), { step: 'chit' });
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
    reasons: [why, ...(winners.length < leaders.length ? ['The tie is broken on fuel left.'] : [])],
    sections: [{ title: 'Score', lines: scoreLines(units, play.seats) }],
    tone: 'good',
  });
  play.finish({ winners, scores });
}

function run(play: BomberPlay, step: Step): void {
  const { units, agenda } = play.state;
  if ('id' in step) {
    const aircraft = units.find(({ id }) => id === step.id);
    if (!aircraft || !isFlying(aircraft)) return;
    if (!('fighter' in step)) MOVE_STEPS[step.step]?.(play, aircraft);
    const fighter = step.step === 'spot' && units.find(({ id }) => id === step.fighter);
    if (fighter && isFlying(fighter)) lookOut(play, aircraft, fighter);
  } else if (step.step === 'chit') drawChit(play);
  else if (step.step === 'briefing') brief(play);
  else if (step.step === 'gremlin') {
    if (play.turn < raidOf(play).rounds) endRound(play);
    else finish(play, `Round ${play.turn} was the last.`);
  } else if (step.step === 'next-round') {
    play.nextTurn();
    play.tell('everyone', { headline: `Round ${play.turn} of ${raidOf(play).rounds}` }, 'routine');
    agenda.push(...ROUND);
  }
}

export function advance(play: BomberPlay): void {
  const { state } = play;
  for (;;) {
    dealOwed(play);
    const [step] = state.agenda;
    if (!step || state.look) return;
    if (!state.units.some((unit) => unit.kind === 'lancaster' && isFlying(unit))) {
      finish(play, 'Every Lancaster is home or lost.');
      return;
    }
    if (raidPrompts(play.seenBy(ONLOOKER)).length > 0) return;
    state.agenda.shift();
    run(play, step);
  }
}
