import { agreeing, capitalised, does, listed, plural, type Report, signed } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { Flyer } from '../records/sorties.ts';
import {
  type Attack,
  type Blow,
  bestFace,
  HIT_ORDER,
  hitNumber,
  modifiersTo,
  type Target,
} from '../resolvers/attack.ts';
import { MORALE_RADIUS } from '../resolvers/morale.ts';
import { button } from './inputs.ts';

export interface Strike extends Attack {
  attacker: string;
  /** Absent for artillery. */
  flyer?: Flyer;
  targets: readonly (Target & { id?: string })[];
  /** For a template's odds, which count the stands that are lost without telling them apart. */
  inAnyOrder?: boolean;
  /** The ids of the eligible stands in the square, and of those within 12″. */
  inSquare: string[];
  near: string[];
  notes: string[];
  rules: Options;
}

function sumText({ weapon, penalty, rules }: Strike, target: Target): string {
  const modifiers = modifiersTo(weapon, target, penalty, rules);
  const needed = hitNumber(weapon, target, penalty, rules);
  const best = bestFace(needed, rules);
  const sum = modifiers.map(({ value, reason }) => `, ${signed(value)} for ${reason}`).join('');
  const natural = best > 0 && best !== needed && rules['natural-rolls'] ? '; a 1 always hits and a 10 misses' : '';
  return `${best === 0 ? 'cannot hit' : `needs ${best} or less`}${sum ? ` (${weapon.hit}${sum}${natural})` : ''}`;
}

function weaponText({ weapon, rules, flyer }: Strike): string {
  if (weapon.kind === 'he') return `HE factor ${weapon.hit} on a ${weapon.square}″ square`;
  if (weapon.kind === 'strafe') return 'Strafing: two attacks, as small arms';
  const borrowed = flyer?.profile.penetration?.[rules.penetration] === undefined;
  const column = borrowed ? 'our stand-in: the author gives no CD value' : rules.penetration === 'cd' ? 'CD' : 'Bob';
  return `${capitalised(plural(weapon.attacks, 'attack'))} with penetration ${weapon.penetration} (${column})`;
}

export function explainStrike(strike: Strike): string[] {
  const sums = new Map<string, Set<string>>();
  for (const target of strike.targets) {
    const pierces = strike.weapon.kind === 'anti-armour' && target.quality;
    const sum = sumText(strike, target) + (pierces ? `, against side armour ${target.armour}` : '');
    sums.set(sum, (sums.get(sum) ?? new Set<string>()).add(target.name));
  }
  const lines = [...sums].map(([sum, names]) => (sums.size === 1 ? capitalised(sum) : `${listed([...names])}: ${sum}`));
  return [...lines, weaponText(strike), ...strike.notes];
}

/** Each stand's worst blow, since one that is attacked twice can be lost only once. */
export function worstBlows(blows: readonly Blow[], { targets }: Strike): [Strike['targets'][number], Blow][] {
  const worst = new Map<Strike['targets'][number], Blow>();
  for (const [index, target] of targets.entries()) {
    const [blow = 'miss', before = 'miss'] = [blows[index], worst.get(target)];
    worst.set(target, HIT_ORDER.indexOf(blow) > HIT_ORDER.indexOf(before) ? blow : before);
  }
  return [...worst];
}

const hitsIn = (blows: readonly Blow[]): number => blows.filter((blow) => blow !== 'miss').length;

function losses(blows: readonly Blow[], strike: Strike, byName: boolean): string {
  const worst = worstBlows(blows, strike);
  const parts = (['eliminated', 'forced back'] as const).flatMap((result) => {
    const names = worst.filter(([, blow]) => blow === result).map(([{ name }]) => name);
    return names.length === 0 ? [] : [`${byName && names.length <= 2 ? listed(names) : names.length} ${result}`];
  });
  if (parts.length > 0) return `: ${parts.join(', ')}`;
  return blows.includes('no effect') ? ', to no effect' : '';
}

export function labelStrike(blows: readonly Blow[], strike: Strike): string[] {
  const hits = hitsIn(blows);
  const eliminated = worstBlows(blows, strike).filter(([, blow]) => blow === 'eliminated').length;
  // With many rolls, every mix of hits, retreats and losses would be too many rows to read.
  const brief = blows.length > 2 && strike.targets.some(({ quality }) => quality);
  return [
    brief ? `${eliminated} eliminated` : plural(hits, 'hit') + losses(blows, strike, false),
    ...(hits > 0 ? ['At least one hit'] : []),
    ...(eliminated > 0 ? ['At least one stand eliminated'] : []),
  ];
}

export function reportStrike(blows: readonly Blow[], strike: Strike): Report {
  const { attacker, targets, weapon, flyer } = strike;
  const named = targets.some(({ id }) => id);
  const reasons = explainStrike(strike);
  if (flyer && strike.near.length === 0)
    reasons.push(`Every stand within ${MORALE_RADIUS}″, on either side, has −2 morale this turn`);
  if (targets.length === 0) {
    if (weapon.kind === 'anti-armour')
      reasons.push('With no vehicle to attack, it only makes any troops in the square test morale');
    return {
      headline: `${does(attacker, 'finds')} nothing that ${agreeing(attacker, 'it', 'they')} can hurt`,
      reasons,
    };
  }
  const hits = hitsIn(blows);
  if (hits === 0)
    return {
      headline: `${does(attacker, 'misses', 'miss')}${named ? `, and only ${agreeing(attacker, 'suppresses', 'suppress')}` : ''}`,
      reasons,
      tone: 'bad',
    };
  const headline = `${does(attacker, 'scores')} ${plural(hits, 'hit')}${losses(blows, strike, named)}`;
  if (!blows.includes('hit')) return { headline, reasons, tone: 'good' };
  const piercing = weapon.kind === 'anti-armour';
  const input = { ...(hits > 1 && { hits }), ...(piercing && { penetration: weapon.penetration }) };
  return {
    headline,
    reasons,
    tone: 'good',
    next: `Next: a result for each hit${piercing ? ', against side armour' : ''}`,
    choices: [button('Hit results…', 'hit', input, { form: piercing ? ['armour', 'quality'] : ['quality'] })],
  };
}
