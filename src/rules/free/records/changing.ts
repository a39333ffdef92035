import {
  audienceOf,
  type Choice,
  type Effect,
  listed,
  type Play,
  quoted,
  type Report,
  type SeatId,
  sameName,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { lookAround, watchersOf } from '../map/sighting.ts';
import { changed } from '../resolvers/change.ts';
import { type FreeUnit, isLost, LOST } from '../state.ts';
import { cardButton } from './card.ts';
import { type Change, readEffect } from './change-language.ts';

/** One thing that has changed on a card. */
export interface Line {
  text: string;
  secret: boolean;
  dice?: string;
}

function changeTrack(
  play: Play<FreeKit>,
  unit: FreeUnit,
  { track: name, sign, amount }: Extract<Change, { track: string }>,
  hidden: boolean,
): Line[] {
  const track = unit.tracks.find((each) => each.name === name);
  if (!track) throw new Error(`No such track: ${name}`);
  const source = hidden || track.secret || unit.hidden ? play.secretDice : play.dice;
  const { value, dice } = changed(track.value, sign, amount, (sides) => source.roll(sides, name));
  source.takeLine();
  const text = `${name} ${track.value} → ${value}`;
  track.value = value;
  if (!hidden || track.secret || !dice) return [{ text, secret: track.secret, dice }];
  return [
    { text, secret: false },
    { text, secret: true, dice },
  ];
}

function changeCondition(
  play: Play<FreeKit>,
  unit: FreeUnit,
  { condition: name, gained }: Extract<Change, { condition: string }>,
  hidden: boolean,
): Line[] {
  const old = unit.conditions.find((condition) => sameName(condition.name, name));
  if (!gained && !old) return [];
  unit.conditions = unit.conditions.filter((condition) => condition !== old);
  if (name === LOST || old?.name === LOST) {
    if (gained) unit.conditions.push({ name: LOST, secret: false });
    return [];
  }
  if (!gained) return [{ text: `no longer ${name}`, secret: old?.secret ?? false }];
  // What the table knows stays known, and a secret condition that is given again openly is announced.
  const secret = hidden && (old?.secret ?? true);
  if (old?.secret && !secret) play.reveal();
  unit.conditions.push({ name, secret });
  return [{ text: name, secret: hidden }];
}

/** `hidden` is whether the cause is a secret, which then covers its dice and any condition that it brings. */
export const changeUnit = (play: Play<FreeKit>, unit: FreeUnit, changes: readonly Change[], hidden: boolean): Line[] =>
  changes.flatMap((change) =>
    'track' in change ? changeTrack(play, unit, change, hidden) : changeCondition(play, unit, change, hidden),
  );

/** The table is told that a unit is lost, but not which secret track did it. */
export function tellLoss(play: Play<FreeKit>, unit: FreeUnit, wasLost: boolean): void {
  if (isLost(unit) === wasLost) return;
  if (unit.hidden || unit.tracks.some(({ secret, limit }) => secret && limit)) play.reveal();
  const report: Report = wasLost
    ? { headline: `${unit.name} is back in play` }
    : { headline: `${unit.name} is lost`, tone: 'bad' };
  play.tell(audienceOf(unit), report, unit.hidden ? 'unannounced' : undefined);
  for (const seat of watchersOf(play.state, unit))
    play.tell([seat], { ...report, headline: `${seat} sees that ${report.headline}` }, 'unannounced');
  lookAround(play);
}

interface Telling {
  wasLost: boolean;
  /** The table's headline, if it would otherwise hear nothing. */
  otherwise?: string;
  as?: 'routine';
  /** Its secret part is routine. */
  quiet?: boolean;
}

export function tellChanges(play: Play<FreeKit>, unit: FreeUnit, lines: readonly Line[], telling: Telling): void {
  const { wasLost, otherwise, as, quiet } = telling;
  const choices: Choice[] | undefined = as ? undefined : [cardButton(unit)];
  for (const secret of [false, true]) {
    const some = lines.filter((line) => line.secret === secret);
    const audience = secret ? [unit.seat] : audienceOf(unit);
    const headline = `${unit.name}: ${some.map(({ text }) => text).join(', ')}`;
    const dice = some.flatMap((line) => line.dice ?? []).join(' · ') || undefined;
    const report: Report = { headline, dice, choices, tone: secret ? 'secret' : undefined };
    const unseen = secret || unit.hidden;
    if (some.length > 0)
      play.tell(audience, report, unseen && quiet ? 'routine' : (as ?? (unit.hidden ? 'unannounced' : undefined)));
    else if (!secret && otherwise && isLost(unit) === wasLost) play.tell(audience, { headline: otherwise }, 'routine');
  }
  tellLoss(play, unit, wasLost);
}

export function applyEffect(play: Play<FreeKit>, unit: FreeUnit, { texts, audience }: Effect): void {
  const wasLost = isLost(unit);
  const left: string[] = [];
  const lines = texts.flatMap((text) => {
    const read = readEffect(text, unit);
    left.push(...read.left);
    return changeUnit(play, unit, read.changes, audience !== 'everyone');
  });
  tellChanges(play, unit, lines, { wasLost });
  if (left.length === 0) return;
  // That a part did not apply says which tracks the unit lacks.
  const readers = audience === 'everyone' || audience.includes(unit.seat) ? [unit.seat] : [];
  play.tell(readers, { headline: `${unit.name}: ${listed(left.map(quoted))} stays as text` }, 'routine');
}

export function endTurn(play: Play<FreeKit>, seats: readonly SeatId[]): void {
  for (const unit of play.state.units.filter((each) => seats.includes(each.seat) && !isLost(each))) {
    const changes = unit.tracks.flatMap(({ name, eachTurn }): Change[] =>
      eachTurn ? [{ track: name, sign: '+', amount: eachTurn }] : [],
    );
    tellChanges(play, unit, changeUnit(play, unit, changes, false), { wasLost: false, as: 'routine' });
  }
}
