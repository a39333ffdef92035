import { folded, type Point, type SeatId, type Silhouette, speaksFor, type Viewer } from '../toolkit.ts';
import { contactName } from './map/sighting.ts';
import type { Contact, GameMap } from './map/state.ts';
import { type FreeUnit, isLost, type State } from './state.ts';

export interface SeenUnit extends FreeUnit {
  lost: boolean;
  /** Seats that cannot see each other's units may use one name. Another's `name` then has its seat after it; this never has. */
  ownName: string;
}

/** Something unidentified, or where something was when it was `lost` from sight. */
export interface SeenContact {
  name: string;
  at: Point;
  number?: number;
  seat?: SeatId;
  symbol?: Silhouette;
  lost?: number;
}

export interface View {
  units: SeenUnit[];
  contacts: SeenContact[];
  map?: GameMap;
}

export function unitSeenBy(unit: FreeUnit, viewer: Viewer): SeenUnit {
  const { id, name, seat, kind, tag, details, hidden, at, facing, symbol, start, trail, plot, shown } = unit;
  const own = speaksFor(viewer, seat);
  const known = ({ secret }: { secret: boolean }): boolean => !secret || own;
  // Written out with no spreads, since a roster's every row makes a view of all the rows before it.
  return {
    id,
    name,
    ownName: name,
    seat,
    kind,
    tag,
    details,
    hidden,
    tracks: unit.tracks.filter(known),
    conditions: unit.conditions.filter(known),
    at,
    facing,
    symbol,
    trail: own || !hidden ? trail : undefined,
    start: own ? start : undefined,
    plot: own ? plot : undefined,
    shown: viewer.umpire ? shown : undefined,
    lost: isLost(unit),
  };
}

function toldApart(units: SeenUnit[], { seats }: Viewer): SeenUnit[] {
  const counts = new Map<string, number>();
  for (const { name } of units) counts.set(folded(name), (counts.get(folded(name)) ?? 0) + 1);
  if (counts.size === units.length) return units;
  return units.map((unit) =>
    counts.get(folded(unit.name)) === 1 || seats.join() === unit.seat
      ? unit
      : { ...unit, name: `${unit.name} (${unit.seat})` },
  );
}

/** Of a unit that is known, only the latest marker; and none while the unit itself is in view. */
function markersOf(contacts: readonly Contact[], units: readonly SeenUnit[]): SeenContact[] {
  const inView = new Set(units.map(({ id }) => id));
  const isCurrent = (contact: Contact): boolean =>
    !inView.has(contact.unit ?? '') &&
    (!contact.known ||
      contact ===
        contacts
          .filter(({ unit, known }) => known && unit === contact.unit)
          .toSorted((a, b) => (a.lost ?? 0) - (b.lost ?? 0) || Number(!b.seat) - Number(!a.seat))
          .at(-1));
  return contacts.filter(isCurrent).flatMap((contact) => {
    const { at, known, number, lost } = contact;
    return at ? { name: contactName(contact), at, number, seat: known?.seat, symbol: known?.symbol, lost } : [];
  });
}

export function view({ units, contacts = [], map }: State, viewer: Viewer): View {
  const own = viewer.umpire ? [] : contacts.filter(({ seat }) => seat === undefined || viewer.seats.includes(seat));
  const inSight = new Set(own.flatMap(({ unit, known, lost }) => (known && lost === undefined ? unit : [])));
  const seen = units
    .filter(({ id, seat, hidden }) => !hidden || speaksFor(viewer, seat) || inSight.has(id))
    .map((unit) => unitSeenBy(unit, viewer));
  return { units: toldApart(seen, viewer), contacts: markersOf(own, seen), map };
}
