import {
  agreeing,
  type Choice,
  does,
  type InputOf,
  listed,
  ONLOOKER,
  optionName,
  plural,
  type Resolver,
  refuse,
  refuseUnused,
  required,
  type SeatId,
  slash,
  wantActor,
  within,
} from '../../toolkit.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { isDueFor, requireLastToPlace } from '../own-table/timing.ts';
import { onCall } from '../own-table/waits.ts';
import { namesOf } from '../records/describe.ts';
import { aircraftNames, findFlyer, isStriker, knownToGame, ownAloft, patrolsOf, sortieOf } from '../records/sorties.ts';
import { hasController } from '../records/stands.ts';
import { barredBy, PATROL_RADIUS, type Patrols } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH, keepsPointOn, redirect } from '../resolvers/redirect.ts';
import { type Aircraft, opponentOf, sideRecord } from '../state.ts';
import { asksOdds, attackChoices, diceField, flakChoice, type Link, linkFor } from './chain.ts';
import type { PATROL_FIELDS } from './inputs.ts';
import { AIRCRAFT_FIELD, button, REDIRECT_FIELDS, resolver } from './inputs.ts';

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

export function refuseUnknownPatrols(
  { view, seats }: CdtobTable,
  seat: SeatId,
  input: InputOf<typeof PATROL_FIELDS>,
): void {
  const { enemy, friendly } = patrolsTyped(input);
  for (const [side, claimed] of [
    [seat, friendly],
    [opponentOf(seats, seat), enemy],
  ] as const) {
    const up = patrolsOf(view, side).length;
    if (claimed > up) refuse(`${side} has ${plural(up, 'fighter')} on patrol this turn, not ${claimed}.`);
  }
  if (enemy === 0 || friendly === 0) return;
  const apart = seats.map((side) => patrolsOf(view, side)).find((up) => up.every(({ sortie }) => sortie?.foe === null));
  if (apart) refuse(`No enemy patrol overlaps ${namesOf(apart)}, so no point lies under both sides’ patrols.`);
}

export function requireController({ view }: CdtobTable, seat: SeatId): void {
  if (!hasController(view, seat))
    refuse(`${seat} has no FAC or ALO in play. Add one with ${slash('/cdtob add stand controller:true')}.`);
}

type Typed = InputOf<typeof REDIRECT_FIELDS>;
type Fact = 'enemy-fighters' | 'own-fighters' | 'smoke' | 'controller';

/** What only the tape can say of a target point, and would matter. */
function factsWanted({ view, seats }: CdtobTable, seat: SeatId, input: Typed = {}): Fact[] {
  const patrolled = patrolsOf(view, opponentOf(seats, seat)).length > 0 && input['enemy-fighters'] !== 0;
  const guided = input.smoke || input.controller;
  const facts: (Fact | false)[] = [
    patrolled && 'enemy-fighters',
    patrolled && patrolsOf(view, seat).length > 0 && 'own-fighters',
    !guided && sideRecord(view, seat).smoke === 'marked' && 'smoke',
    !guided && hasController(view, seat) && 'controller',
  ];
  return facts.filter((fact) => fact !== false).filter((fact) => input[fact] === undefined);
}

export function strikeChoice(table: CdtobTable, { id, name, seat }: Aircraft, input: Typed = {}): Choice {
  const facts = factsWanted(table, seat, input);
  // A box that is left unticked then means no.
  const unticked = facts.filter((fact) => fact === 'smoke' || fact === 'controller').map((fact) => [fact, false]);
  const filled = { ...input, ...Object.fromEntries(unticked), aircraft: id, rolled: undefined };
  if (facts.length === 0) return button(`Strike: ${name}`, 'redirect', filled);
  return button(`Strike: ${name}…`, 'redirect', filled, { form: [...facts, ...diceField(table)] });
}

function requireFacts(table: CdtobTable, unit: Aircraft, input: Typed): void {
  const enemy = opponentOf(table.seats, unit.seat);
  if (input.controller) requireController(table, unit.seat);
  if (asksOdds(input)) return;
  requireLastToPlace(table, unit);
  refuseUnknownPatrols(table, unit.seat, input);
  if (input.patrolled && patrolsOf(table.view, enemy).length === 0)
    refuse(`${enemy} has no fighter on patrol this turn.`);
  const wanted = factsWanted(table, unit.seat, input).map(optionName);
  if (wanted.length > 0)
    refuse(`${unit.name}’s roll depends on what is at its target point. Give ${listed(wanted)}.`, [
      strikeChoice(table, unit, input),
    ]);
}

