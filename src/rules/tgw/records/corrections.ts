import type { Correction, Field, Value } from '../../toolkit.ts';
import {
  claimKills,
  correctionsFor,
  decimal,
  flag,
  integer,
  oneOf,
  poseCorrections,
  refuse,
  text,
} from '../../toolkit.ts';
import type { TgwKit, TgwPlay } from '../kit.ts';
import { open } from '../map/layout.ts';
import { EVASIONS } from '../resolvers/damage.ts';
import { BANDS, LEAST_SPEED, TOP_SPEED } from '../resolvers/flight.ts';
import { type Aircraft, CREW, MUNITIONS, PINNINGS, type TgwUnit, WHEREABOUTS } from '../state.ts';
import { crewOf } from './aircraft.ts';
import { AIRCRAFT_FIELDS, FIT_FIELDS, fitted, freshSortie, TROOPS_FIELDS } from './muster.ts';
import { findWeapon, MOST } from './profiles.ts';

const { ofUnit } = correctionsFor<TgwKit>();

/** A correction that is a change to some of a unit's own properties. */
function change<Kind extends TgwUnit['kind'], Of extends Value>(
  kinds: readonly Kind[],
  name: string,
  field: Field<Of>,
  changes: (value: Of, unit: TgwUnit & { kind: Kind }, play: TgwPlay) => Partial<TgwUnit & { kind: Kind }>,
): Correction<TgwKit> {
  return ofUnit(kinds, name, field, (unit, value, play) => Object.assign(unit, changes(value, unit, play)));
}

const AIRCRAFT = ['aircraft'] as const;
const GROUND = ['troops', 'target'] as const;
const TROOPS = ['troops'] as const;
const ANY = [...AIRCRAFT, ...GROUND] as const;

const harm = <Of extends Value>(
  name: string,
  field: Field<Of>,
  changes: (value: Of) => Partial<Aircraft['harm']>,
): Correction<TgwKit> =>
  change(AIRCRAFT, name, field, (value, unit) => ({ harm: { ...unit.harm, ...changes(value) } }));

const FIT_NAMES = { bombs: 'bomb-load', grenades: 'grenade-load' } as Record<string, string | undefined>;
const fitCorrections = Object.entries<Field>(FIT_FIELDS).map(([key, field]) =>
  change(AIRCRAFT, FIT_NAMES[key] ?? key, field, (value, unit, play) => ({
    fit: fitted(unit.fit, { [key]: value }, play.options, play.state),
  })),
);

export const corrections: Correction<TgwKit>[] = [
  change(AIRCRAFT, 'speed', decimal('Inches flown in its last move', LEAST_SPEED, TOP_SPEED), (speed) => ({ speed })),
  ...MUNITIONS.map((kind) =>
    change(AIRCRAFT, `${kind}s`, integer('How many are left', 0, MOST[`${kind}s`]), (count, { left }) => ({
      left: { ...left, [kind]: count },
    })),
  ),
  harm('ailerons', integer('Turns lost to aileron damage', 0, BANDS.slow.turns), (ailerons) => ({ ailerons })),
  harm('rudder', flag('The rudder is damaged'), (rudder) => ({ rudder })),
  harm('top-speed', integer('The most that its engine allows', BANDS.slow.upTo, TOP_SPEED), (topSpeed) => ({
    topSpeed,
  })),
  change(AIRCRAFT, 'doom', oneOf('Why it will crash', ['none', 'pilot-killed', 'engine-destroyed']), (doom, unit) => ({
    harm: { ...unit.harm, doom: doom === 'none' ? undefined : doom },
    where: doom !== 'none' && unit.where === 'landed' ? 'crashed' : unit.where,
  })),
  change(AIRCRAFT, 'evasion', oneOf('What it must do in its next move', EVASIONS), (evasion, unit) => ({
    harm: { ...unit.harm, evasion },
    evading: 'none' as const,
  })),
  change(AIRCRAFT, 'where', oneOf('Where it is', WHEREABOUTS), (where) => ({ where })),
  change(AIRCRAFT, 'ace', AIRCRAFT_FIELDS.ace, (ace) => ({ ace })),
  ofUnit(AIRCRAFT, 'kills', AIRCRAFT_FIELDS.kills, (unit, kills, { options }) => {
    claimKills(unit, kills);
    unit.ace ||= kills >= options['ace-kills'];
  }),
  change(AIRCRAFT, 'moved', flag('It has moved this turn'), (moved, { thisTurn }) => ({
    thisTurn: { ...freshSortie(), moved, acted: thisTurn.acted },
  })),
  change(AIRCRAFT, 'turns-made', integer('Turns tried in this move', 0, BANDS.slow.turns), (turns, { thisTurn }) => ({
    thisTurn: { ...thisTurn, turns },
  })),
  change(AIRCRAFT, 'used-runway', flag('It has landed or taken off this turn'), (usedRunway, { thisTurn }) => ({
    thisTurn: { ...thisTurn, usedRunway },
  })),
  ...CREW.map((man) =>
    change(AIRCRAFT, `${man}-acted`, flag('He has had his action this turn'), (acted, unit) => ({
      thisTurn: {
        ...unit.thisTurn,
        acted: crewOf(unit).filter((each) => (each === man ? acted : unit.thisTurn.acted.includes(each))),
      },
    })),
  ),
  ...fitCorrections,
  change(GROUND, 'models', integer('Models left', 0, MOST.models), (models) => ({ models })),
  change(GROUND, 'toughness', TROOPS_FIELDS.toughness, (toughness) => ({ toughness })),
  change(GROUND, 'cover', TROOPS_FIELDS.cover, (cover) => ({ cover })),
  change(TROOPS, 'weapon', text('Its weapon'), (typed, _unit, play) => ({
    weapon: findWeapon(typed, play.options, play.state).name,
  })),
  change(TROOPS, 'weapons', TROOPS_FIELDS.weapons, (weapons) => ({ weapons })),
  change(TROOPS, 'skill', TROOPS_FIELDS.skill, (skill) => ({ skill })),
  change(TROOPS, 'pinned', oneOf('The turn that it must sit out', PINNINGS), (pinned) => ({ pinned })),
  change(TROOPS, 'fired', flag('It has fired this turn'), (fired) => ({ fired })),
  change(TROOPS, 'moved', flag('It has moved this turn'), (moved) => ({ moved })),
  // The last path no longer leads there.
  ...poseCorrections(
    open,
    ANY,
    ({ pose }) => pose,
    (unit, pose) => Object.assign(unit, { pose }, unit.kind === 'aircraft' && { lastFlight: undefined }),
  ),
  ofUnit(ANY, 'side-hits', integer('Hits that its side has scored', 0, 9999), ({ seat }, hits, { state, scenario }) => {
    state.hits[seat] = scenario ? hits : refuse('Only the bot’s table counts hits.');
  }),
];
