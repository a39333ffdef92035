import type { Dice } from '../../toolkit.ts';
import { passes, woundNeeds } from './casualties.ts';
import { BANDS, TOP_SPEED } from './flight.ts';

export const ARMOUR = 9;

export const HITS = ['glancing', 'penetrating'] as const;
export type Hit = (typeof HITS)[number];

export const CHARTS = {
  glancing: ['evades', 'evades', 'ailerons', 'engine-24', 'pilot-hit', 'engine-destroyed'],
  penetrating: ['evades-wildly', 'evades-wildly', 'rudder', 'engine-18', 'pilot-killed', 'engine-destroyed'],
} as const;
export type Row = (typeof CHARTS)[Hit][number] | 'unharmed';
type Effect = Exclude<Row, 'pilot-hit'> | 'pilot-unhurt' | 'club-result';

/** A club's chart, in place of one of the author's. A row that `does` nothing is for the players to apply. */
export interface ClubChart {
  name: string;
  count: number;
  sides: number;
  rows: { text: string; does?: Row }[];
  /** Each total's row, from the lowest. */
  byTotal: number[];
}
export type ClubCharts = Partial<Record<Hit, ClubChart>>;

export const EFFECT_NAMES: Record<Row | Effect, string> = {
  evades: 'pilot evades',
  'evades-wildly': 'pilot evades and may not shoot',
  ailerons: 'ailerons damaged',
  rudder: 'rudder damaged',
  'engine-24': 'engine damaged',
  'engine-18': 'engine damaged',
  'pilot-hit': 'pilot hit',
  'pilot-unhurt': 'pilot hit but unhurt',
  'pilot-killed': 'pilot killed',
  'engine-destroyed': 'engine destroyed',
  unharmed: 'no effect',
  'club-result': 'a result for the players to apply',
};

export const EVASIONS = ['none', 'straight', 'straight-no-attacks'] as const;
export type Evasion = (typeof EVASIONS)[number];
type Doom = 'pilot-killed' | 'engine-destroyed';

/** What hits have done to an aircraft. */
export interface Harm {
  ailerons: number;
  rudder: boolean;
  topSpeed: number;
  /** What the aircraft must do in its next turn. */
  evasion: Evasion;
  doom?: Doom;
}

export const UNHARMED: Readonly<Harm> = { ailerons: 0, rudder: false, topSpeed: TOP_SPEED, evasion: 'none' };

const HARM_DONE: Record<Effect, Partial<Harm>> = {
  evades: { evasion: 'straight' },
  'evades-wildly': { evasion: 'straight-no-attacks' },
  ailerons: { ailerons: 1 },
  rudder: { rudder: true },
  'engine-24': { topSpeed: BANDS.medium.upTo },
  'engine-18': { topSpeed: BANDS.slow.upTo },
  'pilot-unhurt': {},
  unharmed: {},
  'club-result': {},
  'pilot-killed': { doom: 'pilot-killed' },
  'engine-destroyed': { doom: 'engine-destroyed' },
};

export const harmOf = (effect: Effect): Harm => ({ ...UNHARMED, ...HARM_DONE[effect] });

/** Aileron hits add up; otherwise the worse result stands, and repeating it adds nothing. */
export function combined(old: Harm, fresh: Harm): Harm {
  const doom = old.doom ?? fresh.doom;
  return {
    ailerons: Math.min(BANDS.slow.turns, old.ailerons + fresh.ailerons),
    rudder: old.rudder || fresh.rudder,
    topSpeed: Math.min(old.topSpeed, fresh.topSpeed),
    evasion: EVASIONS.indexOf(old.evasion) > EVASIONS.indexOf(fresh.evasion) ? old.evasion : fresh.evasion,
    ...(doom && { doom }),
  };
}

export interface Blow {
  strength: number;
  pilotToughness: number;
  /** An aircraft at fast speed takes only glancing hits. */
  fast: boolean;
  charts?: ClubCharts;
}

function authorsRow(hit: Hit, dice: Dice): Row {
  const row = CHARTS[hit][dice.roll(6, hit === 'glancing' ? 'Glancing chart' : 'Penetrating chart') - 1] ?? 'evades';
  dice.means(EFFECT_NAMES[row]);
  return row;
}

function clubsRow({ name, count, sides, rows, byTotal }: ClubChart, dice: Dice): Row | 'club-result' {
  const row = rows[byTotal[dice.total(count, sides, name) - count] ?? 0];
  dice.means(row?.does ? row.text : `${row?.text}: for you to apply`);
  return row?.does ?? 'club-result';
}

export function rollChart(hit: Hit, { strength, pilotToughness, fast, charts }: Blow, dice: Dice): Effect {
  const chart = fast ? 'glancing' : hit;
  const clubs = charts?.[chart];
  const row = clubs ? clubsRow(clubs, dice) : authorsRow(chart, dice);
  if (row !== 'pilot-hit') return row;

  return passes(1, woundNeeds(strength, pilotToughness), 'Wound', dice) ? 'pilot-killed' : 'pilot-unhurt';
}

/** One hit against the aircraft's armour: equal glances, more penetrates, less does nothing. */
export function strike(blow: Blow, dice: Dice): Effect | 'no-effect' {
  const total = dice.roll(6, 'Armour') + blow.strength;
  if (total < ARMOUR) return 'no-effect';
  const hit = total === ARMOUR ? 'glancing' : 'penetrating';
  dice.means(blow.fast ? 'glancing' : hit);
  return rollChart(hit, blow, dice);
}
