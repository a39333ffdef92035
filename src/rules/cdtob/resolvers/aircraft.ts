export const ROLES = ['fighter', 'fighter-bomber', 'light', 'anti-armour', 'strafer', 'spotter'] as const;
type Role = (typeof ROLES)[number];

/** `fragile` is a wooden, canvas or Japanese aircraft. */
export const BUILDS = ['ordinary', 'armoured', 'fragile'] as const;
type Build = (typeof BUILDS)[number];

export interface AircraftProfile {
  name: string;
  role: Role;
  build: Build;
  /** Forward-firing guns. Strafing takes two. */
  guns: number;
  /** Close-range penetration in each rating system. The author left one CD value blank. */
  penetration?: { cd?: number; bob: number };
  /** An anti-armour weapon that departs from the usual two attacks at 5. */
  weapon?: { attacks: number; hit: number };
}

export const ROLE_NAMES: Record<Role, string> = {
  fighter: 'fighter',
  'fighter-bomber': 'fighter-bomber',
  light: 'light attack',
  'anti-armour': 'anti-armour',
  strafer: 'strafer',
  spotter: 'spotter',
};

interface Load {
  antiArmour: boolean;
  /** In pounds. */
  bombs: number;
  rockets: number;
}

/** The class of a sortie's load. The author's classes overlap, so the heaviest that fits is taken. */
export function roleOf({ antiArmour, bombs, rockets }: Load): Role {
  if (antiArmour) return 'anti-armour';
  if (bombs >= 1000 || rockets >= 8) return 'fighter-bomber';
  return bombs > 0 || rockets > 0 ? 'light' : 'strafer';
}

const type = (name: string, role: Role, build: Build = 'ordinary', guns = 2): AircraftProfile => ({
  name,
  role,
  build,
  guns,
});

const tankHunter = (name: string, cd: number, bob: number, build?: Build): AircraftProfile => ({
  ...type(name, 'anti-armour', build),
  penetration: { cd, bob },
});

export const AIRCRAFT: readonly AircraftProfile[] = [
  type('Fighter-bomber', 'fighter-bomber'),
  type('Light attack', 'light'),
  type('Fighter', 'fighter'),
  type('Strafer', 'strafer'),
  type('Spotter', 'spotter', 'ordinary', 0),

  { ...type('Bü-181', 'anti-armour', 'fragile', 0), penetration: { bob: 11 }, weapon: { attacks: 1, hit: 3 } },
  tankHunter('Fw-190F (Panzerblitz I)', 7, 7, 'armoured'),
  tankHunter('Fw-190F (Panzerblitz II)', 12, 11, 'armoured'),
  tankHunter('Hs-129 (30mm)', 8, 9, 'armoured'),
  tankHunter('Hs-129 (37mm)', 7, 8, 'armoured'),
  tankHunter('Hs-129 (75mm)', 11, 12, 'armoured'),
  tankHunter('Hurricane IID', 5, 6),
  tankHunter('Il-2/37', 4, 5, 'armoured'),
  tankHunter('Ju-87G', 7, 8),
  tankHunter('Ju-88P (50mm)', 7, 9),
  tankHunter('Yak-9T', 4, 5),
  tankHunter('Yak-9K', 6, 8),

  type('Typhoon', 'fighter-bomber'),
  type('P-47', 'fighter-bomber'),
  type('Il-2', 'fighter-bomber', 'armoured'),
  type('Il-2m', 'fighter-bomber', 'armoured'),
  type('Stuka', 'fighter-bomber'),
  type('Ju-87D-5', 'fighter-bomber', 'armoured'),
  type('Fw-190', 'fighter-bomber'),
  type('Fw-190F-8', 'fighter-bomber', 'armoured'),
  type('Su-2', 'light', 'armoured'),
  type('I-16', 'light', 'fragile'),
  type('R-5', 'light', 'fragile'),
  type('Ki-30', 'light', 'fragile'),

  type('Spitfire', 'fighter'),
  type('Fw-190A', 'fighter'),
  type('Bf-109', 'fighter'),
  type('La-5', 'fighter', 'fragile'),
  type('I-153', 'fighter', 'fragile'),
  type('Fw-189', 'spotter'),
  type('Storch', 'spotter', 'fragile', 0),
  type('Auster', 'spotter', 'fragile', 0),
  type('Po-2', 'spotter', 'fragile', 0),
];
