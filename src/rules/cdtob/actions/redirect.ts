import {
  type Choice,
  type InputOf,
  optionName,
  type Resolver,
  refuse,
  refuseUnused,
  required,
  slash,
  within,
} from '../../toolkit.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { namesOf } from '../records/describe.ts';
import { aircraftNames, findFlyer, knownToGame, sortieOf } from '../records/sorties.ts';
import { enemyGuns, hasShot } from '../records/stands.ts';
import { barredBy, PATROL_RADIUS, type Patrols } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH, keepsPointOn, redirect } from '../resolvers/redirect.ts';
import { type Stand, sideRecord } from '../state.ts';
import { attackChoices, flakChoice, type Link, linkFor } from './chain.ts';
import type { PATROL_FIELDS } from './inputs.ts';
import { AIRCRAFT_FIELD, button, REDIRECT_FIELDS, resolver } from './inputs.ts';
import { nextStep } from './next-step.ts';

export const patrolsTyped = (input: InputOf<typeof PATROL_FIELDS>): Patrols => ({
  enemy: input['enemy-fighters'] ?? 0,
  friendly: input['own-fighters'] ?? 0,
});

export function refuseBarred(patrols: Patrols): void {
  if (!barredBy(patrols)) return;
  refuse(
    `Enemy patrols outnumber yours ${patrols.enemy} to ${patrols.friendly} within ${PATROL_RADIUS}″ of that point, so no attack can be made there. Choose another point.`,
  );
}

export interface Redirection extends Partial<Link> {
  /** On the players' own table, the defender's guns that have a shot. */
  guns?: Stand[];
  guide?: 'smoke' | 'a controller';
  /** The alternative point lies under an unanswered enemy patrol. */
  patrolled: boolean;
  /** On the bot's table, where the two points are. */
  places?: Record<'primary' | 'alternative', string>;
}

export function refuseAlternative(distance: number, patrolled: boolean, rules: Options, nearer?: Choice[]): void {
  if (!within(distance, ALTERNATIVE_REACH)) {
    refuse(
      `The alternative point is ${distance}″ away, and must be within ${ALTERNATIVE_REACH}″ of the target point.`,
      nearer,
    );
  }
  if (patrolled && !rules['divert-under-patrol']) {
    refuse('In this game the alternative point may not lie under an unanswered patrol. Choose another.');
  }
}

function gather(input: InputOf<typeof REDIRECT_FIELDS>, rules: Options, table?: CdtobTable): Redirection {
  const { aircraft, smoke, controller, patrolled = false } = input;
  const { flyer, unit } = aircraft === undefined ? {} : findFlyer(table, { ...input, aircraft }, 'striking');
  if (!flyer) refuseUnused(input, ['strafing'], 'describes an aircraft, and none is named');
  if (unit?.sortie?.point) refuse(`${unit.name} has rolled already, and attacks the ${unit.sortie.point} point.`);
  if (unit?.sortie?.shotAt) refuse(`Flak has fired at ${unit.name}, so its point is settled. It can attack now.`);
  if (table && unit && smoke && sideRecord(table.view, unit.seat).smoke !== 'marked') {
    refuse(
      `${unit.seat} has no smoke on the table this turn. Request it with ${slash('/cdtob smoke')}, or leave ${optionName('smoke')} out.`,
    );
  }
  refuseBarred(patrolsTyped(input));
  refuseAlternative(input.distance ?? 0, patrolled, rules);
  const guide = controller ? 'a controller' : smoke ? 'smoke' : undefined;
  const guns = table && unit && enemyGuns(table.view, unit.seat).filter(hasShot);
  return { ...(flyer && linkFor(flyer, input, table)), guide, patrolled, guns };
}

const explain = ({ guide }: Redirection): string[] => [
  `The chosen point stands on 1–${keepsPointOn(guide !== undefined)}${guide ? `, thanks to ${guide}` : ''}`,
];

export const redirectAction = resolver('redirect', {
  description: 'Which point is attacked',
  only: 'own',
  suggest: { aircraft: aircraftNames },
  namesUnit: knownToGame,
  quick: (input, rules) => gather(input, rules),
  gather: (input, table) => gather(input, table.options, table),
  resolve: ({ guide }, dice) => redirect(guide !== undefined, dice),
  explain,
  label: (point, { patrolled }) =>
    point === 'primary' ? 'Primary point' : `Alternative point${patrolled ? ', and no attack' : ''}`,
  report(point, given) {
    const { flyer, places, guns = [] } = given;
    const name = flyer?.name ?? 'The aircraft';
    const where = `the ${point} point${places ? `, ${places[point]}` : ''}`;
    if (point === 'alternative' && given.patrolled) {
      const reasons = [...explain(given), 'Enemy fighters patrol there unanswered'];
      return { headline: `${name} strays to ${where}, and makes no attack`, reasons, tone: 'bad' };
    }
    const report = {
      headline: `${name} ${point === 'primary' ? 'goes for' : 'strays to'} ${where}`,
      reasons: explain(given),
      tone: point === 'primary' ? ('good' as const) : ('bad' as const),
    };
    if (places) return point === 'primary' && !given.guide ? { headline: report.headline } : report;
    const choices = flyer
      ? [flakChoice({ ...given, flyer }), ...attackChoices({ ...given, flyer }, 'No flak: attack')]
      : [button('Flak…', 'flak', {}, { form: ['aircraft', 'guns'] })];
    const [gun] = guns;
    const next = gun
      ? `Next: ${gun.seat} must fire every gun in range of that point. Ready: ${namesOf(guns)}`
      : 'Next: every enemy gun in range of that point must fire';
    return { ...report, next, choices };
  },
  apply(point, { flyer, patrolled }, play) {
    if (!flyer?.id) return undefined;
    const sortie = sortieOf(play.state, flyer.id, flyer.mission);
    sortie.point = point;
    if (point === 'primary' || !patrolled) return undefined;
    sortie.end = 'barred';
    return nextStep(play);
  },
});

const STRIKE_FIELDS = { ...REDIRECT_FIELDS, aircraft: required(AIRCRAFT_FIELD) };

export const strikeAction: Resolver<
  CdtobKit,
  typeof STRIKE_FIELDS,
  Redirection,
  Redirection,
  'primary' | 'alternative'
> = {
  ...redirectAction,
  name: 'strike',
  description: 'Redirection, then flak and the attack by buttons',
  inputs: STRIKE_FIELDS,
};
