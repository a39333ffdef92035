import type { SeatId, Section, Tally } from '../../toolkit.ts';
import { finishGame, holderOf, objectivesOf, opponentOf, plural, scenarioOf, scoreSection } from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import { livingTroops, troopsOf } from '../records/troops.ts';
import { isBroken, losses } from '../records/turns.ts';
import type { Battle } from './ground.ts';
import { at, battleOf } from './ground.ts';

function holders({ state, field, options }: Battle): { name: string; seat: SeatId | undefined }[] {
  const units = livingTroops(state).map((unit) => ({ ...at(unit), seat: unit.seat }));
  return objectivesOf(field).map((place) => ({
    name: place.name,
    seat: holderOf(place, units, options['objective-range']),
  }));
}

export function tallies(game: AwiTable | AwiPlay): Tally[] {
  const battle = battleOf(game);
  const scenario = scenarioOf(game);
  const held = holders(battle);
  const heldBy = (seat: SeatId): string[] => held.filter((each) => each.seat === seat).map(({ name }) => name);
  return scenario.sides.map(({ name: seat }) => ({
    seat,
    items: [
      {
        what: `Objectives held (${heldBy(seat).join(', ')})`,
        count: heldBy(seat).length,
        each: game.options['objective-points'],
      },
      {
        what: 'Units destroyed',
        count: losses(battle.state, opponentOf(scenario, seat)).lost,
        each: game.options['unit-points'],
      },
    ],
  }));
}

export function status(table: AwiTable): Section[] {
  if (!table.scenario) return [];
  return [
    scoreSection(tallies(table)),
    {
      title: `Objectives, which count after turn ${table.scenario.turns}`,
      lines: holders(battleOf(table)).map(({ name, seat }) => `${name}: ${seat ?? 'nobody'}`),
    },
  ];
}

/** Ends the game if an army has broken or time is up. */
export function judge(play: AwiPlay, timeUp: boolean): boolean {
  const scenario = scenarioOf(play);
  const broken = play.seats.filter((seat) => isBroken(play, seat) || troopsOf(play.state, seat).length === 0);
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
