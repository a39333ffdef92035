import type { Dice } from '../../../dice/dice.ts';
import type { Aftermath } from '../../../engine/actions.ts';
import { decimal, flag, type InputOf, integer, oneOf, required, text, unitName } from '../../../engine/inputs.ts';
import { findBy } from '../../../engine/names.ts';
import { findUnit, held, ownUnit, unitById } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Report } from '../../../report/report.ts';
import { capitalised, plural } from '../../../report/text.ts';
import { headingText } from '../../../tabletop/grid.ts';
import { everyWeapon, requireOnTable, reveal } from '../detachments.ts';
import { button, type EpicPlay, type EpicTable, query, resolver } from '../kit.ts';
import { lossLines, moraleButtons, suffer } from '../losses.ts';
import { checkFiringTurn, shotTaken } from '../map/turn-order.ts';
import type { Options } from '../options.ts';
import { actingOrder } from '../orders.ts';
import { findWeapon, type Weapon, weapon } from '../profiles.ts';
import { type Harm, type Loss, lossOf, shoot } from '../shooting.ts';
import type { Detachment } from '../state.ts';
import { maySpot, segmentOf } from '../targeting.ts';
import { COVERS, cm, isAirborne, isFlyer, isFlyingThruster, isLandedThruster } from '../terms.ts';
import {
  canFire,
  type Gunner,
  gunnerOf,
  type Mark,
  markOf,
  type Situation,
  salvosOf,
  sightingLine,
  situationOn,
  type Volley,
  volleyAt,
  whyNoShot,
} from '../volleys.ts';
import { bodyField, bodyName, bodyNamed, bounded, orderField } from './fields.ts';
import { weaponNames } from './forces.ts';

/** Each side of a shot is a unit in the game, or is described. */
const PARTIES = {
  firer: unitName('Your unit', 'mine'),
  target: unitName('Its target', 'others'),
  range: decimal('In cm', 0, 2000),
  from: bodyField('Or what fires'),
  at: bodyField('Or what is fired at'),
  order: orderField,
  snap: flag('Snap fire'),
  cover: oneOf('Target’s cover', COVERS),
  hit: bounded('hit', 'Number to hit'),
  reach: bounded('range', 'Weapon’s range'),
};
const DAMAGE = { save: bounded('save', 'Target’s save'), modifier: bounded('modifier', 'To saves') };
const ARMS = { weapon: text('One weapon only'), 'anti-air': flag('An anti-air weapon') };
const FIRE_INPUTS = {
  ...PARTIES,
  ...ARMS,
  ...DAMAGE,
  dice: integer('Attack dice', 1, 60),
  models: bounded('models', 'Target’s models'),
  airship: flag('Target is an airship'),
};
type FireInput = InputOf<typeof FIRE_INPUTS>;

function describedGunner(input: FireInput, arm: Weapon): Gunner {
  const body = bodyNamed(input.from ?? 'vehicle', 'from', 'firer');
  const usual = isFlyingThruster(body) ? 'advance' : isLandedThruster(body) ? 'charge' : 'first-fire';
  const name = input.from ? capitalised(bodyName(body)) : 'The attacker';
  return { ...body, name, order: input.order ?? usual, startedCombat: false, models: 1, weapons: [arm], fired: [] };
}

function describedMark(input: FireInput): Mark {
  const body = bodyNamed(input.at, 'at', 'target');
  if (input.airship && body.kind !== 'floater') refuse('An airship is a Floater. Choose a floater with at:.');
  const hull = input.airship ? 'airship' : 'plain';
  const victim = {
    models: input.models ?? 1,
    save: input.save ?? 0,
    hull,
    airborne: isAirborne(body),
    stands: 0,
  } as const;
  return { ...body, name: `the ${bodyName(body)}`, victim };
}

function describedWeapon(input: FireInput, table: EpicTable | undefined): Weapon {
  const known = input.weapon === undefined ? undefined : findWeapon(input.weapon, table?.view);
  const hit = input.hit ?? known?.hit ?? refuse('This needs hit:, a weapon:, or a unit in the game with firer:.');
  const reach = input.reach ?? known?.range;
  if (reach === undefined && input.range !== undefined)
    refuse('To check the range, give the weapon’s own with reach:.');
  const traits = {
    ...known,
    modifier: input.modifier ?? known?.modifier,
    antiAir: input['anti-air'] ?? known?.antiAir,
  };
  return weapon(
    known?.name ?? 'Attack',
    reach ?? Number.POSITIVE_INFINITY,
    input.dice ?? known?.dice ?? 1,
    hit,
    traits,
  );
}

