import { refuse } from '../../report/refusal.ts';
import type { Value } from '../../report/report.ts';
import { optionName } from '../../report/text.ts';
import { decimal, type Field, readValue, shownValue } from '../contract/inputs.ts';
import type { Correction, Records } from '../contract/rule-set.ts';
import type { Kit, Play, Unit } from '../contract/table.ts';
import { LARGEST_TRACK } from '../contract/tracks.ts';
import { speaksFor } from '../facts.ts';
import { checkedName, findNamed } from '../names.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { fixTags } from '../tags.ts';
import { audienceOf, findUnit, type OfKind, refuseTakenName, unitById } from '../units.ts';

export interface CorrectionMakers<K extends Kit> {
  ofUnit<Kind extends K['state']['units'][number]['kind'], Of extends Value>(
    kinds: readonly Kind[],
    name: string,
    field: Field<Of>,
    set: (unit: OfKind<K['state']['units'][number], Kind>, value: Of, play: Play<K>) => void,
    as?: 'secret',
  ): Correction<K>;
  ofGame<Of extends Value>(name: string, field: Field<Of>, set: (play: Play<K>, value: Of) => void): Correction<K>;
}

/** The engine checks the value against the field, and the unit against the kinds, before `set` sees them. */
export function correctionsFor<K extends Kit>(): CorrectionMakers<K> {
  return {
    ofUnit: (kinds, name, field, set, as) => ({
      name,
      field,
      kinds,
      secret: as === 'secret',
      set: (value, unit, play) => set(unit as Parameters<typeof set>[0], value as Parameters<typeof set>[1], play),
    }),
    ofGame: (name, field, set) => ({
      name,
      field,
      set: (value, _unit, play) => set(play, value as Parameters<typeof set>[1]),
    }),
  };
}

export function correctionsOf({ corrections, tracks }: Records<Kit>, unit: Unit | undefined): Correction[] {
  const own = ((unit && tracks?.of(unit)) || []).map(
    ({ name, value, secret }): Correction => ({
      name,
      field: decimal(`Now ${value}`, -LARGEST_TRACK, LARGEST_TRACK),
      secret,
      set: (typed, held, play) => held && tracks?.set(play, held, name, Number(typed)),
    }),
  );
  return [...corrections.filter(({ kinds }) => (unit ? kinds?.includes(unit.kind) : !kinds)), ...own];
}

export function correct(session: Session, unitName: string | undefined, what: string, typed: string): void {
  const seen = unitName === undefined ? undefined : findUnit(session.table, unitName);
  powers.correct(session, seen);
  const known = correctionsOf(session.rules.records, seen);
  if (!seen && known.length === 0) refuse(`Name the unit to correct with ${optionName('unit')}.`);
  const correction = findNamed(
    known,
    what,
    seen ? `value of ${seen.name}` : 'value of the game (name a unit for more)',
  );
  const value = readValue(correction.name, correction.field, typed);
  const wish = seen?.hidden
    ? `correct ${session.openName(seen)}`
    : `correct ${seen?.name ?? 'the game'}’s ${correction.kinds || !correction.secret ? correction.name : 'secret track'}${correction.secret ? '' : ` to ${shownValue(value)}`}`;
  if (!hasConsent(session, powers.correct(session, seen, correction.secret), wish, { oneOfMany: true })) return;
  const headline = `${session.actorName} corrects ${seen?.name ?? 'the game'}`;
  const change = `${headline}: ${correction.name} is now ${shownValue(value)}`;
  const play = session.play();
  if (!seen?.hidden) play.tell('everyone', { headline: correction.secret ? headline : change });
  if (seen && (correction.secret || seen.hidden)) play.tell([seen.seat], { headline: change });
  play.involve(seen);
  correction.set(value, seen && unitById(play.state, seen.id), play);
  session.advance();
}

export function renameUnit(session: Session, typed: string, newName: string): void {
  const { table } = session;
  const seen = findUnit(table, typed);
  if (!speaksFor(table.viewer, seen.seat)) refuse(`${seen.name} belongs to ${seen.seat}, who can rename it.`);
  const name = checkedName(newName, 'unit');
  refuseTakenName(
    table.view.units.filter(({ id }) => id !== seen.id),
    name,
  );
  const play = session.play();
  const unit = unitById(play.state, seen.id);
  session.concerns(unit);
  play.tell(audienceOf(unit), { headline: `${unit.name} is now called ${name}` });
  if (!unit.hidden) fixTags(play.state.units);
  unit.name = name;
}

export function removeUnit(session: Session, typed: string): void {
  const seen = findUnit(session.table, typed);
  if (session.scenario || !speaksFor(session.viewer, seen.seat)) powers.correct(session, seen);
  const play = session.play();
  const unit = unitById(play.state, seen.id);
  if (!unit.hidden) fixTags(play.state.units);
  play.state.units = play.state.units.filter((other) => other !== unit);
  session.concerns(unit);
  play.tell(audienceOf(unit), { headline: `${session.actorName} removes ${unit.name} from the game` });
  session.rules.records.onRemove?.(play, unit);
  session.advance();
}
