import { refuse } from '../../report/refusal.ts';
import { listed, plural, slash } from '../../report/text.ts';
import type { SeatId } from '../facts.ts';
import type { Game } from '../game.ts';
import { sameName } from '../names.ts';
import { seatsNamed } from '../people/alliances.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { type Desk, type Draft, deskOf, MOST_DRAFTS } from './desk.ts';
import { sendReport, tellQuietly } from './post.ts';

export const ALL = 'all';

export interface Whisper {
  /** As typed: one, several or `all`. */
  seat: string;
  text: string;
  picture?: string;
  /** Keep it until the turn ends. */
  draft?: boolean;
  /** The draft that it takes the place of. */
  replaces?: number;
  /** The question that it answers. */
  question?: number;
}

function addressees({ seats }: Game, typed: string): SeatId[] {
  const all = sameName(typed, ALL) && !seats.some(({ name }) => sameName(name, ALL));
  return (all ? seats : seatsNamed(seats, typed)).map(({ name }) => name);
}

function takeDraft(desk: Desk, id: number): Draft {
  const draft = desk.drafts.find((each) => each.id === id) ?? refuse('That draft has been sent or discarded.');
  desk.drafts = desk.drafts.filter((other) => other !== draft);
  return draft;
}

export function whisper(session: Session, { seat, text, picture, draft, replaces, question }: Whisper): void {
  powers.umpire(session, 'whisper');
  const desk = deskOf(session.game);
  const to = addressees(session.game, seat);
  const old = replaces === undefined ? undefined : takeDraft(desk, replaces);
  const report = { to, text, picture: picture ?? old?.picture };
  desk.dispatches = desk.dispatches.filter(({ id }) => id !== question);
  if (!draft) {
    desk.answered = [...new Set([...desk.answered, ...(question === undefined ? to : [])])];
    sendReport(session, report, 'The umpire whispers to');
    return;
  }
  if (desk.drafts.length >= MOST_DRAFTS)
    refuse(`At most ${plural(MOST_DRAFTS, 'report')} can wait. Send them with ${slash('/umpire send')}.`);
  desk.drafts = [...desk.drafts, { id: old?.id ?? ++desk.serial, ...report }].sort((one, other) => one.id - other.id);
  const next = `It is sent as the turn ends, or with ${slash('/umpire send')}.`;
  tellQuietly(session, [], { headline: `A report to ${listed(to)} is drafted`, next }, { routine: true });
}

export function discardDraft(session: Session, id: number): void {
  powers.umpire(session, 'discard a report');
  const { to, text } = takeDraft(deskOf(session.game), id);
  tellQuietly(session, [], { headline: `A draft to ${listed(to)} is discarded`, reasons: [text] }, { routine: true });
}
