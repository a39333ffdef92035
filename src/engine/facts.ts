import type { Report } from '../report/report.ts';

/** A seat's name, such as `Red`. It begins with a capital or a digit, so it is safe as an object's key. */
export type SeatId = string;

/** Stands where a seat would, for a prompt or a message that is the umpire's. */
export const UMPIRE = 'umpire';

export const roleName = (seat: SeatId): string => (seat === UMPIRE ? 'the umpire' : seat);

/** The umpire sees everything, so a list of seats includes the umpire, and an empty one is the umpire alone. */
export type Audience = 'everyone' | readonly SeatId[];

export interface Fact {
  audience: Audience;
  report: Report;
  /** Book-keeping: it is folded into one block, left out of recaps, and never worth a DM. */
  routine?: boolean;
  /** A secret that the table does not know was told, so it changes nothing that the table can see. */
  unannounced?: boolean;
  /** A secret that the game holds nowhere else, such as a whisper, so `/hand` reads it back from the log. */
  kept?: boolean;
}

export const isAnnouncedSecret = ({ audience, unannounced }: Fact): boolean => audience !== 'everyone' && !unannounced;

export const seatsTold = ({ audience }: Fact): SeatId[] => (audience === 'everyone' ? [] : [...audience]);

export interface Viewer {
  seats: readonly SeatId[];
  umpire: boolean;
}

/** Anyone who can read the channel. */
export const ONLOOKER: Viewer = { seats: [], umpire: false };

export const seatViewer = (seat: SeatId): Viewer =>
  seat === UMPIRE ? { seats: [], umpire: true } : { seats: [seat], umpire: false };

/** Whether the viewer may know a seat's secrets, and act for it. */
export const speaksFor = (viewer: Viewer, seat: SeatId): boolean => viewer.umpire || viewer.seats.includes(seat);

export function hears(viewer: Viewer, audience: Audience): boolean {
  return audience === 'everyone' || viewer.umpire || audience.some((seat) => viewer.seats.includes(seat));
}