export interface Redirection extends Partial<Link> {
  guide?: 'smoke' | 'a controller';
  /** The alternative point lies under an unanswered enemy patrol. */
  patrolled: boolean;
  /** Both sides' patrols cover the target point. */
  contested?: boolean;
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

const isUnsettled = (aircraft: Aircraft): boolean => isStriker(aircraft) && !aircraft.sortie?.point;

function gather(input: InputOf<typeof REDIRECT_FIELDS>, rules: Options, table?: CdtobTable): Redirection {
  const { aircraft, smoke, controller, patrolled = false } = input;
  if (table && aircraft === undefined)
    wantActor('aircraft', ownAloft(table, isUnsettled), 'No aircraft of yours can roll for its point.');
  const { flyer, unit } = aircraft === undefined ? {} : findFlyer(table, { ...input, aircraft }, 'striking');
  if (!flyer) refuseUnused(input, ['strafing'], 'describes an aircraft, and none is named');
  if (unit?.sortie?.point) refuse(`${unit.name} has rolled already, and attacks the ${unit.sortie.point} point.`);
  if (unit?.sortie?.shotAt) refuse(`Flak has fired at ${unit.name}, so its point is settled. It can attack now.`);
  if (table && unit && smoke && sideRecord(table.view, unit.seat).smoke !== 'marked') {
    refuse(
      `${unit.seat} has no smoke on the table this turn. Request it with ${slash('/cdtob smoke')}, or leave ${optionName('smoke')} out.`,
    );
  }
  if (table && unit) requireFacts(table, unit, input);
  refuseBarred(patrolsTyped(input));
  refuseAlternative(input.distance ?? 0, patrolled, rules);
  const guide = controller ? 'a controller' : smoke ? 'smoke' : undefined;
  return { ...(flyer && linkFor(flyer, input)), guide, patrolled, contested: patrolsTyped(input).enemy > 0 };
}

const explain = ({ guide }: Redirection): string[] => [
  `The chosen point stands on 1–${keepsPointOn(guide !== undefined)}${guide ? `, thanks to ${guide}` : ''}`,
];

export const redirectAction = resolver('redirect', {
  description: 'Which point is attacked',
  only: 'own',
  suggest: { aircraft: aircraftNames },
  namesUnit: (input, table) =>
    input.aircraft === undefined ? ownAloft(table, isUnsettled).length > 0 : knownToGame(input, table),
  due: ({ aircraft }, table) => isDueFor(table, aircraft ?? ownAloft(table, isUnsettled)[0]?.id, 'redirect'),
  quick: (input, rules) => gather(input, rules),
  gather: (input, table) => gather(input, table.options, table),
  resolve: ({ guide }, dice) => redirect(guide !== undefined, dice),
  explain,
  label: (point, { patrolled }) =>
    point === 'primary' ? 'Primary point' : `Alternative point${patrolled ? ', and no attack' : ''}`,
  report(point, given) {
    const { flyer, places } = given;
    const name = flyer?.name ?? 'The aircraft';
    const where = `the ${point} point${places ? `, ${places[point]}` : ''}`;
    if (point === 'alternative' && given.patrolled) {
      const reasons = [...explain(given), 'Enemy fighters patrol there unanswered'];
      return {
        headline: `${does(name, 'strays')} to ${where}, and ${agreeing(name, 'makes')} no attack`,
        reasons,
        tone: 'bad',
      };
    }
    const report = {
      headline: `${point === 'primary' ? does(name, 'goes for', 'go for') : does(name, 'strays to', 'stray to')} ${where}`,
      reasons: explain(given),
      tone: point === 'primary' ? ('good' as const) : ('bad' as const),
    };
    if (places) return point === 'primary' && !given.guide ? { headline: report.headline } : report;
    if (flyer?.id) return report;
    const choices = flyer
      ? [flakChoice({ ...given, flyer }), ...attackChoices({ ...given, flyer }, 'No flak: attack')]
      : [button('Flak…', 'flak', {}, { form: ['aircraft', 'guns'] })];
    return { ...report, next: 'Next: every enemy gun in range of that point must fire', choices };
  },
  apply(point, { flyer, patrolled, contested }, play) {
    if (!flyer?.id) return undefined;
    const table = play.seenBy(ONLOOKER);
    const idle = play.scenario || !flyer.seat ? [] : onCall(table, { kind: 'attack', seat: flyer.seat });
    const away = namesOf(idle.filter(({ id }) => id !== flyer.id));
    const sortie = sortieOf(play.state, flyer.id, flyer.mission);
    sortie.point = point;
    if (contested) sortie.contested = true;
    if (point === 'alternative' && patrolled) sortie.end = 'barred';
    return away ? { reasons: [`Not placed before the strikes began: ${away}`] } : undefined;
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
