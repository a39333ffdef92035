import type { SeatId } from '../../../engine/facts.ts';
import { perform } from '../../../engine/perform.ts';
import { inRange } from '../../../geometry/points.ts';
import type { Section } from '../../../report/report.ts';
import { code, plural } from '../../../report/text.ts';
import { deployed, opponentOf, scenarioOf } from '../../../tabletop/scenario.ts';
import { finishGame, holderOf, scoreSection, type Tally } from '../../../tabletop/scoring.ts';
import { objectivesOf } from '../../../tabletop/terrain.ts';
import { engaging, melee } from '../actions/melee.ts';
import { newTroops } from '../actions/muster.ts';
import { legalDeeds } from '../deeds.ts';
import { clearTurn, isBroken, losses } from '../records.ts';
import type { AwiScenario } from '../scenario.ts';
import type { AwiPlay, AwiTable } from '../state.ts';
import { sideOf, standing } from '../troops.ts';
import { at, CONTACT, enemyIsClose, type Ground, groundOf, targetsOf } from './ground.ts';
import { anyRolled } from './leaders.ts';
import { rollFor } from './obeying.ts';
import { unfinished } from './orders.ts';

export function setUp(play: AwiPlay, scenario: AwiScenario): void {
  const { state } = play;
  const troops = scenario.units.map((unit) => {
    const { heading: _heading, ...profile } = unit;
    return newTroops({ ...profile, id: play.newUnitId(), at: deployed(scenario, unit) });
  });
  state.units.push(...troops);
  for (const { name, seat, with: unit } of scenario.leaders) {
    const attached = troops.find((each) => each.name === unit)?.id ?? null;
    state.units.push({ kind: 'leader', id: play.newUnitId(), name, seat, with: attached, used: false });
  }
  state.active = scenario.sides[0]?.name ?? null;
  play.tell('everyone', {
    headline: `Turn 1 of ${scenario.turns}: ${state.active}`,
    reasons: [`On the map, ${code('Q3* 2DP dis')} is quality 3, with a leader, 2 disruption points and disorder`],
  });
}

function holders({ state, field, options }: Ground): { name: string; seat: SeatId | undefined }[] {
  const units = standing(state).map((unit) => ({ ...at(unit), seat: unit.seat }));
  return objectivesOf(field).map((place) => ({
    name: place.name,
    seat: holderOf(place, units, options['objective-range']),
  }));
}

function tallies(game: AwiTable | AwiPlay): Tally[] {
  const ground = groundOf(game);
  const scenario = scenarioOf(game);
  const held = holders(ground);
  return scenario.sides.map(({ name: seat }) => ({
    seat,
    items: [
      {
        what: 'Objectives held',
        count: held.filter((each) => each.seat === seat).length,
        each: game.options['objective-points'],
      },
      {
        what: 'Units destroyed',
        count: losses(ground.state, opponentOf(scenario, seat)).lost,
        each: game.options['unit-points'],
      },
    ],
  }));
}

export function battleStatus(table: AwiTable): Section[] {
  if (!table.scenario) return [];
  return [
    scoreSection(tallies(table)),
    {
      title: `Objectives, which count after turn ${table.scenario.turns}`,
      lines: holders(groundOf(table)).map(({ name, seat }) => `${name}: ${seat ?? 'nobody'}`),
    },
  ];
}

function fightMelees(play: AwiPlay, seat: SeatId): void {
  for (const unit of sideOf(play.state, seat)) {
    const { contact } = unit;
    if (!contact) continue;
    unit.contact = undefined;
    const target = standing(play.state).find(({ id }) => id === contact.target);
    if (target && inRange(at(unit), at(target), CONTACT + 0.1))
      perform(play, melee, engaging(unit, target, contact.flank, play.options));
    else play.tell('everyone', { headline: `${unit.name} finds its enemy gone` }, 'routine');
  }
}

/** Ends the game if an army has broken or time is up. */
function judge(play: AwiPlay, timeUp: boolean): boolean {
  const scenario = scenarioOf(play);
  const broken = play.seats.filter((seat) => isBroken(play, seat) || sideOf(play.state, seat).length === 0);
  const [beaten, alsoBeaten] = broken;
  if (beaten && !alsoBeaten) {
    const { lost, of } = losses(play.state, beaten);
    const why = `${beaten} has lost ${lost} of ${plural(of, 'unit')}, and quits the field`;
    finishGame(play, tallies(play), why, opponentOf(scenario, beaten));
  } else if (beaten || timeUp)
    finishGame(
      play,
      tallies(play),
      beaten ? 'Both armies have broken' : `Night falls after ${plural(play.turn, 'turn')}`,
    );
  return timeUp || beaten !== undefined;
}

/** Keeps what each unit may still do in step with the table. */
function review(ground: Ground, seat: SeatId): void {
  for (const unit of standing(ground.state)) {
    if (!unit.allowance) continue;
    unit.allowance.enemyClose = enemyIsClose(ground, unit);
    const possible = legalDeeds(unit).some((deed) => deed !== 'shoot' || targetsOf(ground, unit).length > 0);
    if (!possible || unit.seat !== seat) unit.allowance = null;
  }
}

/** What the fighting has done to a side, for a reader who skipped the blow-by-blow. */
function condition({ state }: AwiPlay, seat: SeatId): string[] {
  const harmed = sideOf(state, seat)
    .filter(({ disruption, disordered }) => disruption > 0 || disordered)
    .map(({ name, disruption, disordered }) =>
      [name, disruption > 0 && `${disruption} DP`, disordered && 'disordered'].filter(Boolean).join(' '),
    );
  return harmed.length > 0 ? [`${seat}: ${harmed.join(', ')}`] : [];
}

export function advance(play: AwiPlay): void {
  const { state } = play;
  const scenario = scenarioOf(play);
  const seat = state.active;
  if (seat === null) return;
  if (play.options['roll-ahead'] && anyRolled(state, seat))
    for (const unit of sideOf(state, seat)) if (!unit.activated) rollFor(play, unit);
  review(groundOf(play), seat);
  if (unfinished(sideOf(state, seat)).length > 0) return;

  fightMelees(play, seat);
  clearTurn(state, [seat]);
  const second = seat !== scenario.sides[0]?.name;
  if (judge(play, second && play.turn >= scenario.turns)) return;
  if (second) play.nextTurn();
  state.active = opponentOf(scenario, seat);
  for (const unit of sideOf(state, state.active)) Object.assign(unit, { track: [], activated: false });
  const reasons = [...scoreSection(tallies(play)).lines, ...play.seats.flatMap((side) => condition(play, side))];
  play.tell('everyone', { headline: `Turn ${play.turn} of ${scenario.turns}: ${state.active}`, reasons });
}
