// What the bot's table measures, and the players' own has to ask. All of it is worked out from what anybody can see.
import { type Question, UMPIRE } from '../../toolkit.ts';
import { coastInDoubt } from '../actions/coast.ts';
import { dodgeFault } from '../actions/dodging.ts';
import { chitsBegun, undrawn } from '../go.ts';
import type { BomberTable } from '../kit.ts';
import { areApart, isFlying, isStalled, rivalsOf, type Seen } from '../records/aircraft.ts';
import { FLAK_CEILING } from '../resolvers/flak.ts';
import { BEARINGS, type Bearing, gunsThatBear } from '../resolvers/guns.ts';
import type { ChitStep } from '../state.ts';

export type Asker = (table: BomberTable, aircraft: Seen) => Question | false;

const ask = ({ id, seat }: Seen, kind: string, question: string): Question => ({
  seat,
  unit: id,
  kind,
  question,
  open: true,
});

/** The bearings at which one of its guns would cover the other, at their present heights. */
export const bearingsCovered = ({ kind, track }: Seen, other: Seen, fired: readonly string[] = []): Bearing[] =>
  BEARINGS.filter((bearing) =>
    gunsThatBear(kind, { bearing, above: other.track.height - track.height }).some((gun) => !fired.includes(gun)),
  );

/** Every shot that it could still have, for all that the game knows of where the models are. */
export function shotsOpen(table: BomberTable, aircraft: Seen): { target: Seen; bearing: Bearing }[] {
  const { fired, bearings = {} } = aircraft.track.go;
  const taken = Object.values(bearings);
  const enemies = rivalsOf(aircraft, table.view.units).filter(({ seat }) => table.areEnemies(seat, aircraft.seat));
  return enemies
    .filter((enemy) => !areApart(aircraft, enemy))
    .flatMap((target) =>
      bearingsCovered(aircraft, target, fired)
        .filter((bearing) => (bearings[target.id] ? bearings[target.id] === bearing : !taken.includes(bearing)))
        .map((bearing) => ({ target, bearing })),
    );
}

export function askForChit({ view, playing }: BomberTable, { by, atOnce }: ChitStep): Question[] {
  const { units } = view;
  const seat = [by, units.find(isFlying)?.seat, ...playing].find((name) => name && playing.includes(name)) ?? UMPIRE;
  if (coastInDoubt(view))
    return [
      {
        seat,
        kind: 'chit',
        question: 'say whether a Lancaster has reached the enemy coast',
        open: true,
        owedTo: playing,
      },
    ];
  if (atOnce) return [];
  const draw = `draw the ${chitsBegun(units) ? 'next' : 'first'} chit`;
  const question = units.length === 0 ? 'add an aircraft' : undrawn(units).length > 0 ? draw : 'end the round';
  return [{ seat, kind: 'chit', question, open: true, deliberate: true }];
}

/** Waved through, it still burns its fuel and meets its flak. Only its own seat loses: the roll and the guns. */
export const askForMove: Asker = (_table, aircraft) => {
  const { go, speed, height, photo } = aircraft.track;
  const how = photo === 'due' ? ', straight and level' : '';
  const question = `fly ${aircraft.name} (speed ${speed}, height ${height}${how})`;
  return !go.moved && { ...ask(aircraft, 'fly', question), owedTo: [aircraft.seat] };
};

export const askForFlak: Asker = ({ playing }, aircraft) =>
  aircraft.track.go.flak === undefined &&
  aircraft.track.height < FLAK_CEILING && {
    ...ask(aircraft, 'flak', `say what flak is within 3 hexes of ${aircraft.name}`),
    owedTo: playing.filter((seat) => seat !== aircraft.seat),
  };

export const askToLook = ({ options }: BomberTable, aircraft: Seen, fighter: Seen): Question | false =>
  !aircraft.track.go.spotted.includes(fighter.id) &&
  !dodgeFault(aircraft, options) &&
  bearingsCovered(aircraft, fighter).length > 0 && {
    ...ask(aircraft, 'spot', `look out for ${fighter.name}, if it is next to ${aircraft.name}`),
    reaction: true,
  };

/** Before the move, the guns are offered along with it. */
export const askToFire: Asker = (table, aircraft) =>
  aircraft.track.go.moved === true &&
  shotsOpen(table, aircraft).length > 0 &&
  ask(aircraft, 'fire', `fire ${aircraft.name}’s guns, or go on`);

export const askForBombRun: Asker = (_table, aircraft) => {
  const { bombs, go } = aircraft.track;
  const mayBomb = bombs === 'loaded' && !go.aimed && go.linedUp !== false && !isStalled(aircraft);
  return mayBomb && ask(aircraft, 'bomb-run', `bomb with ${aircraft.name}, if it is lined up`);
};

export const askToRelease: Asker = ({ hasUmpire, playing }, aircraft) => {
  const { name, seat, track } = aircraft;
  if (track.bombs === 'loaded') return ask(aircraft, 'bomb', `drop ${name}’s bombs`);
  const scoring = ask(aircraft, 'score', `score ${name}’s bombs`);
  return track.bombs === 'falling' && { ...scoring, seat: hasUmpire ? UMPIRE : seat, owedTo: playing };
};
