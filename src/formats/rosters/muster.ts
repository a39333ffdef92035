import type { Detail } from '../../engine/contract/details.ts';
import type { RuleSet } from '../../engine/contract/rule-set.ts';
import { SEAT_NAME } from '../../engine/contract/scenario.ts';
import { ONLOOKER, type SeatId, speaksFor } from '../../engine/facts.ts';
import { SEAT_NAMES } from '../../engine/lifecycle/starting.ts';
import { folded, sameName, someNames } from '../../engine/names.ts';
import { act } from '../../engine/orders/acting.ts';
import { addSeats } from '../../engine/people/seating.ts';
import type { Session } from '../../engine/session.ts';
import { actingSeat } from '../../engine/units.ts';
import { refuse } from '../../report/refusal.ts';
import type { Input } from '../../report/report.ts';
import { capitalised, listed, plural, quoted } from '../../report/text.ts';
import { atOnce, type Steps } from '../../threads/steps.ts';
import { rehearsal } from '../rehearsal.ts';
import { shippedWith } from '../shipped.ts';
import { at } from '../upload.ts';
import { isSeated, type RosterKind, rosterKinds } from './kinds.ts';
import type { RosterRow } from './rows.ts';

interface Move extends RosterKind {
  input: Input;
  details?: Detail[];
  place: string;
  seated: boolean;
}

function seatsIn(rows: readonly RosterRow[]): string[] {
  const named = rows.flatMap(({ input: { seat } }) => (typeof seat === 'string' ? seat : []));
  return [...new Set(named)].filter((seat, index, all) => all.findIndex((other) => sameName(other, seat)) === index);
}

/** Profiles before units, and within each the rows that name another last, so that a sorted file works. */
function inWorkingOrder(rules: RuleSet, rows: readonly RosterRow[]): Move[] {
  const kinds = rosterKinds(rules);
  const moves = rows.map(({ kind: named, input, details, number }, index) => {
    const kind = kinds.find((each) => each.kind === named) ?? refuse(`These rules have no ${quoted(named)} rows.`);
    return { ...kind, input, details, place: `Row ${number ?? index + 2}`, seated: isSeated(kind) };
  });
  const profiles = moves.filter(({ seated }) => !seated).map(({ input }) => folded(String(input.name)));
  function namesAnother({ input, fields, seated }: Move): boolean {
    const columns = Object.keys(input).filter((column) => column !== 'name');
    if (seated) return columns.some((column) => fields[column]?.unit);
    const cells = columns.filter((column) => fields[column]?.type === 'text' && !fields[column].choices);
    return cells
      .map((column) => folded(String(input[column])))
      .some((cell) => profiles.some((name) => cell.includes(name)));
  }
  return moves
    .map((move) => ({ ...move, rank: 2 * Number(move.seated) + Number(namesAnother(move)) }))
    .sort((one, other) => one.rank - other.rank);
}

/** `seatFor` gives a unit's seat, or null to leave it out. */
function* runRows(session: Session, rows: readonly RosterRow[], seatFor: (named?: string) => string | null): Steps {
  for (const { place, command, input, details, seated } of inWorkingOrder(session.rules, rows))
    yield at(place, () => {
      const seat = seated ? seatFor(input.seat?.toString()) : undefined;
      if (seat === null) return;
      const before = session.game.board.state.units.length;
      act(session, { command, input: { ...input, seat } });
      if (details) for (const unit of session.edit().state.units.slice(before)) unit.details = details;
    });
}

/** Refuses a roster that the rules would not accept in an empty game. */
export function rehearseRoster(rules: RuleSet, rows: readonly RosterRow[]): void {
  const named = seatsIn(rows).map(capitalised);
  const odd = named.find((seat) => !SEAT_NAME.test(seat));
  if (odd) refuse(`${quoted(odd)} cannot be a seat. Use a name of up to 20 letters, such as Red.`);
  if (named.length > SEAT_NAMES.length) refuse(`A roster can name at most ${SEAT_NAMES.length} seats.`);
  const seats = named.length > 0 ? named : (rules.sides ?? SEAT_NAMES).slice(0, 1);
  const session = rehearsal({ rules, scenario: undefined, decks: shippedWith(rules).decks }, seats);
  atOnce(runRows(session, rows, (seat) => seat ?? seats[0] ?? null));
}

/** One side's roster goes to any seat. From a roster of several sides, a player takes only their own. */
function seating({ table }: Session, named: readonly string[], typed?: string): (named?: string) => SeatId | null {
  const inGame = (name = ''): SeatId | undefined => table.seats.find((seat) => sameName(seat, name));
  if (named.length <= 1) {
    const own = inGame(named[0]);
    return () => actingSeat(table, typed ?? (own && speaksFor(table.viewer, own) ? own : undefined));
  }
  const asked = typed === undefined ? undefined : actingSeat(table, typed);
  const wanted = asked ? [asked] : table.seats.filter((seat) => speaksFor(table.viewer, seat));
  const whole = table.viewer.umpire && !asked;
  const matched = named.filter((name) => wanted.some((seat) => sameName(seat, name)));
  if (whole ? matched.length < named.length : matched.length === 0)
    refuse(
      `The roster is for ${listed(named)}, and you are adding units for ${listed(wanted) || 'no seat'}. Change its seat column, or take those seats first.`,
    );
  return (name) =>
    name === undefined ? actingSeat(table, typed) : (wanted.find((seat) => sameName(seat, name)) ?? null);
}

/** Adds a whole roster to a game as one change. */
export function* muster(session: Session, rows: readonly RosterRow[], typedSeat?: string): Steps {
  if (session.scenario) refuse('On the bot’s table the scenario brings the units. A roster is for your own table.');
  const before = new Set(session.game.board.state.units.map(({ id }) => id));
  if (session.viewer.umpire && typedSeat === undefined) addSeats(session, seatsIn(rows));
  const seatFor = seating(session, seatsIn(rows), typedSeat);
  const told = session.facts.length;
  yield* runRows(session, rows, seatFor);
  // One summary stands for all that the rows told the table; secrets and dice are kept.
  const kept = session.facts.splice(told).filter(({ audience, report }) => audience !== 'everyone' || report.dice);
  const { view, seats } = session.play().seenBy(ONLOOKER);
  const added = view.units.filter(({ id }) => !before.has(id));
  const profiles = rosterKinds(session.rules).filter((kind) => !isSeated(kind));
  const defined = rows
    .filter((row) => profiles.some(({ kind }) => kind === row.kind))
    .map(({ input }) => String(input.name));
  session.tell('everyone', {
    headline: `${session.actorName} adds a roster${added.length > 0 ? ` of ${plural(added.length, 'unit')}` : ''}`,
    reasons: [
      ...seats.flatMap((seat) => {
        const names = added.filter((unit) => unit.seat === seat).map(({ name }) => name);
        return names.length > 0 ? `${seat}: ${someNames(names, 'and')}` : [];
      }),
      ...(defined.length > 0 ? [`New profiles: ${someNames(defined, 'and')}`] : []),
    ],
    choices: [{ label: 'Status', command: 'game status', input: {} }],
  });
  session.facts.push(...kept);
}
