import type { Choice, InputOf } from '../../toolkit.ts';
import {
  actor,
  actorAgainst,
  capitalised,
  does,
  findBy,
  findUnit,
  held,
  optionName,
  ownUnit,
  refuse,
} from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { arrivalOf, atHeight } from '../own-table/flight.ts';
import { orderOf, requireOnTable } from '../records/detachments.ts';
import { findWeapon, type Weapon, weapon } from '../records/profiles.ts';
import {
  COVERS,
  type Cover,
  isAirborne,
  isFlyingThruster,
  isLandedThruster,
  type UnitOrder,
} from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { bodyName, bodyNamed, wantsOdds } from './fields.ts';
import type { FIRE_INPUTS } from './inputs.ts';
import { button } from './inputs.ts';
import { actingOrder, ordersOpenTo } from './order-rules.ts';
import {
  canFire,
  type Gunner,
  gunnerOf,
  type Mark,
  markOf,
  reachesOf,
  type Situation,
  sightingLine,
  situationOn,
  type Volley,
  volleyAt,
  whyNoShot,
} from './volleys.ts';

type FireInput = InputOf<typeof FIRE_INPUTS>;

function describedGunner(input: FireInput, arm: Weapon): Gunner {
  const body = bodyNamed(input.from ?? 'vehicle', 'from', 'firer');
  const usual = isFlyingThruster(body) ? 'advance' : isLandedThruster(body) ? 'charge' : 'first-fire';
  const name = input.from ? capitalised(bodyName(body)) : 'The attacker';
  return { ...body, name, order: input.order ?? usual, startedCombat: false, models: 1, weapons: [arm], fired: [] };
}

function describedMark(input: FireInput): Mark {
  const body = bodyNamed(input.at, 'at', 'target');
  if (input.airship && body.kind !== 'floater')
    refuse(`An airship is a Floater. Choose a floater with ${optionName('at')}.`);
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
  const hit =
    input.hit ??
    known?.hit ??
    refuse(
      `This needs ${optionName('hit')}, a ${optionName('weapon')}, or a unit in the game with ${optionName('firer')}.`,
    );
  const reach = input.reach ?? known?.range;
  if (reach === undefined && input.range !== undefined)
    refuse(`To check the range, give the weapon’s own with ${optionName('reach')}.`);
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
  const underWay = table !== undefined && target !== undefined && arrivalOf(table.view, target.id) !== undefined;
  if (underWay && input.snap === false)
    refuse(`${does(target.name, 'is', 'are')} on the move, so this is snap fire. Leave out ${optionName('snap')}.`);
  const typed = { range: input.range, cover: input.cover ?? 'none', snap: input.snap ?? underWay };
  if (!table?.scenario || !(firer || target)) return typed;
  if (!firer || !target)
    refuse(`On the bot’s table, name both the ${optionName('firer')} and the ${optionName('target')}.`);
  const situation = situationOn(table.scenario.table, table.view, firer, target, typed.snap, table.options);
  held(target, 'range', situation.range, input.range);
  held(target, 'cover', situation.cover, input.cover);
  return situation;
}

/** Undefined for a firer that the game does not track. The bot's table has none of those. */
export function firerOf(table: EpicTable, input: { firer?: string; target?: string }): Detachment | undefined {
  const target = input.target === undefined ? undefined : requireOnTable(findUnit(table, input.target));
  return table.scenario && target
    ? actor(table, input.firer, 'firer')
    : actorAgainst(table, target, input.firer, 'firer');
}

interface Gathered {
  volley: Volley;
  /** Why sides or a close combat forbid it. */
  barred: string | undefined;
}

