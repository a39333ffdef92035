import type { Aftermath, Choice, InputOf, SeatId } from '../../toolkit.ts';
import {
  held,
  optionName,
  ownUnits,
  quoted,
  refuse,
  refuseUnused,
  sameName,
  slash,
  someNames,
  speaksFor,
  unitById,
  untrackedFireRule,
  wantActor,
} from '../../toolkit.ts';
import type { CdtobPlay, CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isDueFor, needsPlacing, requireMoment } from '../own-table/timing.ts';
import { aircraftNames, type Flyer, findFlyer, knownToGame, sortieOf } from '../records/sorties.ts';
import {
  companyNames,
  companyOf,
  continuations,
  inSameCompany,
  leadStands,
  mark,
  markCompany,
  NOBODY,
  standsInPlay,
  standsListed,
  suffer,
} from '../records/stands.ts';
import {
  aimAt,
  attack,
  attackInAnyOrder,
  type Blow,
  canHurt,
  type Target,
  type Weapon,
  weaponOf,
} from '../resolvers/attack.ts';
import { whyIneligible } from '../resolvers/eligibility.ts';
import { opponentOf, type Stand } from '../state.ts';
import { explainStrike, labelStrike, reportStrike, type Strike, worstBlows } from './attack-report.ts';
import { asksOdds, attackForm, diceField, trackedTargets } from './chain.ts';
import type { ATTACK_FIELDS } from './inputs.ts';
import { MOST_TARGETS, resolver } from './inputs.ts';
import { requireController } from './redirect.ts';

type Typed = InputOf<typeof ATTACK_FIELDS>;

function describedTargets(input: Typed, weapon: Weapon): Target[] {
  const { cover = 'open', armour, weight = 0, targets: count = 1 } = input;
  const armoured = weapon.kind === 'anti-armour' || armour !== undefined || weight > 0;
  const type = input.target ?? (armoured ? 'afv' : 'personnel');
  if (weapon.kind === 'strafe' && count > 0 && !canHurt(weapon, type)) {
    refuse(
      `Strafing hurts only personnel, soft transport and weak AFVs. If it is one of those, say so with ${optionName('target')}.`,
    );
  }
  const quality = input.quality ?? (armour !== undefined || type === 'soft' ? 'regular' : undefined);
  if (weapon.kind === 'anti-armour' && type.endsWith('afv') && quality && armour === undefined) {
    refuse(
      `A hit result against an AFV needs its side armour. Add ${optionName('armour')}, or leave ${optionName('quality')} out to roll only to hit.`,
    );
  }
  const nameOf = (index: number): string => {
    if (count === 1) return 'Target';
    return weapon.kind === 'he' ? `Stand ${index + 1}` : index === 0 ? 'Closest' : 'Next closest';
  };
  return Array.from({ length: count }, (_, index) => ({
    name: nameOf(index),
    type,
    cover,
    armour: armour ?? 0,
    weight,
    quality,
  }));
}

function namedTargets(table: CdtobTable, typed: string, input: Typed, weapon: Weapon, defender?: SeatId): Stand[] {
  const stands = standsListed(table, typed, defender);
  if (stands.length === 0 && !sameName(typed, NOBODY)) refuse(`Name at least one stand, or say ${NOBODY}.`);
  if (stands.length > MOST_TARGETS) refuse(`At most ${MOST_TARGETS} stands fit in the square. Name only those in it.`);
  for (const stand of stands) {
    const why = whyIneligible(stand.ground, input.spotted ?? false);
    if (why)
      refuse(
        `${stand.name} cannot be attacked: ${why}. Leave it out, or correct its ground with ${slash('/umpire set')}.`,
      );
    held(stand, 'type', stand.type, input.target);
    for (const fact of ['quality', 'cover', 'armour', 'weight'] as const) held(stand, fact, stand[fact], input[fact]);
  }
  if (input.targets !== undefined && input.targets !== stands.length) {
    refuse(
      `${optionName('targets')} says ${input.targets}, but ${optionName('stands')} names ${stands.length}. Leave ${optionName('targets')} out.`,
    );
  }
  if (weapon.kind === 'strafe' && stands.length > 0 && !stands.some(({ type }) => canHurt(weapon, type))) {
    refuse('Strafing hurts only personnel, soft transport and weak AFVs, and none of those stands is one.');
  }
  return stands;
}

