import { hexName, plural, type Report, refuse, type Section, slash, turnButton } from '../../toolkit.ts';
import { crewLine } from '../actions/crews.ts';
import { query } from '../actions/inputs.ts';
import { hasLog, myAircraft, standingOf } from '../actions/lookup.ts';
import type { BomberTable } from '../kit.ts';
import { logScene } from '../map/scenes/log.ts';
import { TYPES } from '../resolvers/flying.ts';
import { type Aircraft, handlingOf, isFlying, isStalled, limitsOf, type Seen } from './aircraft.ts';
import { weatherLines } from './cards.ts';
import { faultsOf } from './effects.ts';
import { scoreLines } from './scoring.ts';

const present = (lines: (string | false | undefined)[]): string[] => lines.filter((line) => typeof line === 'string');

/** `cards` is their number as the reader knows it: the table is not told of a Gremlin's. */
function summary(aircraft: Seen, cards: number): string {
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
    ...(isFlying(aircraft) ? flight : [standingOf(aircraft)]),
    !name.includes(TYPES[kind].name) && TYPES[kind].name,
    track.photo !== 'none' && `photograph ${track.photo}`,
    cards > 0 && plural(cards, 'damage card'),
    track.operations > 0 && `operation ${track.operations + 1} of its tour`,
  ]).join(' · ');
}

export const describe = (aircraft: Seen): string => summary(aircraft, aircraft.track.cards);

export function status({ view, seats, scenario, options }: BomberTable): Section[] {
  const night = [
    scenario && `The raid ends after round ${scenario.rounds} at the latest`,
    view.coastReached ? 'A Gremlin card ends each round' : 'No Gremlins until a Lancaster reaches the enemy coast',
    ...weatherLines(view.weather, options),
  ];
  return [
    { title: 'The night', lines: present(night) },
    { title: 'Score', lines: scoreLines(view.units, seats) },
  ];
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
  ];
  return {
    headline: `Pilot’s log: ${name}`,
    reasons: present([
      summary(aircraft, Math.max(log.notes.length, aircraft.track.cards)),
      `Fuel ${log.fuel} · top speed ${limits.speed} · ceiling ${limits.height}`,
      isFlying(aircraft) &&
        `Next move: up to ${plural(turns, 'turn')} of 60°, each after ${plural(straight, 'hex', 'hexes')} flown`,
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

export const log = query('log', {
  description: 'Your pilot’s log: crew, fuel and damage',
  answer(input, table) {
    if (!table) refuse(`A pilot’s log belongs to a game. Start one with ${slash('/game new rules:bomber')}.`);
    const aircraft = myAircraft(table, input.aircraft ?? table.view.units.find(hasLog)?.id);
    const back = turnButton('Back to the raid');
    return { ...pilotsLog(aircraft, table), choices: table.scenario && [back] };
  },
});