/** `special` is an attack that no profile lists, which takes the place of the firer's weapons. */
export function gatherVolley(
  action: 'fire' | 'aim' | 'special',
  input: FireInput,
  table: EpicTable | undefined,
  options: Options,
  special?: Weapon,
): Gathered {
  if (!table && (input.firer ?? input.target))
    refuse(
      `There is no game of these rules here. Describe the two with ${optionName('from')} and ${optionName('at')}.`,
    );
  const moment = (unit: Detachment, option: 'from' | 'at', { view }: EpicTable): Detachment =>
    atHeight(view, requireOnTable(unit), input[option], option, (bodies) =>
      refuse(
        `${does(unit.name, 'changes')} height on this move. Say with ${optionName(option)} which it had at the shot.`,
        bodies.map((body) => button(capitalised(body), action, { ...input, [option]: body })),
      ),
    );
  const firer = table && input.firer ? moment(ownUnit(table, input.firer), 'from', table) : undefined;
  const target = table && input.target ? moment(findUnit(table, input.target), 'at', table) : undefined;
  if (firer && !special) refuseTyped(firer, input, ['hit', 'reach', 'dice', 'modifier', 'anti-air']);
  if (target) refuseTyped(target, input, ['save', 'models', 'airship']);
  const mark = table && target ? markOf(table.view, target) : describedMark(input);
  const situation = situationOf(input, table, firer, target);
  const aimed = (gunner: Gunner): Volley => {
    const fired = gunner.fired.length > 0 ? [0] : [];
    return volleyAt(special ? { ...gunner, models: 1, weapons: [special], fired } : gunner, mark, situation, options);
  };
  const onItsOrder = (unit: Detachment, known: EpicTable): Gunner => {
    // There is no use in asking for its order if none would let it fire.
    const futile = !ordersOpenTo(unit).some((order) => canFire(aimed(gunnerOf(unit, order))));
    const likeliest = futile && !orderOf(known.view, unit) ? ordersOpenTo(unit)[0] : undefined;
    const again = (label: string, order: UnitOrder): Choice => button(label, action, { ...input, order });
    return gunnerOf(unit, actingOrder(known, unit, { order: input.order ?? likeliest }, again));
  };
  const volley = aimed(
    table && firer ? onItsOrder(firer, table) : describedGunner(input, special ?? describedWeapon(input, table)),
  );
  const { gunner } = volley;
  if (firer?.kind === 'thruster' && !firer.moved && gunner.order === 'first-fire' && canFire(volley))
    refuse(`On First Fire, ${does(firer.name, 'fires')} from where it finishes. Land it or take off first.`);
  if (firer && input.weapon !== undefined) {
    const { name } = findBy(gunner.weapons, input.weapon, `weapon of ${firer.name}`, (each) => each.name);
    const alike = volley.sightings.filter((sighting) => sighting.weapon.name === name);
    volley.sightings = [alike.find(({ verdict }) => verdict.allowed) ?? alike[0] ?? []].flat();
  }
  return { volley, barred: table && whyNoShot(table.view, firer, target) };
}

export function allowed({ volley, barred }: Gathered): Volley {
  if (barred) refuse(barred);
  if (volley.sightings.length === 0) refuse(`${does(volley.gunner.name, 'has', 'have')} no weapons.`);
  return canFire(volley) ? volley : refuse(volleyLines(volley).join('\n'));
}

/** On the players' own table, asks for whatever bears on a shot that only they can see. */
export function requireMeasured(action: 'fire' | 'special', input: FireInput, volley: Volley): void {
  const { gunner, mark, situation, options } = volley;
  const counts = mark.id !== undefined && !wantsOdds(input);
  const reaches = new Set(reachesOf(volley));
  const needsRange =
    situation.range === undefined && (reaches.size > 1 || (counts && [...reaches].some(Number.isFinite)));
  const numbers = (cover: Cover): string =>
    volleyLines(volleyAt(gunner, mark, { ...situation, cover }, options)).join();
  const needsCover = counts && input.cover === undefined && COVERS.some((cover) => numbers(cover) !== numbers('none'));
  if (needsRange)
    refuse(`A shot at ${mark.name} needs ${optionName('range')}, as measured in cm.`, [
      button('Give the range…', action, input, { form: needsCover ? ['range', 'cover'] : ['range'] }),
    ]);
  if (needsCover)
    refuse(
      `A shot at ${mark.name} needs ${optionName('cover')}. Has it any?`,
      COVERS.map((cover) =>
        button(cover === 'none' ? 'In the open' : `In ${cover} cover`, action, { ...input, cover }),
      ),
    );
}

export const volleyLines = ({ sightings }: Volley): string[] => [...new Set(sightings.map(sightingLine))];
