import { type Dice, fold, within } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { AircraftProfile } from './aircraft.ts';
import { lostToFlak, type Quality } from './hit-results.ts';

export interface Gun {
  /** In millimetres. Anything under 20 is a machine gun, heavy or not. */
  calibre: number;
  barrels: number;
}

export interface FlakShot {
  name: string;
  gun: Gun;
}

interface FlakTarget {
  profile: AircraftProfile;
  pilot: Quality;
}

export interface FlakOutcome {
  fate: 'attacks' | 'aborted' | 'shot down';
  penalty: number;
  /** How many guns took their shot. The rest hold fire once the aircraft has turned away. */
  fired: number;
}

export const HEAVIEST_FLAK = 56;
export const MASKING_DISTANCE = 3;
const SAVE = 7;

export const isMachineGun = (gun: Gun): boolean => gun.calibre < 20;

export function reachOf(gun: Gun): number {
  if (isMachineGun(gun)) return 10;
  return gun.calibre <= 30 ? 15 : 20;
}

interface Siting {
  /** To the aircraft's final target point. */
  range: number;
  moving: boolean;
  masked: boolean;
}

/** Why a gun has no shot, if it has none. */
export function whyGunIsSilent(gun: Gun, { range, moving, masked }: Siting): string | undefined {
  if (gun.calibre > HEAVIEST_FLAK) return `guns over ${HEAVIEST_FLAK} mm cannot follow a low aircraft`;
  if (moving) return 'it has movement orders';
  if (!within(range, reachOf(gun))) return `it is out of range, reaching only ${reachOf(gun)}″`;
  if (masked) return `terrain within ${MASKING_DISTANCE}″ masks it`;
  return undefined;
}

export function allowsSave(gun: Gun, { build }: AircraftProfile, rules: Options): boolean {
  if (isMachineGun(gun) && gun.barrels <= 2 && build !== 'fragile') return true;
  // The author's example gives an Hs-129 no save against a quad machine gun.
  return build === 'armoured' && gun.calibre <= 25 && (!isMachineGun(gun) || rules['strict-saves']);
}

type Effect = Omit<FlakOutcome, 'fired'>;
const NOTHING: Effect = { fate: 'attacks', penalty: 0 };

function shoot({ name, gun }: FlakShot, { profile, pilot }: FlakTarget, rules: Options, dice: Dice): Effect {
  let face = dice.roll(10, name);
  if (face === 4 && gun.barrels >= 3) {
    dice.means('roll again');
    face = dice.roll(10, 'Re-roll');
  }
  const aborts = face >= 9;
  const spoilsAim = face <= 3 && profile.role !== 'spotter';
  dice.means(aborts ? 'abort' : spoilsAim ? `−${face}` : 'no effect');
  if (!aborts && !spoilsAim) return NOTHING;

  if (allowsSave(gun, profile, rules)) {
    const saved = dice.roll(10, `Save on ${SAVE}+`) >= SAVE;
    dice.means(saved ? 'saved' : 'failed');
    if (saved) return NOTHING;
  }
  if (spoilsAim) return { fate: 'attacks', penalty: face };
  return { fate: face === 10 && lostToFlak(pilot, rules, dice) ? 'shot down' : 'aborted', penalty: 0 };
}

/** Each gun in turn, until the aircraft aborts. Penalties add up. */
export function flak(shots: readonly FlakShot[], target: FlakTarget, rules: Options, dice: Dice): FlakOutcome {
  const start: FlakOutcome = { ...NOTHING, fired: 0 };
  return fold(dice, 'flak', shots.length, start, (soFar, index) => {
    const shot = shots[index];
    if (!shot || soFar.fate !== 'attacks') return soFar;
    const { fate, penalty } = dice.step(`gun ${index}`, () => shoot(shot, target, rules, dice));
    return { fate, penalty: fate === 'attacks' ? soFar.penalty + penalty : 0, fired: index + 1 };
  });
}
