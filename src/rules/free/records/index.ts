import { type Detail, type Records, type Report, strong, type Table, type VeteranRules } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { isLost, type RecordCard } from '../state.ts';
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

function secrets({ view }: Table<FreeKit>): Report[] {
  const reasons = view.units.flatMap((unit) => {
    const summary = summaryOf(unit, true);
    return summary ? `${strong(unit.name)}: ${summary}` : [];
  });
  return reasons.length > 0 ? [{ headline: 'Secret on the record cards', reasons, tone: 'secret' }] : [];
}

export const records: Records<FreeKit> = {
  describe: (unit) => openSummary(unit, unit.lost),
  secrets,
  corrections: [],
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
};