/** An attack that said nothing of its square would use up the sortie on one stand that is not there. */
function requireTargets(table: CdtobTable, flyer: Flyer, input: Typed): void {
  if ((input.stands ?? input.targets) !== undefined) return;
  const tracked = trackedTargets(table.view, flyer);
  if (tracked.length === 0)
    refuse(`Say how many stands are in ${flyer.name}’s square with ${optionName('targets')}.`, [
      filledForm(table, flyer, input),
    ]);
  refuse(
    `Say what is in ${flyer.name}’s square with ${optionName('stands')}, closest first, such as ${quoted(tracked[0]?.name ?? '')}, so that the hits are recorded. For troops that the game does not track, give ${optionName('targets')}.`,
    [filledForm(table, flyer, input)],
  );
}

function filledForm(table: CdtobTable, flyer: Flyer, input: Typed): Choice {
  const choice = attackForm(table, flyer);
  return { ...choice, input: { ...choice.input, ...input, rolled: undefined } };
}

/** Only the tape can say which other companies take the −2. */
function requireNear(table: CdtobTable, flyer: Flyer, input: Typed, stands: readonly Stand[] | undefined): void {
  // A group that tracks only its guns keeps no morale.
  const others = standsInPlay(table.view).some((other) =>
    stands ? !stands.some((stand) => inSameCompany(stand, other)) : !other.gun,
  );
  if (!others || input.near !== undefined) return;
  refuse(`Name the other companies within 12″, on either side, with ${optionName('near')}, or say ${NOBODY}.`, [
    { ...filledForm(table, flyer, input), form: ['near', ...diceField(table)] },
  ]);
}

/** A type, in place of a unit, strikes only the caller's own stands. For any other it means their aircraft of that type. */
function requireOwnStands(table: CdtobTable, { profile }: Flyer, stands: readonly Stand[]): void {
  const foreign = stands.find(({ seat }) => !speaksFor(table.viewer, seat));
  if (!foreign) return;
  const ofType = ownUnits(table, 'aircraft').filter((aircraft) => aircraft.profile.name === profile.name);
  wantActor('aircraft', ofType, `You have no ${profile.name} that can attack. ${untrackedFireRule(foreign)}`);
}

function gather(input: Typed, rules: Options, table?: CdtobTable): Strike {
  if (!table && (input.stands ?? input.near) !== undefined) {
    refuse(
      `${optionName('stands')} and near: name units in a game, and there is none here. Use ${optionName('targets')} for a quick roll.`,
    );
  }
  const { flyer, unit } = findFlyer(table, input, 'striking');
  const counts = table && unit && !asksOdds(input);
  if (counts) requireMoment(table, unit, 'strike');
  if (table && unit && input.spotted) requireController(table, unit.seat);
  const typedPenalty = input.penalty === undefined ? undefined : Math.abs(input.penalty);
  const penalty = unit ? held(unit, 'penalty', unit.sortie?.penalty ?? 0, typedPenalty) : (typedPenalty ?? 0);
  if (counts) requireTargets(table, flyer, input);
  const weapon = weaponOf(flyer.profile, flyer.mission === 'strafe', rules);
  const defender = table && opponentOf(table.seats, flyer.seat ?? table.viewer.seats[0] ?? '');
  const stands =
    table && input.stands !== undefined ? namedTargets(table, input.stands, input, weapon, defender) : undefined;
  const near = table && input.near !== undefined ? standsListed(table, input.near) : [];
  if (table && !unit) requireOwnStands(table, flyer, [...(stands ?? []), ...near]);
  if (counts) requireNear(table, flyer, input, stands);
  if (!stands) refuseUnused(input, ['spotted'], 'is about the stands: of a game');
  if (input.targets === 0)
    refuseUnused(input, ['target', 'quality', 'cover', 'armour', 'weight'], 'describes a target, and there is none');
  if (weapon.kind === 'he')
    refuseUnused(input, ['split'], 'does not apply to HE, which attacks every stand in the square');
  const targets = aimAt<Target>(weapon, stands ?? describedTargets(input, weapon), input.split ?? true);
  const idleCover = !stands && input.cover && input.cover !== 'open' && targets[0]?.type !== 'personnel';
  const untracked = table && !stands && targets.length > 0 && trackedTargets(table.view, flyer).length > 0;
  return {
    attacker: flyer.name,
    flyer,
    weapon,
    penalty,
    targets,
    inAnyOrder: weapon.kind === 'he' && asksOdds(input),
    inSquare: (stands ?? []).map(({ id }) => id),
    near: [...(stands ?? []), ...near].map(({ id }) => id),
    notes: [
      ...(idleCover ? ['Cover protects personnel only'] : []),
      ...(counts && needsPlacing(unit) ? ['It was not placed, so no redirection or flak was rolled'] : []),
      ...(stands && input.near === undefined && !unit
        ? ['Companies within 12″ that were not named also have −2 morale']
        : []),
      ...(untracked ? [`No stand was named, so none is marked. ${slash('/cdtob result')} records a loss`] : []),
    ],
    rules,
  };
}

