import type { Dice, SeatId } from '../../toolkit.ts';
import {
  agreeing,
  fold,
  needed,
  ONLOOKER,
  percent,
  perform,
  plural,
  quoted,
  refuse,
  slash,
  someNames,
  turnButton,
  unitById,
} from '../../toolkit.ts';
import type { CdtobPlay } from '../kit.ts';
import { arrivalsDue, initiativeDue } from '../own-table/waits.ts';
import { type Line, linesDue } from '../records/sorties.ts';
import { newSortie, opponentOf } from '../state.ts';
import { asksOdds } from './chain.ts';
import { resolver } from './inputs.ts';

const MOST_LINES = 12;

interface Roster {
  lines: Line[];
  /** For the odds, which count the arrivals without telling them apart. */
  inAnyOrder?: boolean;
  /** On the players' own table, the bot goes on to roll any initiative that is needed. */
  withInitiative?: boolean;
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
  gather(input, table): Roster {
    const { view, turn } = table;
    if (view.arrivalsRolled) refuse(`Arrivals have been rolled for turn ${turn}.`, [turnButton()]);
    const lines = linesDue(view, turn);
    if (lines.length === 0)
      refuse(
        `No aircraft is due in turn ${turn}. Give one an arrival roll with ${slash('/cdtob add aircraft arrives:')}.`,
      );
    if (!arrivalsDue(table)) refuse('Aircraft have been placed, so it is too late for arrivals this turn.');
    return { lines, inAnyOrder: asksOdds(input), withInitiative: !('rolled' in input) };
  },
  resolve: rollArrivals,
  explain: ({ lines }) => [lines.map(({ name, on }) => `${name} ${percent(on / 10)}`).join(' · ')],
  label: (came) => [plural(came.filter(Boolean).length, 'arrival'), ...(came.includes(true) ? ['At least one'] : [])],
  report(came, { lines }) {
    const arrived = lines.filter((_, index) => came[index]);
    const sides = [...new Set(arrived.map(({ seat }) => seat))].map((seat) => {
      const names = arrived.filter((line) => line.seat === seat).map(({ name }) => name);
      return `${someNames(names, 'and')} ${names.length === 1 ? agreeing(names.join(), 'arrives') : 'arrive'}${seat ? ` for ${seat}` : ''}`;
    });
    return { headline: sides.join('; ') || 'No aircraft arrive' };
  },
  apply(came, { lines, withInitiative }, play) {
    play.state.arrivalsRolled = true;
    for (const [index, { id }] of lines.entries()) {
      if (id && came[index]) unitById(play.state, id, 'aircraft').sortie = newSortie();
    }
    if (withInitiative) rollInitiativeIfDue(play);
    return undefined;
  },
});

export const initiativeAction = resolver('initiative', {
  description: 'Who is side A this turn',
  only: 'own',
  namesUnit: () => true,
  quick: (): readonly SeatId[] => ['Red', 'Blue'],
  gather(_input, { view, seats }) {
    if (view.initiative) refuse(`${view.initiative} has the initiative this turn.`);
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
    return undefined;
  },
});

function rollInitiativeIfDue(play: CdtobPlay): void {
  if (initiativeDue(play.seenBy(ONLOOKER))) perform(play, initiativeAction, play.seats);
}

/** The rolls that open a turn on the players' own table. */
export function rollForTurn(play: CdtobPlay): void {
  if (arrivalsDue(play.seenBy(ONLOOKER))) perform(play, arrivalsAction, { lines: linesDue(play.state, play.turn) });
  rollInitiativeIfDue(play);
}
