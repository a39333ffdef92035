import type { VeteranRules } from '../../toolkit.ts';
import type { CdtobKit } from '../kit.ts';
import type { Aircraft, Stand } from '../state.ts';
import { describeAircraft, describeStand } from './describe.ts';
import { newStand } from './stands.ts';

/** A unit with nothing left on it of the battle that it fought. */
const rested = (unit: Aircraft | Stand): Aircraft | Stand =>
  unit.kind === 'aircraft' ? { ...unit, sortie: null } : newStand({ ...unit, cover: 'open', ground: 'open' });

const makeOf = (unit: Aircraft | Stand): unknown[] =>
  unit.kind === 'aircraft' ? [unit.profile.name] : [unit.type, unit.armour, unit.controller, unit.gun === null];

const summaryOf = (unit: Aircraft | Stand): string =>
  unit.kind === 'aircraft' ? describeAircraft(unit) : describeStand(unit, 1);

/** A scenario fixes its own forces, so there a veteran is only the crew. */
export const veterans: VeteranRules<CdtobKit, Aircraft | Stand> = {
  serviceOf(unit) {
    const record = rested(unit);
    const lost = unit.kind === 'aircraft' ? unit.lost : unit.fate === 'eliminated';
    return { summary: lost && unit.kind === 'stand' ? 'eliminated' : summaryOf(record), lost, record };
  },
  fits: (record, unit, spare) =>
    record.kind === unit.kind && (!spare || makeOf(record).every((part, index) => part === makeOf(unit)[index])),
  add(record, identity, play) {
    const unit = { ...record, ...identity, id: play.newUnitId() };
    play.state.units.push(unit);
    return unit;
  },
  apply(record, unit) {
    if (record.kind === 'aircraft') Object.assign(unit, { pilot: record.pilot, kills: record.kills });
    else Object.assign(unit, { quality: record.quality, morale: record.morale });
    return summaryOf(rested(unit));
  },
};