function apply(blows: Blow[], strike: Strike, play: CdtobPlay): Aftermath {
  const { state } = play;
  const { flyer, weapon } = strike;
  const stand = (id: string): Stand => unitById(state, id, 'stand');
  const struck = worstBlows(blows, strike).flatMap(([{ id }, blow]) => (id ? [{ stand: stand(id), blow }] : []));
  const near = strike.near.map(stand);
  for (const each of leadStands(near)) markCompany(state, each, 'near-strike');
  for (const each of struck) {
    mark(each.stand, 'suppressed');
    suffer(state, each.stand, each.blow);
  }
  if (weapon.kind === 'anti-armour' && strike.targets.length === 0) {
    for (const id of strike.inSquare) markCompany(state, stand(id), 'must-test');
  }
  const aircraft = flyer?.id ? unitById(state, flyer.id, 'aircraft') : undefined;
  if (flyer && aircraft) {
    sortieOf(state, aircraft.id, flyer.mission).end = 'acted';
    aircraft.kills += struck.filter((each) => each.blow === 'eliminated' && each.stand.seat !== aircraft.seat).length;
  }

  const shaken = leadStands(near).filter((each) => companyOf(state, each).length > 0);
  const namesOf = (chosen: typeof struck): string[] => chosen.map((each) => each.stand.name);
  const lines: [string, string[]][] = [
    ['Friendly fire', namesOf(struck.filter((each) => each.stand.seat === aircraft?.seat))],
    [`Forced back ${play.options['forced-back']}″`, namesOf(struck.filter(({ blow }) => blow === 'forced back'))],
    ['Suppressed', namesOf(struck.filter(({ blow }) => blow !== 'eliminated'))],
    ['−2 morale this turn', shaken.map(({ company }) => company)],
  ];
  const reasons = lines
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `${what}: ${someNames(names, 'and')}`);
  return { reasons };
}

export const attackAction = resolver('attack', {
  description: 'The ground attack',
  only: 'own',
  suggest: {
    aircraft: aircraftNames,
    stands: (table, { stands }) => continuations(stands, companyNames(table)),
    near: (table, { near }) => continuations(near, companyNames(table)),
  },
  namesUnit: (input, table) => (input.stands ?? input.near) !== undefined || knownToGame(input, table),
  due: ({ aircraft }, table) => isDueFor(table, aircraft, 'strike'),
  quick: (input, rules) => gather(input, rules),
  gather: (input, table) => gather(input, table.options, table),
  resolve: (strike, dice) => (strike.inAnyOrder ? attackInAnyOrder : attack)(strike, strike.rules, dice),
  explain: explainStrike,
  label: labelStrike,
  report: reportStrike,
  apply,
});
