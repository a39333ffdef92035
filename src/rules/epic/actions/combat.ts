import type { Aftermath, Dice, InputOf, Report } from '../../toolkit.ts';
import {
  actor,
  does,
  findUnit,
  held,
  needed,
  optionName,
  ownUnit,
  plural,
  refuse,
  refuseUnused,
  signed,
  slash,
  speaksFor,
  unitById,
  wantActor,
} from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { contactsOf, orderOf, requireOnTable, reveal, victimOf } from '../records/detachments.ts';
import { lossLines, suffer } from '../records/losses.ts';
import { closeCombat, type Fight, type Fighter, whyNoCombat } from '../resolvers/close-combat.ts';
import { type Loss, lossOf, type Victim } from '../resolvers/shooting.ts';
import { isFlyingThruster } from '../resolvers/terms.ts';
import { type Detachment, type State, stepOf } from '../state.ts';
import { bodyNamed, wantsOdds } from './fields.ts';
import type { CHARGING, MELEE_FIELDS } from './inputs.ts';
import { button, resolver } from './inputs.ts';
import { chargeElevation, checkCharge, whyStuck } from './moving.ts';

interface Side extends Fighter {
  id?: string;
  name: string;
  victim: Victim;
  /** It has a morale test to take, or is falling back. */
  wavers?: boolean;
}

interface Melee extends Fight {
  attacker: Side;
  defender: Side;
  dogfight: boolean;
  options: Options;
}

interface Fought {
  attacker: Loss;
  defender: Loss;
}

type MeleeInput = InputOf<typeof MELEE_FIELDS & typeof CHARGING>;

function described(input: MeleeInput, dogfight: boolean, options: Options): Melee {
  const side = (role: 'attacker' | 'defender', charging: boolean): Side => {
    const models = input[`${role}s`] ?? 1;
    const victim = { models, save: 0, hull: 'plain', airborne: dogfight, stands: 0 } as const;
    return { name: `the ${role}`, caf: needed(input[`${role}-caf`], `${role}-caf`, role), models, charging, victim };
  };
  if (input['attacker-charging'] === false) refuse('Only a Thruster on Charge may start a dogfight.');
  const attacker = side('attacker', dogfight);
  return {
    attacker,
    defender: side('defender', input['defender-charging'] ?? false),
    earlier: input.earlier ?? 0,
    dogfight,
    options,
  };
}

export function meleeOf(state: State, attacker: Detachment, defender: Detachment, options: Options): Melee {
  const dogfight = isFlyingThruster(attacker);
  const side = (unit: Detachment, charging: boolean): Side => {
    const { id, name, models } = unit;
    const wavers = unit.nerve === 'shaken' || unit.nerve === 'falling-back';
    const victim = victimOf(state, unit);
    return { id, name, models, caf: unit.profile.caf, charging: dogfight && charging, victim, wavers };
  };
  return {
    attacker: side(attacker, true),
    defender: side(defender, orderOf(state, defender) === 'charge'),
    earlier: Math.ceil(defender.faced / defender.models),
    dogfight,
    options,
  };
}

/** The odds may be asked of a charge that could yet be made. */
function checkContact({ view }: EpicTable, attacker: Detachment, defender: Detachment, odds: boolean): void {
  if (attacker.fought) refuse(`${does(attacker.name, 'has', 'have')} fought a round this turn.`);
  if (attacker.foe === defender.id) return;
  if (defender.foe === attacker.id) refuse(`${defender.name} made the contact, so it is the attacker.`);
  if ((orderOf(view, attacker) ?? 'charge') !== 'charge') refuse('Only a unit on Charge may start a close combat.');
  const stuck = whyStuck(view, attacker);
  const how = `A charge is entered with its move: ${slash('/epic move')} with ${optionName('charge')}.`;
  if (stuck) refuse(`${stuck} ${how}`);
  checkCharge(attacker, chargeElevation(attacker, defender), defender);
  const charge = { unit: attacker.id, charge: defender.id, order: 'charge' } as const;
  if (!odds) refuse(how, [button('Make contact…', 'move', charge, { form: ['path'] })]);
}

/** An order that is hidden, or only a counter on the table, is for its own seat to give. Anybody may suppose one. */
function defenderCharges(input: MeleeInput, { view, viewer }: EpicTable, defender: Detachment): boolean {
  const [known, typed] = [orderOf(view, defender), input['defender-charging']];
  if (known) return known === 'charge';
  if (typed !== undefined && (typed || wantsOdds(input) || speaksFor(viewer, defender.seat))) return typed;
  return refuse(
    wantsOdds(input)
      ? `${defender.name}’s order counts in a dogfight. Suppose one with ${optionName('defender-charging')}.`
      : `${defender.name}’s order counts in a dogfight, and ${defender.seat} has yet to show it.`,
  );
}

/** With no charge waiting to be fought, it is for `gather` to say what is wrong. */
const meleeIsDue = (_input: unknown, { view }: EpicTable): boolean =>
  stepOf(view)?.kind === 'combat' ||
  (contactsOf(view).length === 0 && !view.agenda.some((step) => step.kind === 'arrive' && step.foe !== null));

