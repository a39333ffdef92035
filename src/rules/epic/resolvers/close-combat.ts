import { type Dice, fold, signed } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { type Body, isAirborne, isFlyingThruster, type Kind } from './terms.ts';

export interface Fighter {
  caf: number;
  models: number;
  /** A flying Thruster on Charge, which adds a die. */
  charging: boolean;
}

export interface Fight {
  attacker: Fighter;
  defender: Fighter;
  /** How many attackers each defending model has already fought this turn. */
  earlier: number;
}

export interface Losses {
  attacker: number;
  defender: number;
}

const REACH_LOW: readonly Kind[] = ['skimmer', 'jump-troops', 'floater'];

/** Section 6: why one unit may not engage another where the two now are, if it may not. */
export function whyNoCombat(attacker: Body, defender: Body): string | undefined {
  if (attacker.kind === 'thruster') {
    if (!isFlyingThruster(attacker) || !isFlyingThruster(defender))
      return 'A Thruster starts a close combat only in the air, against another flying Thruster.';
  } else if (isFlyingThruster(defender)) return 'Only another Thruster may engage a flying Thruster.';
  else if (attacker.kind !== 'floater') {
    if (defender.elevation === 'high') return 'Only another Floater may engage a high Floater.';
    if (defender.elevation === 'low' && !REACH_LOW.includes(attacker.kind))
      return 'Only skimmers, jump troops and Floaters may engage a low Floater.';
    return undefined;
  } else if (attacker.elevation === 'high' && !isAirborne(defender))
    return 'A high Floater must drop to low during its move to engage a unit on the ground.';
  if (attacker.elevation === defender.elevation || !isAirborne(defender)) return undefined;
  return `The charger must finish its move at its target’s elevation, ${defender.elevation}.`;
}

function score(side: string, { caf, charging }: Fighter, extra: number, options: Options, dice: Dice): number {
  const total = dice.total(options['combat-dice'] + Number(charging) + extra, 6, side) + caf;
  dice.means(`${signed(caf)} makes ${total}`);
  return total;
}

/** One model against one: above 0 the attacker wins, below 0 the defender. The loser has no save. */
function duel({ attacker, defender }: Fight, extra: Losses, options: Options, dice: Dice): number {
  return dice.step(JSON.stringify(['duel', attacker, defender, extra]), () =>
    Math.sign(
      score('Attacker', attacker, extra.attacker, options, dice) -
        score('Defender', defender, extra.defender, options, dice),
    ),
  );
}

/** One model against several in turn, each with a die more than the last. It stops when the lone model falls. */
function gangUp(fight: Fight, gang: keyof Losses, size: number, options: Options, dice: Dice): Losses {
  const lone = gang === 'attacker' ? 'defender' : 'attacker';
  return fold(dice, JSON.stringify(['gang', fight, gang]), size, { attacker: 0, defender: 0 }, (losses, index) => {
    if (losses[lone] > 0) return losses;
    const extra = { attacker: fight.earlier, defender: 0 };
    extra[gang] += index;
    const result = duel(fight, extra, options, dice);
    return { attacker: losses.attacker + Number(result < 0), defender: losses.defender + Number(result > 0) };
  });
}

/** A round between two units. Models pair off, and those left over are shared out evenly as extra attackers. */
export function closeCombat(fight: Fight, options: Options, dice: Dice): Losses {
  const gang = fight.attacker.models >= fight.defender.models ? 'attacker' : 'defender';
  const many = fight[gang].models;
  const few = Math.min(fight.attacker.models, fight.defender.models);
  return fold(dice, JSON.stringify(['round', fight]), few, { attacker: 0, defender: 0 }, (losses, index) => {
    const more = gangUp(fight, gang, Math.floor(many / few) + Number(index < many % few), options, dice);
    return { attacker: losses.attacker + more.attacker, defender: losses.defender + more.defender };
  });
}
