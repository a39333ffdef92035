import type { Point, SeatId, Unit } from '../toolkit.ts';

export const FULL_STRENGTH = 5;
const VETERAN_KILLS = 3;

export interface Squad extends Unit {
  kind: 'squad';
  men: number;
  /** Over its whole career. */
  kills: number;
  acted: boolean;
  /** Only on the bot's table. */
  at?: Point;
}

export interface State {
  units: Squad[];
  agenda: ({ kind: 'go'; seat: SeatId } | { kind: 'muster' | 'end-turn' })[];
}

export const isVeteran = ({ kills }: Squad): boolean => kills >= VETERAN_KILLS;

export const readySquads = ({ units }: State, seat: SeatId | undefined): Squad[] =>
  units.filter((squad) => squad.seat === seat && squad.men > 0 && !squad.acted);
