import { capitalised, quoted, refuse } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { LOWEST_ABILITY, ROLE_NAMES, ROLES, type Role } from '../resolvers/crew.ts';
import { TYPES } from '../resolvers/flying.ts';
import { GUN_NAMES, GUNS } from '../resolvers/guns.ts';
import {
  type Aircraft,
  ability,
  ENGINES,
  type Engine,
  hasBombsight,
  hasHydraulics,
  hasPower,
  limitsOf,
} from './aircraft.ts';

const PLAIN_DAMAGE = [
  'none',
  'structure',
  'stall',
  'destroy',
  'controls',
  'bombsight',
  'undercarriage',
  'compass',
] as const;
const PLAIN_GREMLINS = ['failure', 'cloud', 'icing', 'off-course', 'repair', 're-roll'] as const;
const SYSTEMS: readonly string[] = ['engine', 'leak', 'controls', 'bombsight', 'undercarriage', 'compass'];

export type Damage =
  | { is: (typeof PLAIN_DAMAGE)[number] }
  | { is: 'crew'; role: Role; by: number }
  | { is: 'engine'; engine: Engine }
  | { is: 'leak'; fuel: number };
export type Effect = Damage | { is: (typeof PLAIN_GREMLINS)[number] } | { is: 'wind'; fuel: number };

function readOne(phrase: string): Effect | undefined {
  const plain = [...PLAIN_DAMAGE, ...PLAIN_GREMLINS].find((word) => word === phrase);
  if (plain) return { is: plain };
  const engine = ENGINES.find((name) => phrase === `engine ${name}`);
  if (engine) return { is: 'engine', engine };
  const [, man, by] = /^crew (\S+) ([+-]\d)$/.exec(phrase) ?? [];
  const role = ROLES.find((name) => name === man);
  if (role) return { is: 'crew', role, by: Number(by) };
  const [, word, fuel] = /^(leak|headwind|tailwind) (\d\d?)$/.exec(phrase) ?? [];
  if (word === 'leak') return { is: 'leak', fuel: Number(fuel) };
  return word ? { is: 'wind', fuel: Number(fuel) * (word === 'headwind' ? 1 : -1) } : undefined;
}

export const isDamage = (effect: Effect): effect is Damage =>
  effect.is !== 'wind' && !PLAIN_GREMLINS.some((word) => word === effect.is);

export const isSystem = ({ is }: Effect): boolean => SYSTEMS.includes(is);

/** Reads a card's effects, such as `structure; crew pilot -1`. */
export function readEffects(deck: string, written = ''): Effect[] {
  const phrases = written.toLowerCase().replaceAll('−', '-').split(/[;,]/);
  return phrases
    .map((phrase) => phrase.trim().replace(/\s+/g, ' '))
    .filter(Boolean)
    .map((phrase) => {
      const effect = readOne(phrase);
      if (effect && (deck === 'gremlin' || isDamage(effect))) return effect;
      const gremlins = deck === 'gremlin' ? [...PLAIN_GREMLINS, 'headwind 2', 'tailwind 2'] : [];
      const known = [...PLAIN_DAMAGE, 'crew pilot -1', 'engine port-outer', 'leak 2', ...gremlins].join(', ');
      return refuse(
        `${quoted(phrase)} is not the effect of a ${deck} card. Use effects such as ${known}, or leave it empty.`,
      );
    });
}

/** One deck serves both types, so a card may name a man or an engine that the aircraft does not have. */
function manAboard({ kind }: Aircraft, role: Role): Role {
  if (kind === 'lancaster') return role === 'radar' ? 'wireless' : role;
  if (role === 'pilot' || role === 'engineer') return 'pilot';
  return role === 'navigator' || role === 'bomb-aimer' ? 'navigator' : 'radar';
}

export const engineAboard = ({ kind }: Aircraft, engine: Engine): Engine =>
  kind === 'lancaster' ? engine : engine.startsWith('port') ? 'port-inner' : 'starboard-inner';

const engineName = ({ kind }: Aircraft, engine: Engine): string =>
  kind === 'lancaster' ? engine.replace('-', ' ') : engine.replace('-inner', '');

