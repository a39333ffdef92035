import { decimal, type Field, flag, integer, measured, type Option, option, type ValuesOf } from '../toolkit.ts';

export const strengthField = (description: string): Field<number> => integer(description, 1, 10);
export const rangeField = (description: string): Field<number> => measured('inches', decimal(description, 0, 200));
export const shotsField = (description: string): Field<number> => integer(description, 1, 10);

const house = (initial: number, field: Field<number>): Option<number> => option('house', initial, field);
const range = (weapon: string, inches: number): Option<number> =>
  house(inches, rangeField(`${weapon} range in inches`));
const strength = (weapon: string, value: number): Option<number> => house(value, strengthField(`${weapon} Strength`));
const shots = (weapon: string, count: number): Option<number> => house(count, shotsField(`${weapon} shots`));

export const OPTIONS = {
  'ace-bonus': option('ruling', 1, integer('Added to an ace pilot’s rolls to hit', 0, 3)),
  'drop-when-leaving': option('ruling', true, flag('An aircraft that flies off the table may still drop on its path')),
  'directly-below': option('ruling', 1, decimal('A base within this many inches counts as directly below', 0, 6)),
  'crash-on-the-spot': option('ruling', false, flag('A crash that rolls a HIT falls on the spot')),
  'pilot-toughness': option('ruling', 3, strengthField('A pilot’s Toughness')),
  'ace-kills': house(5, integer('Kills that make a pilot an ace', 1, 80)),
  'rear-arc': house(180, integer('Degrees covered by an observer’s gun, centred astern', 1, 360)),
  rearming: option('house', true, flag('A whole turn parked reloads bombs and grenades')),
  'ground-war': option('house', false, flag('On the bot’s table, move troops freely by your own ground rules')),
  base: house(1, decimal('Inches across every base on the bot’s table', 0.25, 3)),
  'troop-move': house(6, decimal('Inches that troops move on the bot’s table', 0, 48)),
  'aircraft-points': house(3, integer('Points for an aircraft downed', 0, 20)),
  'target-points': house(3, integer('Points for a target destroyed', 0, 20)),
  'troops-points': house(1, integer('Points for a ground unit destroyed', 0, 20)),
  skill: house(3, integer('Ballistic Skill of troops, and of aircrew with hand weapons', 1, 5)),
  toughness: house(3, strengthField('A soldier’s Toughness')),
  'target-toughness': house(5, strengthField('The Toughness of a dump, bridge or other target')),
  leadership: house(7, integer('Leadership, for pinning tests', 2, 12)),
  'cover-save': house(4, integer('The save that cover gives; 7 for none', 2, 7)),
  'partly-covered': house(4, integer('The roll that hits a model partly under a marker', 1, 7)),
  'small-marker': house(3, decimal('Inches across a grenade’s marker', 1, 12)),
  'large-marker': house(5, decimal('Inches across the marker of a bomb or a crash', 1, 12)),
  'grenade-strength': strength('Grenade', 3),
  'shell-strength': strength('Bomb and crash', 5),
  pinning: option('house', true, flag('Troops hit by a bomb or a crash test for pinning')),
  'pistol-range': range('Pistol', 12),
  'pistol-strength': strength('Pistol', 3),
  'pistol-shots': shots('Pistol', 1),
  'rifle-range': range('Rifle', 24),
  'rifle-strength': strength('Rifle', 3),
  'rifle-shots': shots('Rifle', 1),
  'carbine-range': range('Carbine', 18),
  'carbine-strength': strength('Carbine', 3),
  'carbine-shots': shots('Carbine', 1),
  'shotgun-range': range('Shotgun', 12),
  'shotgun-strength': strength('Shotgun', 3),
  'shotgun-shots': shots('Shotgun', 2),
  'lmg-range': range('LMG', 24),
  'lmg-strength': strength('LMG and aircraft gun', 4),
  'lmg-shots': shots('LMG', 2),
  'hmg-range': range('HMG', 36),
  'hmg-strength': strength('HMG', 4),
  'hmg-shots': shots('HMG', 4),
};

export type Options = ValuesOf<typeof OPTIONS>;