function refuseTyped(unit: Detachment, input: FireInput, names: readonly (keyof FireInput)[]): void {
  const typed = names.find((name) => input[name] !== undefined);
  if (typed) refuse(`The game already knows that about ${unit.name}. Leave out ${typed}:.`);
}

function situationOf(input: FireInput, table?: EpicTable, firer?: Detachment, target?: Detachment): Situation {
  const typed = { range: input.range, cover: input.cover ?? 'none', snap: input.snap ?? false };
  if (!table?.scenario || !(firer || target)) return typed;
  if (!firer || !target) refuse('On the bot’s table, name both the firer: and the target:.');
  const situation = situationOn(table.scenario.table, table.view, firer, target, typed.snap);
  held(target, 'range', situation.range, input.range);
  held(target, 'cover', situation.cover, input.cover);
  return situation;
}

interface Gathered {
  volley: Volley;
  /** Why sides or a close combat forbid it. */
  barred: string | undefined;
}

/** `special` is an attack that no profile lists, which takes the place of the firer's weapons. */
function gatherVolley(
  action: string,
  input: FireInput,
  table: EpicTable | undefined,
  options: Options,
  special?: Weapon,
): Gathered {
  if (!table && (input.firer ?? input.target))
    refuse('There is no game of these rules here. Describe the two with from: and at:.');
  const firer = table && input.firer ? requireOnTable(ownUnit(table, input.firer)) : undefined;
  const target = table && input.target ? requireOnTable(findUnit(table, input.target)) : undefined;
  if (firer) refuseTyped(firer, input, special ? ['from'] : ['from', 'hit', 'reach', 'dice', 'modifier', 'anti-air']);
  if (target) refuseTyped(target, input, ['at', 'save', 'models', 'airship']);
  let gunner =
    table && firer
      ? gunnerOf(firer, actingOrder(table, firer, action, input))
      : describedGunner(input, special ?? describedWeapon(input, table));
  if (special) gunner = { ...gunner, models: 1, weapons: [special], fired: gunner.fired.length > 0 ? [0] : [] };
  const mark = table && target ? markOf(table.view, target) : describedMark(input);
  const volley = volleyAt(gunner, mark, situationOf(input, table, firer, target), options);
  if (firer && input.weapon !== undefined) {
    const { name } = findBy(gunner.weapons, input.weapon, `weapon of ${firer.name}`, (each) => each.name);
    const alike = volley.sightings.filter((sighting) => sighting.weapon.name === name);
    volley.sightings = [alike.find(({ verdict }) => verdict.allowed) ?? alike[0] ?? []].flat();
  }
  return { volley, barred: table && whyNoShot(table.view, firer, target) };
}

function allowed({ volley, barred }: Gathered): Volley {
  if (barred) refuse(barred);
  if (volley.sightings.length === 0) refuse(`${volley.gunner.name} has no weapons.`);
  return canFire(volley) ? volley : refuse(volleyLines(volley).join('\n'));
}

