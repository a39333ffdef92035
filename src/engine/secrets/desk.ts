// What an umpire has in hand. Undo does not reach it, since what has been sent has been read.
import { z } from 'zod';
import { seatSchema } from '../contract/scenario.ts';
import { text } from '../contract/shapes.ts';

export const LONGEST_REPORT = 4000;
export const LONGEST_DISPATCH = 2000;
export const LONGEST_ORDERS = 2000;
export const MOST_DELAY = 100;
export const MOST_DRAFTS = 50;
/** In place of the orders of a seat that was passed over. */
export const NONE_CAME_IN = '(None came in.)';

const whole = z.int().min(0);
const seats = z.array(seatSchema);
export const pictureKey = z.string().regex(/^[0-9a-f]{20}$/);

const draftSchema = z.object({
  id: whole,
  to: seats,
  text: text(LONGEST_REPORT),
  picture: pictureKey.optional(),
});

const dispatchSchema = z.object({
  id: whole,
  from: seatSchema,
  /** A seat, or null for a question to the umpire. */
  to: seatSchema.nullable(),
  text: text(LONGEST_DISPATCH),
  /** The turn in which it was written. */
  sent: whole,
  /** The turn at whose start it arrives. Until the umpire says, there is none. */
  due: whole.optional(),
});

const clockSchema = z.object({
  /** The game's own time in `turn`, as though it were UTC. */
  time: z.number().min(-1e14).max(1e14),
  turn: whole,
  minutesATurn: z.int().min(1).max(1e6),
  /** The most that the umpire gave. With no date, days are counted from 1. */
  shows: z.enum(['year', 'date', 'day']),
});

export const deskSchema = z.object({
  /** Numbers drafts and dispatches. Only the umpire is shown the numbers. */
  serial: whole,
  /** Orders that have been opened to the umpire, and that the game waits for the umpire to answer. */
  orders: z.array(z.object({ round: whole, seat: seatSchema, text: text(LONGEST_ORDERS) })),
  /** The turn in which a round was last opened to the umpire. */
  opened: whole.optional(),
  /** The seats that have had a report since those were opened. */
  answered: seats,
  /** The turn that the players began by ending the last, until the umpire has caught up with them. */
  begun: whole.optional(),
  drafts: z.array(draftSchema).max(MOST_DRAFTS),
  dispatches: z.array(dispatchSchema),
  /** Who wrote each of this turn's dispatches, whatever became of it. */
  writers: z.object({ turn: whole, seats }),
  /** The turns that a dispatch usually takes. Without it, the umpire is asked about each. */
  delay: whole.max(MOST_DELAY).optional(),
  clock: clockSchema.optional(),
  /** The reports' pictures, oldest first. */
  pictures: z.array(z.object({ key: pictureKey, size: whole })),
});

export type Desk = z.infer<typeof deskSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type Dispatch = z.infer<typeof dispatchSchema>;
export type GameClock = z.infer<typeof clockSchema>;

export const emptyDesk = (): Desk => ({
  serial: 0,
  orders: [],
  answered: [],
  drafts: [],
  dispatches: [],
  writers: { turn: 0, seats: [] },
  pictures: [],
});

/** For a game that is being changed. */
export function deskOf(game: { desk?: Desk }): Desk {
  game.desk ??= emptyDesk();
  return game.desk;
}
