import type { SeatId } from '../../../engine/facts.ts';
import type { Section } from '../../../report/report.ts';
import { plural } from '../../../report/text.ts';
import { opponentOf, scenarioOf } from '../../../tabletop/scenario.ts';
import type { Tally } from '../../../tabletop/scoring.ts';
import { finishGame, holderOf, scoreSection } from '../../../tabletop/scoring.ts';
import { objectivesOf } from '../../../tabletop/terrain.ts';
import { isBroken, losses } from '../records.ts';
import type { AwiPlay, AwiTable } from '../state.ts';
import { sideOf, standing } from '../troops.ts';
import type { Ground } from './ground.ts';
import { at, groundOf } from './ground.ts';

function holders({ state, field, options }: Ground): { name: string; seat: SeatId | undefined }[] {
  const units = standing(state).map((unit) => ({ ...at(unit), seat: unit.seat }));
  return objectivesOf(field).map((place) => ({
    name: place.name,
    seat: holderOf(place, units, options['objective-range']),
  }));
}

export function tallies(game: AwiTable | AwiPlay): Tally[] {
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

/** Ends the game if an army has broken or time is up. */
export function judge(play: AwiPlay, timeUp: boolean): boolean {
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