/** What a card is called aboard an aircraft that lacks the one man or part that it tells of. */
export function renamedFor(aircraft: Aircraft, effects: readonly Effect[]): string | undefined {
  const [effect] = effects;
  if (!effect || effects.length > 1) return undefined;
  if (effect.is === 'crew' && effect.by < 0 && manAboard(aircraft, effect.role) !== effect.role)
    return `${ROLE_NAMES[manAboard(aircraft, effect.role)]} wounded`;
  if (aircraft.kind !== 'ju88') return undefined;
  if (effect.is === 'engine')
    return `${capitalised(engineName(aircraft, engineAboard(aircraft, effect.engine)))} engine`;
  return effect.is === 'bombsight' ? 'Holed' : undefined;
}

const SERVICES: Record<Engine, string> = {
  'port-outer': 'tail turret',
  'port-inner': 'bombsight',
  'starboard-inner': 'front turret',
  'starboard-outer': 'mid-upper turret',
};

function wound(aircraft: Aircraft, named: Role, by: number): string {
  const role = manAboard(aircraft, named);
  aircraft.log.crew[role] = Math.max(LOWEST_ABILITY, ability(aircraft, role) + by);
  return `${ROLE_NAMES[role]}’s ability is now ${ability(aircraft, role)}`;
}

function loseEngine(aircraft: Aircraft, named: Engine, options: Options): string {
  const { kind, track, log } = aircraft;
  const engine = engineAboard(aircraft, named);
  if (log.engines.includes(engine)) return 'That engine had already stopped';
  log.engines.push(engine);
  const limits = limitsOf(aircraft, options);
  track.speed = Math.min(track.speed, limits.speed);
  track.height = Math.min(track.height, limits.height);
  if (isWrecked(aircraft, options)) return 'It cannot stay in the air';
  const service = kind === 'lancaster' ? `, no ${SERVICES[engine]}` : '';
  return `Top speed ${limits.speed}, ceiling ${limits.height}${service}`;
}

/** Notes damage on the log, and says what it means. */
export function inflict(aircraft: Aircraft, damage: Damage, options: Options): string {
  const { kind, track, log } = aircraft;
  switch (damage.is) {
    case 'none':
      return 'No effect';
    case 'structure':
      return `Structure ${++log.structure} of ${options[`${kind}-structure`]}`;
    case 'destroy':
      log.structure = Math.max(log.structure, options[`${kind}-structure`]);
      return 'Destroyed';
    case 'stall':
      track.speed = TYPES[kind].stallingSpeed - 1;
      return 'Stalled: the pilot must pull out of the dive';
    case 'crew':
      return wound(aircraft, damage.role, damage.by);
    case 'compass':
      return wound(aircraft, 'navigator', -1);
    case 'engine':
      return loseEngine(aircraft, damage.engine, options);
    case 'leak':
      log.leak += damage.fuel;
      return `Losing ${log.leak} extra fuel a move`;
    case 'controls':
      log.controls = true;
      return 'Two hexes before each turn';
    case 'bombsight':
    case 'undercarriage':
      if (kind === 'ju88') return 'No effect on a JU88';
      log[damage.is] = true;
      return damage.is === 'bombsight' ? 'No nudge on the bomb run' : 'Harder to land';
  }
}

export const isWrecked = ({ kind, log }: Aircraft, options: Options): boolean =>
  log.structure >= options[`${kind}-structure`] || log.engines.length >= options[`${kind}-engines`];

/** Mends the most pressing fault that can be reached in the air. */
export function repair({ log }: Aircraft): string {
  if (log.leak > 0) {
    log.leak = 0;
    return 'The leak is stopped';
  }
  const part = (['controls', 'bombsight', 'undercarriage'] as const).find((name) => log[name]);
  if (!part) return 'There is nothing that he can mend';
  log[part] = false;
  return `Mended: ${part}`;
}

/** What is broken, in a few words each. */
export function faultsOf(aircraft: Aircraft): string[] {
  const { kind, log } = aircraft;
  const bomber = kind === 'lancaster';
  return [
    ...log.engines.map((engine) => `No ${engineName(aircraft, engine)} engine`),
    ...GUN_NAMES.map((gun) => bomber && !hasPower(aircraft, gun) && `No ${GUNS[gun].name.toLowerCase()}`),
    bomber && !hasHydraulics(aircraft) && 'No hydraulics',
    bomber && !hasBombsight(aircraft) && 'No bombsight',
    log.leak > 0 && `Leaking ${log.leak} a move`,
    log.controls && 'Controls damaged',
    log.undercarriage && 'Undercarriage damaged',
    log.offCourse && 'Off course',
  ].filter((fault) => fault !== false);
}
