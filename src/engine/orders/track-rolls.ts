// A roll with a unit's tracks in it: `{guns}d6 4+`.
import { refuse } from '../../report/refusal.ts';
import type { Order } from '../../report/report.ts';
import type { RuleSet } from '../contract/rule-set.ts';
import type { Table } from '../contract/table.ts';
import { findNamed } from '../names.ts';
import { actor, withActor } from './actors.ts';

export interface FilledRoll {
  dice: string;
  /** What the roll is called, and whose it is. */
  name?: string;
  /** Its dice would give away a secret track, or a hidden unit. */
  secret: boolean;
}

const TRACK = /\{([^{}]*\p{L}[^{}]*)\}/gu;

export const needsUnit = (dice: string): boolean => dice.search(TRACK) >= 0;

/** For checking a roll before there is a unit. */
export const withAnyTracks = (dice: string): string => dice.replace(TRACK, '4');

/** If the order names no unit, it is the caller's only one that has the tracks, or else they are asked. */
export function withTracksOf({ records }: RuleSet, table: Table, { dice, name }: FilledRoll, order: Order): FilledRoll {
  return withActor(order, (input): FilledRoll => {
    const unit = actor(table, input.unit?.toString(), 'unit');
    let secret = unit.hidden === true;
    const filled = dice.replace(new RegExp(`([+\\-−] ?)?${TRACK.source}`, 'gu'), (_, sign = '', typed: string) => {
      const track = findNamed(records.tracks?.of(unit) ?? [], typed, `track of ${unit.name}`);
      secret ||= track.secret;
      if (track.value >= 0) return `${sign}${track.value}`;
      if (!sign) refuse(`${unit.name}’s ${track.name} is ${track.value}, which cannot go there in a roll.`);
      return `${sign.startsWith('+') ? '-' : '+'}${-track.value}`;
    });
    return { dice: filled, name: name ? `${name}, for ${unit.name}` : `For ${unit.name}`, secret };
  }).held;
}