function gatherMelee(input: MeleeInput, table: EpicTable, dogfight: boolean): Melee {
  const chargers = contactsOf(table.view).map(({ attacker }) => attacker);
  if (input.attacker === undefined && chargers.length > 0 && !wantsOdds(input))
    wantActor('attacker', chargers, 'No such combat is waiting to be fought.');
  const attacker = input.attacker === undefined ? actor(table, undefined, 'attacker') : findUnit(table, input.attacker);
  const defender = requireOnTable(findUnit(table, needed(input.defender ?? attacker.foe ?? undefined, 'defender')));
  // Once contact is made, either player may roll the round.
  if (attacker.foe !== defender.id) ownUnit(table, attacker.id);
  if (isFlyingThruster(requireOnTable(attacker)) !== dogfight)
    refuse(
      dogfight
        ? `Only flying Thrusters dogfight. Use ${slash('/epic combat')}.`
        : `Flying Thrusters fight with ${slash('/epic dogfight')}.`,
    );
  checkContact(table, attacker, defender, wantsOdds(input));
  const melee = meleeOf(table.view, attacker, defender, table.options);
  if (dogfight) melee.defender.charging = defenderCharges(input, table, defender);
  for (const [role, unit] of [
    ['attacker', attacker],
    ['defender', defender],
  ] as const) {
    held(unit, 'CAF', melee[role].caf, input[`${role}-caf`]);
    held(unit, 'models', unit.models, input[`${role}s`]);
    held(unit, 'Charge order', melee[role].charging, input[`${role}-charging`]);
  }
  held(defender, 'earlier attackers', melee.earlier, input.earlier);
  return melee;
}

function resultOf({ attacker, defender }: Fought, melee: Melee): string {
  if (attacker.models + defender.models === 0) return 'A draw';
  if (melee.attacker.models + melee.defender.models === 2)
    return defender.models > 0 ? 'The attacker wins' : 'The defender wins';
  return `The attacker loses ${attacker.models}, the defender ${defender.models}`;
}

function explain({ attacker, defender, earlier, options }: Melee): string[] {
  const line = (side: Side, role: string, extra: number): string => {
    const bonuses = [side.charging && 'one for Charge', extra > 0 && `${extra} for earlier attackers`].filter(Boolean);
    const dice = `${options['combat-dice'] + Number(side.charging) + extra}d6 ${signed(side.caf)}`;
    return `${side.id ? `${role}, ${side.name}` : role}: ${dice}${bonuses.length > 0 ? ` (${bonuses.join(', ')})` : ''}`;
  };
  const ganging = attacker.models === defender.models ? [] : ['Each extra model on one foe adds a die.'];
  return [line(attacker, 'Attacker', earlier), line(defender, 'Defender', 0), ...ganging];
}

function report(fought: Fought, melee: Melee): Report {
  const { attacker, defender, dogfight } = melee;
  const fate = (side: Side, { models }: Loss): string[] =>
    models === 0
      ? []
      : [
          models < side.models
            ? `${does(side.name, 'loses')} ${plural(models, 'model')}`
            : `${does(side.name, 'is', 'are')} destroyed`,
        ];
  const fates = [...fate(defender, fought.defender), ...fate(attacker, fought.attacker)];
  const undecided = fought.attacker.models < attacker.models && fought.defender.models < defender.models;
  // Falling back comes before any other move.
  const unless = fought.defender.models > 0 || defender.wavers ? `, unless ${does(defender.name, 'falls')} back` : '';
  const title = attacker.id
    ? `${does(attacker.name, dogfight ? 'dogfights' : 'fights')} ${defender.name}`
    : resultOf(fought, melee);
  return {
    headline: `${title}: ${fates.join(', and ') || (attacker.id ? 'a draw' : 'neither is harmed')}`,
    reasons: [...explain(melee), ...lossLines(fought.attacker), ...lossLines(fought.defender)],
    next: dogfight && undecided ? `Next turn ${attacker.name} must move before ${defender.name}${unless}.` : undefined,
  };
}

const MELEE = {
  only: 'own',
  due: meleeIsDue,
  namesUnit: ({ attacker, defender, ...input }: MeleeInput, { view }: EpicTable): boolean =>
    (attacker ?? defender) !== undefined || (input['attacker-caf'] === undefined && contactsOf(view).length > 0),
  resolve(melee: Melee, dice: Dice): Fought {
    const { attacker, defender, earlier, options } = melee;
    const fighter = ({ caf, models, charging }: Side): Fighter => ({ caf, models, charging });
    const losses = closeCombat({ attacker: fighter(attacker), defender: fighter(defender), earlier }, options, dice);
    return {
      attacker: lossOf(attacker.victim, losses.attacker, options, dice),
      defender: lossOf(defender.victim, losses.defender, options, dice),
    };
  },
  apply(fought: Fought, melee: Melee, play: EpicPlay): Aftermath {
    const attacker = unitById(play.state, melee.attacker.id ?? '');
    const defender = unitById(play.state, melee.defender.id ?? '');
    reveal(play.state, defender, melee.defender.charging ? 'charge' : undefined);
    attacker.fought = true;
    defender.faced += attacker.models;
    const reasons = [
      ...suffer(play, defender, fought.defender, attacker),
      ...suffer(play, attacker, fought.attacker, defender),
    ];
    return { reasons };
  },
  report,
  explain,
  label: resultOf,
} as const;

export const dogfight = resolver('dogfight', {
  description: 'Close combat between flying Thrusters',
  quick: (input, options) => described(input, true, options),
  gather: (input, table) => gatherMelee(input, table, true),
  ...MELEE,
});

export const combat = resolver('combat', {
  description: 'Any other close combat',
  quick(input, options) {
    if (input.from ?? input.at) {
      const attacker = bodyNamed(input.from, 'from', 'attacker');
      const why = whyNoCombat(attacker, bodyNamed(input.at, 'at', 'defender'));
      if (why || isFlyingThruster(attacker)) refuse(why ?? `Flying Thrusters fight with ${slash('/epic dogfight')}.`);
    }
    return described(input, false, options);
  },
  gather(input, table) {
    refuseUnused(input, ['from', 'at'], 'describes a unit that is not in the game');
    return gatherMelee(input, table, false);
  },
  ...MELEE,
});
