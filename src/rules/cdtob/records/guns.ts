import { findNamed, matching, quoted, refuse, sameName } from '../../toolkit.ts';
import { type Gun, HEAVIEST_FLAK, isMachineGun } from '../resolvers/flak.ts';
import type { State } from '../state.ts';

const MOST_GUNS = 60;

export const USUAL_GUNS = ['mg', 'quad mg', '20mm', 'quad 20mm', '37mm', '40mm'];

const MOUNTS = ['single', 'twin', 'triple', 'quad'];
const BARRELS = new Map([
  ...MOUNTS.map((mount, index) => [mount, index + 1] as const),
  ['double', 2],
  ['dual', 2],
  ['quadruple', 4],
  ['zwilling', 2],
  ['drilling', 3],
  ['vierling', 4],
]);
const MOUNT = new RegExp(`\\b(?:fla[ck]?)?(${[...BARRELS.keys()].join('|')})\\b`);
const CALIBRE = /(\d+(?:\.\d+)?) ?(mm|cm)\b/;
const MACHINE_GUN = /\b(?:[hl]?mg|maxim|machine[- ]?gun)s?\b/;
const RIFLE_CALIBRE = 8;

/** A gun as players say it: `quad mg`, `37mm`, `twin 2cm`. */
function readGun(text: string): Gun | undefined {
  const words = text.toLowerCase();
  const barrels = BARRELS.get(MOUNT.exec(words)?.[1] ?? '') ?? 1;
  const [, size, unit] = CALIBRE.exec(words) ?? [];
  if (Number(size) > 0) return { calibre: Math.round(Number(size) * (unit === 'cm' ? 100 : 10)) / 10, barrels };
  return MACHINE_GUN.test(words) ? { calibre: RIFLE_CALIBRE, barrels } : undefined;
}

export function describeGun(gun: Gun): string {
  const mount = gun.barrels > 1 ? `${MOUNTS[gun.barrels - 1]} ` : '';
  return mount + (isMachineGun(gun) ? 'MG' : `${gun.calibre} mm`);
}

export interface TypedGun {
  /** A kind of gun, or a unit's name. */
  words: string;
  count: number;
  range: number;
  masked: boolean;
  moving: boolean;
}

const ENTRY =
  /^(?:(\d+) ?[x×] )?(.+?) ?(?: at |@) ?(\d+(?:\.\d+)?) ?(?:["″”]|in|inch|inches)?((?: \(?(?:masked|moving)\)?)*)$/i;

/** `quad mg at 6, 2x 37mm at 10 masked`, in firing order. */
export function readGunList(text: string): TypedGun[] {
  // A comma between two digits with no gun after it is a decimal comma.
  const entries = text
    .replace(/\s+/g, ' ')
    .replace(/(at \d+),(\d{1,2})(?= ?(?:["″”,;]|masked|moving|$))/gi, '$1.$2')
    .replace(/((?:^|[,;] |[a-z] )(?<!at )\d+),(\d ?[cm]m)/gi, '$1.$2')
    .split(/[,;]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
  const guns = entries.map((entry): TypedGun => {
    const [, count = '1', words, range, flags = ''] = ENTRY.exec(entry) ?? [];
    if (!words || Number(count) < 1) {
      refuse(`I cannot read ${quoted(entry)}. Give each gun and its range, such as “quad mg at 6, 37mm at 10”.`);
    }
    const [masked, moving] = [/masked/i.test(flags), /moving/i.test(flags)];
    return { words, count: Number(count), range: Number(range), masked, moving };
  });
  if (guns.length === 0) refuse('List the guns with their ranges, such as “quad mg at 6, 37mm at 10”.');
  if (guns.reduce((sum, { count }) => sum + count, 0) > MOST_GUNS) {
    refuse(`At most ${MOST_GUNS} guns can fire at one aircraft. List those that are in range.`);
  }
  return guns;
}

/** The reverse of `readGunList`. */
export function gunListText(guns: readonly TypedGun[]): string {
  return guns
    .map(
      ({ words, count, range, masked, moving }) =>
        `${count}x ${words} at ${range}${masked ? ' masked' : ''}${moving ? ' moving' : ''}`,
    )
    .join('; ');
}

export const kindOfGun = (state: State | undefined, typed: string): Gun | undefined =>
  state?.gunProfiles.find(({ name }) => sameName(name, typed))?.gun ?? readGun(typed);

export function findGun(state: State | undefined, typed: string): Gun {
  const profiles = state?.gunProfiles ?? [];
  const gun = kindOfGun(state, typed);
  if (gun) return gun;
  if (matching(profiles, typed, ({ name }) => name).length > 0) return findNamed(profiles, typed, 'gun').gun;
  return refuse(
    `${quoted(typed)} is not a gun that I know. Give its mount and calibre, such as quad mg, twin 20mm or 37mm.`,
  );
}

export function flakGun(table: { view: State }, typed: string): Gun {
  const gun = findGun(table.view, typed);
  if (gun.calibre <= HEAVIEST_FLAK) return gun;
  return refuse(`Guns over ${HEAVIEST_FLAK} mm cannot engage these aircraft. Add it as an ordinary stand.`);
}
