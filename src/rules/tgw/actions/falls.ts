import type { Choice, InputOf, Overlay, Point, Pose, Report } from '../../toolkit.ts';
import {
  capitalised,
  closestPass,
  gridReference,
  headingText,
  needed,
  onTable,
  ontoTable,
  optionName,
  plural,
  pointOf,
  poseOf,
  refuse,
  refuseUnused,
  scatterDiagram,
  scenarioOf,
  shifted,
  unitById,
  within,
} from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { bestShotValue } from '../map/attacks.ts';
import { open, placeOf, trackOf } from '../map/layout.ts';
import { AIM_SLACK } from '../map/models.ts';
import type { Options } from '../options.ts';
import { gunsOf, isExposed, isFalling } from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import { isAt, leadIfFirst } from '../records/turn.ts';
import * as falling from '../resolvers/falling.ts';
import { BANDS, bandOf } from '../resolvers/flight.ts';
import type { Aircraft, Crewman, Explosive, Munition } from '../state.ts';
import { aircraftFor, attacker, type CrewAction, crewFor, dueAt, spendAction } from './attacker.ts';
import { detonate, markerOf, placeMarker } from './blast.ts';
import { blastButton } from './buttons.ts';
import { type DROP_FIELDS, resolver } from './inputs.ts';

/** On the bot's table: the point that something scatters from, with the aircraft's heading there. */
interface Site {
  table: TgwTable;
  aircraft: Aircraft;
  from: Pose;
}

interface Falling {
  marker: number;
  site?: Site;
}

const spotOf = (landing: falling.Landing, { from }: Site): Point =>
  pointOf(landing.result === 'scattered' ? shifted(from, from.heading + landing.bearing, landing.inches) : from);

function offsetText(landing: falling.Landing, origin: string, onTheSpot: string): string {
  if (landing.result === 'on-target') return onTheSpot;
  return `${inches(landing.inches)} from ${origin}, at ${Math.round(landing.bearing / 30) % 12 || 12} o’clock`;
}

function landingReport(headline: string, landing: falling.Landing, { marker, site }: Falling, why: string[]): Report {
  const { bearing, inches: distance } = landing.result === 'scattered' ? landing : { bearing: 0, inches: 0 };
  const reasons = distance > 0 ? [`${headingText(bearing)} from the nose`, ...why] : why;
  if (!site) {
    const scene = scatterDiagram({ alt: headline, bearing, distance, unit: '″', marker, aircraft: 'biplane' });
    return { headline, reasons, scene, next: `Centre the ${inches(marker)} marker there` };
  }
  const { table, aircraft, from } = site;
  const field = scenarioOf(table).table;
  const at = spotOf(landing, site);
  const overlays: Overlay[] = [...trackOf(aircraft, table), { kind: 'template', at, size: marker, shape: 'round' }];
  if (distance > 0) overlays.push({ kind: 'arrow', from: pointOf(from), to: at });
  return {
    headline: `${headline}, ${onTable(field, at) ? `in ${gridReference(field, at)}` : 'off the table'}`,
    reasons,
    scene: open.picture(table, { overlays, focus: [from, at], caption: `${headline}.` }),
  };
}

const landingLabel = (landing: falling.Landing, onTheSpot: string): string =>
  landing.result === 'on-target' ? onTheSpot : `${inches(landing.inches)} away`;

/** The sequence asks about units that the game tracks. With none on the ground, a blast is a quick roll. */
const untracked = ({ state }: TgwPlay, weapon: Explosive): Choice[] =>
  state.units.some(isExposed) ? [] : [blastButton(weapon)];

interface Release extends Falling {
  weapon: Munition;
  band: 'slow' | 'medium';
  /** Such as “Camel’s bomb”. */
  name: string;
  why: string[];
}

function release(weapon: Munition, speed: number, options: Options, aircraft?: string): Release {
  const band = bandOf(speed);
  if (band === 'fast')
    refuse(
      `At ${inches(speed)} ${aircraft ?? 'the aircraft'} is flying fast, and nobody can drop a ${weapon} at that speed. Fly ${inches(BANDS.medium.upTo)} or less.`,
    );
  const accuracy = band === 'slow' ? 'a HIT is on the mark, and an arrow scatters half' : 'it always scatters in full';
  return {
    weapon,
    band,
    marker: markerOf(weapon, options),
    name: aircraft ? `${aircraft}’s ${weapon}` : capitalised(weapon),
    why: [`At ${band} speed ${accuracy}`],
  };
}

function aimAlongPath(table: TgwTable, aircraft: Aircraft, typed: string | undefined): { site: Site; why: string } {
  const mark = open.find(
    table,
    typed ?? refuse(`Say where to aim with ${optionName('at')}, such as a unit, a place or a square.`),
  );
  const { start, legs } = aircraft.lastFlight ?? { start: placeOf(aircraft), legs: [] };
  const pass = closestPass(start, legs, mark);
  if (!within(pass.miss, AIM_SLACK))
    refuse(
      `${aircraft.name} passed ${inches(pass.miss)} from ${mark.name}. It can aim only at a point below its path.`,
    );
  const why = within(pass.miss, 0.1)
    ? `Aimed at ${typed?.includes(',') ? `a point in ${gridReference(scenarioOf(table).table, mark)}` : mark.name}`
    : `Aimed below the path, ${inches(pass.miss)} from ${mark.name}`;
  return { site: { table, aircraft, from: poseOf(pass) }, why };
}

/** Unless a man is named, whoever gives up least by not firing does the dropping. */
function dropper(table: TgwTable, aircraft: Aircraft, named: Crewman | undefined): Crewman {
  const forgone = (man: Crewman): number =>
    table.scenario ? bestShotValue(table, aircraft, man) : gunsOf(aircraft, man);
  return crewFor(table, aircraft, named).reduce((best, man) => (forgone(man) <= forgone(best) ? man : best));
}

