// What each seat has seen of the others' hidden units.
import { type Play, type Point, type SeatId, within } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { type FreeUnit, isLost, type State } from '../state.ts';
import { stepsBetween, whereText } from './ground.ts';
import { type Contact, type GameMap, MOST_LOST_CONTACTS, type Recognition } from './state.ts';

export const contactName = ({ known, number }: Contact): string => known?.name ?? `Contact ${number}`;

export const identityOf = ({ name, seat, symbol }: FreeUnit): Contact['known'] => ({
  name,
  seat,
  ...(symbol && { symbol }),
});

function recognition(
  map: GameMap | undefined,
  unit: FreeUnit,
  seat: SeatId,
  lookouts: readonly Point[],
): Recognition | undefined {
  const { at } = unit;
  const shown = unit.shown?.[seat];
  if (!map?.sighting || !at || shown === 'identified') return shown;
  const { range, identify } = map.sighting;
  const anyWithin = (steps: number): boolean =>
    lookouts.some(
      (lookout) =>
        Math.abs(lookout.x - at.x) < steps + 1 &&
        Math.abs(lookout.y - at.y) < steps + 1 &&
        within(stepsBetween(map, lookout, at), steps),
    );
  if (!anyWithin(range)) return shown;
  return anyWithin(identify) ? 'identified' : 'unidentified';
}

/** From north to south: the order in which units were made is none of the finder's business. */
const byPlace = ({ at: one }: FreeUnit, { at: other }: FreeUnit): number =>
  (one?.y ?? 0) - (other?.y ?? 0) || (one?.x ?? 0) - (other?.x ?? 0);

/** Brings one seat's contacts up to date, and says what is new. */
function lookOut(state: State, hidden: readonly FreeUnit[], seat: SeatId, turn: number): string[] {
  const { map, units } = state;
  const where = ({ at }: Contact): string => (map && at ? ` at ${whereText(map, at)}` : '');
  const lookouts = units.flatMap((unit) => (unit.seat === seat && unit.at && !isLost(unit) ? unit.at : []));
  const others = (state.contacts ?? []).filter((contact) => contact.seat !== seat);
  const own = (state.contacts ?? []).filter((contact) => contact.seat === seat);
  const held = new Map(own.flatMap((contact) => (contact.lost === undefined ? [[contact.unit, contact]] : [])));
  let number = Math.max(0, ...own.map((contact) => contact.number ?? 0));
  const [live, news]: [Contact[], string[]] = [[], []];

  for (const unit of hidden) {
    const seen = unit.seat !== seat && recognition(map, unit, seat, lookouts);
    if (!seen) continue;
    const old = held.get(unit.id);
    held.delete(unit.id);
    const known = old?.known || seen === 'identified' ? identityOf(unit) : undefined;
    const contact: Contact = {
      seat,
      unit: unit.id,
      number: old?.number ?? (known ? undefined : ++number),
      known,
      at: unit.at,
    };
    live.push(contact);
    if (!old) news.push(`${seat} sights ${contactName(contact)}${known ? '' : ', unidentified,'}${where(contact)}`);
    else if (known && !old.known) news.push(`${seat} identifies ${contactName(old)} as ${known.name}${where(contact)}`);
  }

  const inPlainView = new Set(units.flatMap(({ id, hidden }) => (hidden ? [] : id)));
  const lost = [...held.values()].filter(({ unit = '' }) => !inPlainView.has(unit));
  news.push(
    ...lost.map(
      (contact) => `${seat} loses sight of ${contactName(contact)}, last seen${where(contact) || ' off the map'}`,
    ),
  );
  const markers = [
    ...own.filter((old) => old.lost !== undefined && !live.some(({ unit, known }) => known && unit === old.unit)),
    ...lost.map((contact) => ({ ...contact, unit: contact.known && contact.unit, lost: turn })),
  ];
  state.contacts = [...others, ...markers.slice(-MOST_LOST_CONTACTS), ...live];
  return news;
}

/** Call it whenever a unit or the map has changed. The umpire hears what each seat does; the unit's own seat does not. */
export function lookAround(play: Play<FreeKit>): void {
  const { state, seats, turn } = play;
  // Even to have seen nothing is to have learnt something, which a free undo would let a player keep.
  if (state.map?.sighting) play.reveal();
  if (!state.contacts?.length && !state.units.some(({ hidden, shown }) => hidden && (shown || state.map?.sighting)))
    return;
  const hidden = state.units.filter((unit) => unit.hidden).sort(byPlace);
  for (const seat of seats) {
    const [headline, ...reasons] = lookOut(state, hidden, seat, turn);
    if (headline) play.tell([seat], { headline, reasons, tone: 'secret', withMap: true }, 'unannounced');
  }
}

/** The seats that have a hidden unit in sight, and know what it is. */
export const watchersOf = ({ contacts = [] }: State, { id }: FreeUnit): SeatId[] =>
  contacts.flatMap(({ seat, unit, known, lost }) => (seat && unit === id && known && lost === undefined ? seat : []));
