import type { Dice, SeatId } from '../../toolkit.ts';
import {
  fold,
  needed,
  percent,
  plural,
  quoted,
  refuse,
  slash,
  someNames,
  unitById,
  unitsOfKind,
} from '../../toolkit.ts';
import { newSortie, opponentOf, type State } from '../state.ts';
import { asksOdds } from './chain.ts';
import { resolver } from './inputs.ts';
import { nextStep } from './next-step.ts';

const MOST_LINES = 12;

interface Line {
  id?: string;
  name: string;
  seat?: SeatId;
  on: number;
}

interface Roster {
  lines: Line[];
  /** For the odds, which count the arrivals without telling them apart. */
  inAnyOrder?: boolean;
}

const arrives = ({ name, on }: Line, dice: Dice): boolean =>
  dice.successes(1, 10, (face) => face <= on, `${name}, on ${on} or less`) > 0;

function rollArrivals({ lines, inAnyOrder }: Roster, dice: Dice): boolean[] {
  if (!inAnyOrder) return lines.map((line) => arrives(line, dice));
  const count = fold(dice, 'arrivals', lines.length, 0, (soFar, index) => {
    const line = lines[index];
    return soFar + Number(line !== undefined && arrives(line, dice));
  });
  return lines.map((_, index) => index < count);
}

export function linesDue(state: State, turn: number): Line[] {
  return unitsOfKind(state, 'aircraft').flatMap(({ id, name, seat, arrival, lost, sortie }) =>
    arrival && !lost && !sortie && arrival.from <= turn && turn <= arrival.until
      ? [{ id, name, seat, on: arrival.on }]
      : [],
  );
}

function readRoster(typed: string): Line[] {
  const entries = typed
    .split(/[,;]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
  if (entries.length < 1 || entries.length > MOST_LINES) refuse(`A roster has from 1 to ${MOST_LINES} aircraft.`);
  return entries.map((entry) => {
    const [, name, on] = /^(.{1,40}) on (?:1[-–])?(10|[1-9])$/i.exec(entry) ?? [];
    if (!name)
      refuse(
        `I cannot read ${quoted(entry)}. Give the highest d10 that brings each aircraft: “Stuka on 3, Storch on 7”.`,
      );
    return { name, on: Number(on) };
  });
}

export const arrivalsAction = resolver('arrivals', {
  description: 'Dice for this turn’s aircraft',
  only: 'own',
  namesUnit: ({ roster }) => roster === undefined,
  quick: (input): Roster => ({ lines: readRoster(needed(input.roster, 'roster')), inAnyOrder: asksOdds(input) }),
  gather(input, { view, turn }): Roster {
    if (view.arrivalsRolled) refuse(`Arrivals have been rolled this turn. ${slash('/game done')} starts the next.`);
    const lines = linesDue(view, turn);
    if (lines.length === 0)
      refuse(
        `No aircraft is due in turn ${turn}. Give one an arrival roll with ${slash('/cdtob add aircraft arrives:')}.`,
      );
    return { lines, inAnyOrder: asksOdds(input) };
  },
  resolve: rollArrivals,
  explain: ({ lines }) => [lines.map(({ name, on }) => `${name} ${percent(on / 10)}`).join(' · ')],
  label: (came) => [plural(came.filter(Boolean).length, 'arrival'), ...(came.includes(true) ? ['At least one'] : [])],
  report(came, { lines }) {
    const arrived = lines.filter((_, index) => came[index]);
    const sides = [...new Set(arrived.map(({ seat }) => seat))].map((seat) => {
      const names = arrived.filter((line) => line.seat === seat).map(({ name }) => name);
      return `${someNames(names, 'and')} ${names.length === 1 ? 'arrives' : 'arrive'}${seat ? ` for ${seat}` : ''}`;
    });
    return { headline: sides.join('; ') || 'No aircraft arrive' };
  },
  apply(came, { lines }, play) {
    play.state.arrivalsRolled = true;
    for (const [index, { id }] of lines.entries()) {
      if (id && came[index]) unitById(play.state, id, 'aircraft').sortie = newSortie();
    }
    return nextStep(play);
  },
});

export const initiativeAction = resolver('initiative', {
  description: 'Who is side A this turn',
  only: 'own',
  namesUnit: () => true,
  quick: (): readonly SeatId[] => ['Red', 'Blue'],
  gather(_input, { view, seats }) {
    if (view.initiative)
      refuse(`${view.initiative} has the initiative this turn. ${slash('/game done')} starts the next.`);
    return seats;
  },
  resolve(seats, dice) {
    const [first = '', second = first] = seats;
    const mine = dice.roll(10, first);
    let theirs = dice.roll(10, second);
    // A tie goes to a roll-off on one die, which is as fair as rolling both again and always ends.
    if (theirs === mine) theirs += dice.roll(10, `Tie: 1–5 is ${first}`) <= 5 ? -1 : 1;
    return mine > theirs ? first : second;
  },
  label: (winner) => `${winner} is side A`,
  report: (winner, seats) => ({
    headline: `${winner} wins the initiative, and moves before ${opponentOf(seats, winner)}`,
  }),
  apply(winner, _seats, play) {
    play.state.initiative = winner;
    return nextStep(play);
  },
});
