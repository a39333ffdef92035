import { hexName } from '../../geometry/hex.ts';
import { refuse } from '../../report/refusal.ts';
import type { Report, Section } from '../../report/report.ts';
import { plural } from '../../report/text.ts';
import { crewLine } from './actions/crews.ts';
import {
  type Aircraft,
  handlingOf,
  hasBombsight,
  hasHydraulics,
  hasPower,
  isFlying,
  isStalled,
  limitsOf,
  type Seen,
} from './aircraft.ts';
import { weatherLines } from './cards.ts';
import { engineName } from './effects.ts';
import { TYPES } from './flying.ts';
import { GUN_NAMES, GUNS } from './guns.ts';
import { ANY_AIRCRAFT, hasLog, myAircraft, standingOf } from './lookup.ts';
import { standingLines } from './raid/standing.ts';
import { logScene } from './scenes/log.ts';
import { scoreLines } from './scoring.ts';
import { type BomberTable, query } from './state.ts';

const present = (lines: (string | false | undefined)[]): string[] => lines.filter((line) => typeof line === 'string');

export function describe(aircraft: Seen): string {
  const { name, kind, track } = aircraft;
  const heading = track.at?.heading ?? track.heading;
  const flight = [
    track.at && hexName(track.at),
    heading && `heading ${heading}`,
    `speed ${track.speed}${isStalled(aircraft) ? ' (stalled)' : ''}`,
    `height ${track.height}`,
    kind === 'lancaster' && `bombs ${track.bombs}`,
    track.go.moved && 'has moved',
  ];
  return present([
    !name.includes(TYPES[kind].name) && TYPES[kind].name,
    ...(isFlying(aircraft) ? flight : [standingOf(aircraft)]),
    track.photo !== 'none' && `photograph ${track.photo}`,
    track.cards > 0 && plural(track.cards, 'damage card'),
    track.operations > 0 && `operation ${track.operations + 1} of its tour`,
  ]).join(', ');
}

export function status({ view, seats, scenario, turn }: BomberTable): Section[] {
  const night = [
    scenario && `Round ${turn} of at most ${scenario.rounds}`,
    view.coastReached ? 'A Gremlin card ends each round' : 'No Gremlins until a Lancaster reaches the enemy coast',
    ...weatherLines(view.weather),
  ];
  return [
    { title: 'The night', lines: present(night) },
    { title: 'Score', lines: scoreLines(view.units, seats) },
  ];
}

function faultsOf(aircraft: Aircraft): string[] {
  const { kind, log } = aircraft;
  const bomber = kind === 'lancaster';
  return present([
    ...log.engines.map((engine) => `No ${engineName(aircraft, engine)} engine`),
    ...GUN_NAMES.map((gun) => bomber && !hasPower(aircraft, gun) && `No ${GUNS[gun].name.toLowerCase()}`),
    bomber && !hasHydraulics(aircraft) && 'No hydraulics',
    bomber && !hasBombsight(aircraft) && 'No bombsight',
    log.leak > 0 && `Leaking ${log.leak} a move`,
    log.controls && 'Controls damaged',
    log.undercarriage && 'Undercarriage damaged',
    log.offCourse && 'Off course',
  ]);
}

function pilotsLog(aircraft: Aircraft, table: BomberTable): Report {
  const { name, kind, log } = aircraft;
  const limits = limitsOf(aircraft, table.options);
  const { turns, straight } = handlingOf(aircraft);
  const faults = faultsOf(aircraft);
  const cards = [...new Set(log.notes)].map((note) => `${note} ×${log.notes.filter((other) => other === note).length}`);
  const sections = [
    { title: 'Crew', lines: [crewLine(log.crew)] },
    {
      title: 'Damage',
      lines: present([
        `Structure ${log.structure} of ${table.options[`${kind}-structure`]}`,
        ...faults,
        cards.length > 0 && `Cards: ${cards.join(', ')}`,
      ]),
    },
    { title: 'Standing orders', lines: table.scenario ? standingLines(table, aircraft) : [] },
  ];
  return {
    headline: `Pilot’s log: ${name}`,
    reasons: present([
      describe(aircraft),
      `Fuel ${log.fuel} · top speed ${limits.speed} · ceiling ${limits.height}`,
      isFlying(aircraft) &&
        `Next move: up to ${plural(turns, 'turn')}, each after ${plural(straight, 'hex', 'hexes')} flown`,
      log.reRoll && 'The pilot holds one re-roll',
    ]),
    sections: sections.filter(({ lines }) => lines.length > 0),
    scene: logScene(aircraft, faults, table.options),
    tone: 'secret',
  };
}

const MOST_LOGS_DRAWN = 2;

export function secrets(table: BomberTable): Report[] {
  const logs = table.view.units.filter(hasLog).map((aircraft) => pilotsLog(aircraft, table));
  return logs.map((log) => (logs.length > MOST_LOGS_DRAWN ? { ...log, scene: undefined } : log));
}

export const log = query({
  name: 'log',
  description: 'Your pilot’s log: crew, fuel and damage',
  inputs: { aircraft: ANY_AIRCRAFT },
  answer(input, table) {
    if (!table) refuse('A pilot’s log belongs to a game. Start one with /game new rules:bomber.');
    return pilotsLog(myAircraft(table, input.aircraft ?? table.view.units.find(hasLog)?.id), table);
  },
});
