import { plural, type Score, type SeatId, signed, strong } from '../../toolkit.ts';
import type { BomberPlay } from '../kit.ts';
import type { Aircraft, Seen } from './aircraft.ts';

/** Adds to an aircraft's score, and says so. */
export function credit({ seat, track }: Aircraft, why: string, points: number): string {
  track.credits.push({ why, points });
  return `${signed(points)} to ${seat}`;
}

export const pointsOf = ({ track }: Seen): number => track.credits.reduce((sum, { points }) => sum + points, 0);

/** The highest first. */
export function scoresOf(units: readonly Seen[], seats: readonly SeatId[]): Score[] {
  return seats
    .map((seat) => ({ seat, points: units.reduce((sum, unit) => sum + (unit.seat === seat ? pointsOf(unit) : 0), 0) }))
    .sort((a, b) => b.points - a.points);
}

export function scoreLines(units: readonly Seen[], seats: readonly SeatId[]): string[] {
  return scoresOf(units, seats).map(({ seat, points }) => {
    const credits = units.flatMap((unit) => (unit.seat === seat ? unit.track.credits : []));
    const details = credits.map(({ why, points }) => `${why} ${signed(points)}`);
    return [`${strong(seat)}: ${plural(points, 'point')}`, ...details].join(' · ');
  });
}

export function lose(play: BomberPlay, aircraft: Aircraft, fate: string, victor?: Aircraft): void {
  aircraft.track.status = 'lost';
  const won = victor && credit(victor, `${aircraft.name} shot down`, play.options[`points-${aircraft.kind}`]);
  play.tell('everyone', {
    headline: `${aircraft.name} ${fate}`,
    reasons: won ? [`Shot down by ${victor.name}: ${won}`] : undefined,
    tone: 'bad',
  });
}

/** Returns what it scores. */
export function arriveHome(play: BomberPlay, aircraft: Aircraft): string {
  aircraft.track.status = 'home';
  if (aircraft.track.bombs === 'loaded') return 'It never bombed, so its return scores nothing';
  return `Safe return: ${credit(aircraft, 'safe return', play.options['points-return'])}`;
}
