import type { Point } from '../../toolkit.ts';
import {
  actorAgainst,
  does,
  findUnit,
  held,
  listed,
  needed,
  ONLOOKER,
  optionName,
  perform,
  plural,
  refuse,
  refuseUnused,
  unitsOfKind,
} from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { modelsUnder, type Underneath } from '../map/models.ts';
import type { Options } from '../options.ts';
import { asSeen, isExposed, onTheGround, refuseLost } from '../records/aircraft.ts';
import { MOST } from '../records/profiles.ts';
import { isAt } from '../records/turn.ts';
import { type Blast, explode } from '../resolvers/shooting.ts';
import type { Aircraft, Explosive, Marker, TgwUnit } from '../state.ts';
import { move, resolver } from './inputs.ts';
import {
  applyToll,
  countHits,
  groundQuarry,
  type Quarry,
  quarryLines,
  quarryOf,
  tollLabels,
  tollReport,
} from './targets.ts';

/** Asks the aircraft's seat who is under this explosion. It can be resolved once on each unit, until the turn ends. */
export function placeMarker({ state }: TgwPlay, { thisTurn, seat }: Aircraft, weapon: Explosive): void {
  thisTurn.markers = [...(thisTurn.markers ?? []), { weapon, caught: [] }];
  state.agenda.unshift({ kind: 'blast', seat, weapon });
}

const markerFor = ({ thisTurn }: Aircraft, weapon: Explosive, id: string): Marker | undefined =>
  thisTurn.markers?.find((marker) => marker.weapon === weapon && !marker.caught.includes(id));

export const markerOf = (weapon: Explosive, options: Options): number =>
  options[weapon === 'grenade' ? 'small-marker' : 'large-marker'];

interface Burst extends Blast {
  weapon: Explosive;
  quarry: Quarry;
  /** The id of the aircraft that dropped it, or crashed. */
  source?: string;
}

interface Covered {
  weapon: Explosive;
  under?: number;
  partly?: number;
}

function burst({ weapon, under = 0, partly = 0 }: Covered, quarry: Quarry, pins: boolean, options: Options): Burst {
  if (under + partly === 0)
    refuse(
      `Say how many models are wholly under the marker with ${optionName('under')}, or partly with ${optionName('partly')}.`,
    );
  if (under + partly > MOST.models) refuse(`A blast is resolved on at most ${MOST.models} models at a time.`);
  const shell = weapon !== 'grenade';
  return {
    weapon,
    under,
    partly,
    partlyNeeds: options['partly-covered'],
    strength: options[shell ? 'shell-strength' : 'grenade-strength'],
    quarry: shell && pins && options.pinning ? { ...quarry, leadership: options.leadership } : quarry,
  };
}

export const burstOn = (
  unit: TgwUnit,
  covered: Covered,
  table: Pick<TgwTable, 'options' | 'scenario' | 'view'>,
): Burst => burst(covered, quarryOf(unit, table), unit.kind === 'troops', table.options);

const coveredText = ({ under, partly, strength }: Burst): string =>
  `${plural(under, 'model')} wholly under the marker and ${partly} partly, at Strength ${strength}`;

export const blast = resolver('blast', {
  description: 'Resolve a blast on the models under the marker',
  only: 'own',
  quick: (input, options) =>
    burst(input, groundQuarry(Infinity, input.toughness, input.cover ?? false, options), true, options),
  gather(input, table) {
    const unit = asSeen(findUnit(table, needed(input.target, 'target')), input.cover);
    refuseLost(unit);
    if (!onTheGround(unit)) refuse(`${unit.name} is in the air, above the blast.`);
    const given = burstOn(unit, input, table);
    const { victims } = given.quarry;
    const models = victims?.models ?? 1;
    if (given.under + given.partly > models)
      refuse(`${does(unit.name, 'has', 'have')} only ${plural(models, 'model')}.`);
    if (victims) held(unit, 'Toughness', victims.toughness, input.toughness);
    if (unit.kind !== 'aircraft') held(unit, 'cover', unit.cover, input.cover);
    else refuseUnused(input, ['toughness', 'cover'], 'does not apply to a parked aircraft');
    const source = actorAgainst(table, unit, input.aircraft, 'aircraft', 'aircraft');
    if (source && !markerFor(source, input.weapon, unit.id))
      refuse(`${source.name} has no ${input.weapon} this turn that is still to be resolved on ${unit.name}.`);
    return { ...given, source: source?.id };
  },
  resolve: (given, dice) => explode(given, given.quarry, dice),
  report: (toll, given) =>
    tollReport(`the ${given.weapon}`, toll, given.quarry, { ...given, why: [coveredText(given)] }),
  label: tollLabels,
  explain: (given) => [coveredText(given), ...quarryLines(given.quarry, given.strength)],
  apply(toll, { quarry, weapon, source }, play) {
    const { id = '' } = quarry;
    // When the victim's seat rolls it, the dropper does not get to roll it again.
    const sources = unitsOfKind(play.state, 'aircraft').filter((each) => each.id === (source ?? each.id));
    const [marker] = sources.flatMap((each) => markerFor(each, weapon, id) ?? []);
    marker?.caught.push(id);
    const [step] = play.state.agenda;
    if (marker && step?.kind === 'blast' && step.weapon === weapon) play.state.agenda.shift();
    return applyToll(toll, quarry, play);
  },
});

export const clear = move('clear', {
  description: 'Say that nobody is under the marker',
  hidden: true,
  only: 'own',
  gather: (_input, table) => isAt(table, undefined, 'blast') || refuse('You have no marker on the table.'),
  apply(_held, play) {
    play.state.agenda.shift();
    play.tell('everyone', { headline: 'Nobody is under the marker' }, 'routine');
  },
});

/** The units on the ground, friend or foe, with a model under a marker on the bot's table. */
function caughtBy({ state, options }: TgwPlay, weapon: Explosive, at: Point): ({ unit: TgwUnit } & Underneath)[] {
  return state.units
    .filter(isExposed)
    .map((unit) => ({ unit, ...modelsUnder(unit, at, markerOf(weapon, options), options.base) }))
    .filter(({ under, partly }) => under + partly > 0);
}

/** Resolves a blast on the bot's table. The hits of a bomb or grenade count for the seat that dropped it. */
export function detonate(play: TgwPlay, weapon: Explosive, at: Point, seat?: string): string {
  const caught = caughtBy(play, weapon, at);
  for (const { unit, ...covered } of caught) {
    const { hits } = perform(play, blast, burstOn(unit, { weapon, ...covered }, play.seenBy(ONLOOKER)));
    if (seat !== undefined && seat !== unit.seat) countHits(play, seat, hits);
  }
  return caught.length > 0
    ? `Under the marker: ${listed(caught.map(({ unit }) => unit.name))}`
    : 'Nobody is under the marker';
}