const AT_NEEDS_MAP = `${optionName('at')} is for a named aircraft on the bot’s table. On your own, put the marker anywhere below the path.`;

export type NamedRelease = Release & { action: CrewAction };

export function releaseFrom(input: InputOf<typeof DROP_FIELDS>, table: TgwTable): NamedRelease {
  const { weapon, at } = input;
  const { aircraft, speed } = attacker(table, aircraftFor(table, input.aircraft), input.speed, 'drop');
  if (aircraft.left[weapon] === 0) refuse(`${aircraft.name} has no ${weapon}s left.`);
  const given = release(weapon, speed, table.options, aircraft.name);
  const action = { id: aircraft.id, by: dropper(table, aircraft, input.by), speed };
  if (!table.scenario) return at === undefined ? { ...given, action } : refuse(AT_NEEDS_MAP);
  const { site, why } = aimAlongPath(table, aircraft, at);
  return { ...given, action, site, why: [why, ...given.why] };
}

export const drop = resolver('drop', {
  description: 'Drop a grenade or a bomb',
  suggest: { at: open.suggest },
  due: dueAt('attack'),
  namesUnit: ({ aircraft, at, speed }, { scenario }) =>
    aircraft !== undefined || (scenario ? at !== undefined : speed === undefined),
  quick(input, options) {
    if (input.at !== undefined) refuse(AT_NEEDS_MAP);
    refuseUnused(input, ['by'], 'picks the crewman of an aircraft in a game');
    return release(input.weapon, needed(input.speed, 'speed', 'aircraft'), options);
  },
  gather: releaseFrom,
  resolve: ({ band }, dice) => falling.drop(band, dice),
  report(fall, given) {
    const { name, weapon, why, site } = given;
    if (fall.result === 'dud')
      return { headline: `${name} is a dud`, reasons: ['A misfire has no effect'], tone: 'bad' };
    const report = landingReport(`${name} lands ${offsetText(fall, 'the mark', 'on the mark')}`, fall, given, why);
    return site ? report : { ...report, choices: [blastButton(weapon)] };
  },
  label(fall) {
    if (fall.result === 'dud') return 'Dud';
    return [landingLabel(fall, 'On the mark'), ...(fall.result === 'scattered' ? ['Scatters'] : [])];
  },
  explain: ({ why }) => why,
  apply(fall, { action, weapon, site }, play) {
    const aircraft = spendAction(action, play);
    aircraft.left[weapon]--;
    const spent = aircraft.fit.crew > 1 ? `, and its ${action.by} has acted` : '';
    const left = `${aircraft.name}: ${plural(aircraft.left[weapon], weapon)} left${spent}`;
    if (fall.result === 'dud') return { reasons: [left] };
    if (site) return { reasons: [detonate(play, weapon, spotOf(fall, site), aircraft.seat), left] };
    placeMarker(play, aircraft, weapon);
    return { reasons: [left], choices: untracked(play, weapon) };
  },
});

interface Crashing extends Falling {
  name: string;
  onTheSpot: boolean;
}

const crashing = (name: string, options: Options): Crashing => ({
  name,
  onTheSpot: options['crash-on-the-spot'],
  marker: markerOf('crash', options),
});

export function crashOf(aircraft: Aircraft, table: TgwTable): Crashing & { id: string } {
  const site = aircraft.pose && { table, aircraft, from: aircraft.pose };
  return { ...crashing(aircraft.name, table.options), id: aircraft.id, site };
}

export const crash = resolver('crash', {
  description: 'Find where an aircraft crashes',
  only: 'own',
  // One that is not going down is told so, whoever's go it is.
  due: (input, table) =>
    dueAt('crash')(input, table) || (input.aircraft !== undefined && !isFalling(aircraftFor(table, input.aircraft))),
  namesUnit: ({ aircraft }, table) => aircraft !== undefined || (!table.scenario && isAt(table, undefined, 'crash')),
  quick: (_input, options) => crashing('The aircraft', options),
  gather(input, table) {
    const aircraft = aircraftFor(table, input.aircraft);
    if (aircraft.where === 'crashed') refuse(`${aircraft.name} has already crashed.`);
    if (!isFalling(aircraft))
      refuse(`${aircraft.name} is not going down. Only a dead pilot or a destroyed engine crashes it.`);
    return crashOf(aircraft, table);
  },
  resolve: ({ onTheSpot }, dice) => falling.crash(onTheSpot, dice),
  report(landing, given) {
    const headline = `${given.name} crashes ${offsetText(landing, 'where it was', 'on the spot')}`;
    const report: Report = { ...landingReport(headline, landing, given, []), tone: 'bad' };
    if (given.site) return report;
    return {
      ...report,
      reasons: [...(report.reasons ?? []), 'It explodes like a shell, unless it is off the table'],
      choices: [blastButton('crash')],
    };
  },
  label: (landing) => landingLabel(landing, 'On the spot'),
  apply(landing, { id, site }, play) {
    const aircraft = unitById(play.state, id, 'aircraft');
    leadIfFirst(play, aircraft.seat);
    aircraft.where = 'crashed';
    if (!site) {
      placeMarker(play, aircraft, 'crash');
      return { choices: untracked(play, 'crash') };
    }
    const field = scenarioOf(play).table;
    const at = spotOf(landing, site);
    aircraft.pose = poseOf({ ...site.from, ...ontoTable(field, at) });
    return onTable(field, at) ? { reasons: [detonate(play, 'crash', at)] } : undefined;
  },
});
