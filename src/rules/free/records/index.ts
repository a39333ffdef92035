import { type Detail, type Records, type Report, strong, type Table, type VeteranRules } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { whereText } from '../map/ground.ts';
import { courseText } from '../map/moving.ts';
import { lookAround } from '../map/sighting.ts';
import { isLost, type RecordCard } from '../state.ts';
import type { SeenUnit } from '../view.ts';
import { summaryOf } from './card.ts';
import { isChange } from './change-language.ts';
import { applyEffect, changeUnit, endTurn, tellLoss } from './changing.ts';
import { roster } from './roster.ts';
import { addUnit } from './units.ts';

const openSummary = (card: RecordCard, lost: boolean): string =>
  [lost && 'lost', summaryOf(card, false)].filter(Boolean).join(', ') || 'in play';

/** A card carries over as it stands. Repairs are for the campaign's people to make. */
const veterans: VeteranRules<FreeKit, RecordCard & { details?: Detail[] }> = {
  secret: true,
  serviceOf(unit) {
    const { tracks, conditions, details } = unit;
    return { summary: openSummary(unit, false), lost: isLost(unit), record: { tracks, conditions, details } };
  },
  fits: () => true,
  add: (_record, identity, play) => addUnit(play, identity, { tracks: [], conditions: [] }),
  apply(record, unit) {
    const { tracks, conditions, details = unit.details } = structuredClone(record);
    Object.assign(unit, { tracks, conditions }, details && { details });
    return openSummary(unit, false);
  },
};

function describe(unit: SeenUnit, { view: { map } }: Table<FreeKit>): string {
  return `${openSummary(unit, unit.lost)}${map && unit.at ? `, at ${whereText(map, unit.at)}` : ''}`;
}

function secrets(table: Table<FreeKit>): Report[] {
  const { units, contacts, map } = table.view;
  const about = (line: (unit: SeenUnit) => string | false | undefined): string[] =>
    units.flatMap((unit) => (line(unit) ? `${strong(unit.name)}: ${line(unit)}` : []));
  const lists = {
    'Secret on the record cards': about((unit) => summaryOf(unit, true)),
    'Hidden units': about((unit) => unit.hidden && `${unit.seat}’s, ${describe(unit, table)}`),
    Contacts: contacts.flatMap(({ name, at, lost }) =>
      map ? `${strong(name)}: ${whereText(map, at)}${lost === undefined ? '' : `, last seen in turn ${lost}`}` : [],
    ),
    'Plotted moves': about((unit) => map && unit.plot && courseText(map, unit, unit.plot)),
  };
  return Object.entries(lists).flatMap(([headline, reasons]): Report[] =>
    reasons.length > 0 ? [{ headline, reasons, tone: 'secret' }] : [],
  );
}

export const records: Records<FreeKit> = {
  describe,
  secrets,
  corrections: [],
  onRemove(play, { hidden }) {
    // Whether anybody had it in sight must not show in what can be undone.
    if (hidden) play.reveal();
    lookAround(play);
  },
  tracks: {
    of: (unit) => unit.tracks,
    set(play, unit, track, value) {
      const wasLost = isLost(unit);
      changeUnit(play, unit, [{ track, sign: '=', amount: value }], false);
      tellLoss(play, unit, wasLost);
    },
    isChange,
    apply: applyEffect,
  },
  roster,
  veterans,
  endTurn,
  closeTurn(play) {
    // An empty seat whose units are all hidden has no turn of its own to end.
    const unseen = (seat: string): boolean => play.state.units.every((unit) => unit.seat !== seat || unit.hidden);
    endTurn(
      play,
      play.seats.filter((seat) => !play.playing.includes(seat) && unseen(seat)),
    );
  },
};
