import type { Aftermath, Dice, InputOf, Report } from '../../toolkit.ts';
import { capitalised, does, headingText, refuse, slash, unitById } from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { arrivalOf, blowOffCourse } from '../own-table/flight.ts';
import { shotIsDue } from '../own-table/timing.ts';
import { everyWeapon, reveal } from '../records/detachments.ts';
import { lossLines, suffer } from '../records/losses.ts';
import { findWeapon, type Weapon, weapon } from '../records/profiles.ts';
import { type Harm, type Loss, lossOf, shoot } from '../resolvers/shooting.ts';
import { segmentOf } from '../resolvers/targeting.ts';
import { cm, isFlyer } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { checkFiringTurn, shotTaken } from '../turn-order.ts';
import { weaponNames } from './adding.ts';
import { allowed, firerOf, gatherVolley, requireMeasured, volleyLines } from './aiming.ts';
import { bodyName } from './fields.ts';
import type { FIRE_INPUTS, SPECIAL_INPUTS } from './inputs.ts';
import { resolver, SPECIALS } from './inputs.ts';
import { salvosOf, type Volley } from './volleys.ts';

interface Fired {
  harm: Harm;
  loss: Loss;
}

function resolveVolley(volley: Volley, dice: Dice): Fired {
  const harm = shoot(salvosOf(volley), volley.mark.victim, volley.options, dice);
  return { harm, loss: lossOf(volley.mark.victim, harm.lost, volley.options, dice) };
}

function resultOf({ harm }: Fired, volley: Volley): string {
  const { victim } = volley.mark;
  const effects = salvosOf(volley).map(({ effect }) => effect);
  const forcedDown = effects.every((effect) => effect === 'ground');
  if (harm.lost > 0) {
    const fate = forcedDown ? 'forced into the ground and destroyed' : 'destroyed';
    return victim.models === 1 ? fate : `${harm.lost} ${fate}`;
  }
  if (harm.redirected !== undefined) return 'blown off course';
  if (!harm.hit) return 'missed';
  if (effects.includes('damage')) return 'hit, but unharmed';
  return victim.airborne ? 'hit, but a flyer is not affected' : 'hit: on the ground, the attack’s own rules apply';
}

function reportVolley(fired: Fired, volley: Volley): Report {
  const { gunner, mark, situation } = volley;
  const { redirected, lost } = fired.harm;
  return {
    headline: `${does(gunner.name, situation.snap ? 'snap fires' : 'fires')} at ${mark.name}: ${resultOf(fired, volley)}`,
    tone: lost > 0 ? 'good' : undefined,
    reasons: [
      ...(situation.range === undefined
        ? []
        : [`${cm(situation.range)}${isFlyer(mark) ? ` to a ${bodyName(mark)}` : ' away'}`]),
      ...volleyLines({ ...volley, sightings: volley.sightings.filter(({ verdict }) => verdict.allowed) }),
      ...(redirected === undefined ? [] : [`It now heads ${headingText(redirected)}, and its move goes on.`]),
      ...lossLines(fired.loss),
    ],
  };
}

/** A Thruster fires once, and a snap shot is a unit's shot for the turn; only a titan's guns snap fire singly. */
function spentBy({ gunner, situation, sightings }: Volley, firer: Detachment): number[] {
  if (gunner.kind === 'thruster' || (situation.snap && gunner.kind !== 'titan')) return everyWeapon(firer);
  return [...firer.fired, ...sightings.filter(({ verdict }) => verdict.allowed).map(({ index }) => index)];
}

function applyVolley({ harm, loss }: Fired, volley: Volley, play: EpicPlay): Aftermath {
  const [firer, target] = [volley.gunner.id, volley.mark.id].map((id) => (id ? unitById(play.state, id) : undefined));
  if (firer) {
    reveal(play.state, firer, volley.gunner.order);
    firer.fired = spentBy(volley, firer);
  }
  if (target && harm.redirected !== undefined) {
    target.at.heading = harm.redirected;
    blowOffCourse(play.state, target);
  }
  shotTaken(play, firer);
  return { reasons: target && suffer(play, target, loss, firer) };
}

const VOLLEY = {
  resolve: resolveVolley,
  report: reportVolley,
  explain: volleyLines,
  label(fired: Fired, volley: Volley): string[] {
    const several = volley.mark.victim.models > 1 && fired.harm.lost > 0;
    return [capitalised(resultOf(fired, volley)), ...(several ? ['At least one destroyed'] : [])];
  },
};

function gatherFire(input: InputOf<typeof FIRE_INPUTS>, table: EpicTable): Volley {
  const gathered = gatherVolley('fire', { ...input, firer: firerOf(table, input)?.id }, table, table.options);
  const { gunner, mark, situation } = gathered.volley;
  if (table.scenario) checkFiringTurn(table, gunner, mark, situation.snap);
  return allowed(gathered);
}

function volleyIsDue({ gunner, mark, situation }: Volley, table: EpicTable): boolean {
  const firer = table.view.units.find(({ id }) => id === gunner.id);
  if (firer && segmentOf(gunner) === 'flight' && !arrivalOf(table.view, firer.id))
    refuse(
      firer.moved
        ? `${does(firer.name, 'has', 'have')} finished its move, and a Thruster fires along its path.`
        : `${does(firer.name, 'fires')} along its path. Enter that first, with ${slash('/epic move')}.`,
    );
  return shotIsDue(table, gunner, mark, situation.snap);
}

export const fire = resolver('fire', {
  description: 'Shoot',
  suggest: { weapon: weaponNames },
  quick: (input, options) => allowed(gatherVolley('fire', input, undefined, options)),
  namesUnit: ({ firer, target, weapon: typed }, { view }) =>
    Boolean(firer ?? target) ||
    (typed !== undefined && view.weapons.length > 0 && view.weapons.includes(findWeapon(typed, view))),
  due: (input, table) => volleyIsDue(gatherFire(input, table), table),
  gather(input, table) {
    const volley = gatherFire(input, table);
    if (!table.scenario) requireMeasured('fire', input, volley);
    return volley;
  },
  ...VOLLEY,
  apply: applyVolley,
});

function gatherSpecial(input: InputOf<typeof SPECIAL_INPUTS>, table: EpicTable | undefined, options: Options): Volley {
  const firer = table ? firerOf(table, input)?.id : input.firer;
  const traits: Partial<Weapon> = { ...SPECIALS[input.attack], modifier: input.modifier };
  if (input.unsighted)
    traits.nature = traits.nature ? 'unsighted' : refuse(`${input.attack} is physical, so it relies on sight.`);
  const reach = input.reach ?? traits.range ?? options['special-range'];
  const attack = weapon(input.attack, reach, 1, input.hit ?? options['special-hit'], traits);
  return allowed(gatherVolley('special', { ...input, firer }, table, options, attack));
}

export const special = resolver('special', {
  description: 'A psychic or special attack',
  only: 'own',
  quick: (input, options) => gatherSpecial(input, undefined, options),
  due: (input, table) => volleyIsDue(gatherSpecial(input, table, table.options), table),
  gather(input, table) {
    const volley = gatherSpecial(input, table, table.options);
    requireMeasured('special', input, volley);
    return volley;
  },
  ...VOLLEY,
  apply(fired, volley, play) {
    const aftermath = applyVolley(fired, volley, play);
    const firer = play.state.units.find(({ id }) => id === volley.gunner.id);
    // An unarmed unit has the one attack.
    if (firer) firer.fired = firer.profile.weapons.length > 0 ? everyWeapon(firer) : [0];
    return aftermath;
  },
});