const volleyLines = ({ sightings }: Volley): string[] => [...new Set(sightings.map(sightingLine))];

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
    headline: `${gunner.name} ${situation.snap ? 'snap fires' : 'fires'} at ${mark.name}: ${resultOf(fired, volley)}`,
    tone: lost > 0 ? 'good' : undefined,
    reasons: [
      ...(situation.range === undefined ? [] : [`Range ${cm(situation.range)}, at a ${bodyName(mark)} target.`]),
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
  if (target && harm.redirected !== undefined) target.at.heading = harm.redirected;
  shotTaken(play);
  return { reasons: target && suffer(play, target, loss, firer), choices: moraleButtons(play, [target]) };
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

export const fire = resolver({
  name: 'fire',
  description: 'Shoot',
  inputs: FIRE_INPUTS,
  suggest: { weapon: weaponNames },
  quick: (input, options) => allowed(gatherVolley('fire', input, undefined, options)),
  namesUnit: ({ firer, target, weapon: typed }, { view }) =>
    Boolean(firer ?? target) ||
    (typed !== undefined && view.weapons.length > 0 && view.weapons.includes(findWeapon(typed, view))),
  gather(input, table) {
    const volley = allowed(gatherVolley('fire', input, table, table.options));
    if (table.scenario) checkFiringTurn(table, volley.gunner, volley.mark, volley.situation.snap);
    return volley;
  },
  ...VOLLEY,
  apply: applyVolley,
});

/** The source's six examples. It gives them no numbers, but for the Mind Blast's range. */
const SPECIALS = {
  'Eldritch Storm': { effect: 'redirect' },
  'Psychic Lock': { effect: 'ground', nature: 'non-physical' },
  'Magna-Kannon': { effect: 'ground' },
  Weirdboy: {},
  'Mind Blast': { nature: 'non-physical', range: 25 },
  'Wave Serpent': { effect: 'immobilise' },
} satisfies Record<string, Partial<Weapon>>;

const SPECIAL_INPUTS = {
  attack: required(oneOf('It, or one like it', Object.keys(SPECIALS) as (keyof typeof SPECIALS)[])),
  ...PARTIES,
  ...DAMAGE,
  unsighted: flag('A power that needs no sight'),
};

function gatherSpecial(input: InputOf<typeof SPECIAL_INPUTS>, table: EpicTable | undefined, options: Options): Volley {
  const traits: Partial<Weapon> = { ...SPECIALS[input.attack], modifier: input.modifier };
  if (input.unsighted)
    traits.nature = traits.nature ? 'unsighted' : refuse(`${input.attack} is physical, so it relies on sight.`);
  const reach = input.reach ?? traits.range ?? options['special-range'];
  const attack = weapon(input.attack, reach, 1, input.hit ?? options['special-hit'], traits);
  return allowed(gatherVolley('special', input, table, options, attack));
}

export const special = resolver({
  name: 'special',
  description: 'A psychic or special attack',
  only: 'own',
  inputs: SPECIAL_INPUTS,
  quick: (input, options) => gatherSpecial(input, undefined, options),
  gather: (input, table) => gatherSpecial(input, table, table.options),
  ...VOLLEY,
  apply(fired, volley, play) {
    const aftermath = applyVolley(fired, volley, play);
    const firer = play.state.units.find(({ id }) => id === volley.gunner.id);
    if (firer && firer.profile.weapons.length > 0) firer.fired = everyWeapon(firer);
    return aftermath;
  },
});

const WHEN = {
  flight: 'It fires once, at any point in its move.',
  'first-fire':
    'It fires in the First Fire segment; on First Fire orders it may wait for Advance Fire to shoot at a flyer.',
  advance: 'It fires in the Advance Fire segment.',
};

export const aimAt = query({
  name: 'aim',
  description: 'May this shoot that, and at what number?',
  inputs: { ...PARTIES, ...ARMS },
  suggest: { weapon: weaponNames },
  answer(input, table, options) {
    const { volley, barred } = gatherVolley('aim', input, table, options);
    if (barred) return { headline: 'No', reasons: [barred], tone: 'bad' };
    const aims = volley.sightings.flatMap(({ verdict }) => (verdict.allowed ? [verdict] : []));
    if (aims.length === 0) return { headline: 'No', reasons: volleyLines(volley), tone: 'bad' };
    const reach = Math.max(...aims.map((each) => each.reach));
    const within = Number.isFinite(reach) ? `, out to ${cm(reach)}` : '';
    return {
      headline: `Yes: ${plural(aims.length, 'weapon')}, at best on ${Math.min(...aims.map(({ needs }) => needs))}+${within}`,
      reasons: [
        ...volleyLines(volley),
        volley.situation.snap ? 'It fires during the target’s move.' : WHEN[segmentOf(volley.gunner)],
      ],
      tone: 'good',
      choices: [button('Fire', 'fire', input, { style: 'primary' }), button('Odds', 'fire', { ...input, odds: true })],
    };
  },
});

export const spot = query({
  name: 'spot',
  description: 'May this flyer spot for other units?',
  inputs: { unit: unitName('The flyer', 'any', 'thruster', 'floater'), type: bodyField('Or what it is') },
  answer(input, table) {
    const named =
      input.unit === undefined
        ? undefined
        : findUnit(table ?? refuse('There is no game of these rules here. Use type:.'), input.unit);
    const body = named ? requireOnTable(named) : bodyNamed(input.type, 'type', 'unit');
    if (!isFlyer(body)) refuse('These rules cover spotting by flyers only. Choose a Thruster or a Floater.');
    return {
      headline: `${maySpot(body) ? 'Yes' : 'No'}: a ${bodyName(body)} ${maySpot(body) ? 'may' : 'may not'} spot`,
      reasons: ['Floaters spot from any elevation, and Thrusters only when high.'],
    };
  },
});
