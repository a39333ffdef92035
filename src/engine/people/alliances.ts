import { refuse } from '../../report/refusal.ts';
import { listed, optionName } from '../../report/text.ts';
import { allianceOf, type Seat, seatOf } from '../game.ts';
import { findNamed, sameName } from '../names.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { hasConsent } from './consent.ts';
import { seatsInPlay } from './insiders.ts';
import * as powers from './powers/index.ts';

/** One seat or several, as in `Red, Blue and Green`. A seat's own name may have `and` in it. */
export function seatsNamed(seats: readonly Seat[], typed: string): Seat[] {
  const names = typed
    .split(/[,;+&]/)
    .flatMap((part) => (seats.some(({ name }) => sameName(name, part.trim())) ? part : part.split(/\band\b/i)))
    .map((name) => name.trim())
    .filter(Boolean);
  return [...new Set((names.length > 0 ? names : [typed]).map((name) => findNamed(seats, name, 'seat')))];
}

/** The caller's seat and those named become allies, with any allies that they already have. */
export function ally(session: Session, typed: string): void {
  const { game } = session;
  const named = [seatOf(game, session.user) ?? [], seatsNamed(game.seats, typed)].flat();
  const seats = game.seats.filter(({ name }) => named.some((seat) => allianceOf(game, seat.name).includes(name)));
  const names = seats.map(({ name }) => name);
  if (seats.length < 2) refuse(`An alliance takes two seats. Name another in ${optionName('with')}.`);
  if (names.every((name) => allianceOf(game, name).length === names.length))
    refuse(`${listed(names)} are already allies.`);
  for (const { name, conceded } of named) if (conceded) refuse(`${name} has conceded, and cannot win.`);
  const needs = powers.ally(session, seats);
  const unsettled = game.status === 'setup' && !session.scenario && !session.rules.sides;
  const possible = game.status === 'setup' ? game.seats : seatsInPlay(game);
  if (!unsettled && possible.every((seat) => seats.includes(seat) || seat.conceded))
    refuse('That would leave nobody to play against.');
  // Pinned, so that what is agreed to is what happens.
  session.order = { ...session.order, input: { with: names.join() } };
  // If one of them has found another ally meanwhile, everybody is asked afresh.
  if (session.granted?.order.input.with !== names.join()) session.granted = undefined;
  if (!hasConsent(session, needs, `make ${listed(names)} allies, who win together`)) return;
  game.alliances = [...(game.alliances ?? []).filter((old) => !old.some((name) => names.includes(name))), names];
  session.tell('everyone', {
    headline: `${listed(names)} are allies`,
    reasons: [
      `They win together${session.scenario ? '' : ', and are not offered as each other’s targets'}. They share no secrets.`,
    ],
  });
}

export function leaveAlliance(session: Session, typed: string | undefined): void {
  const { game } = session;
  const seat = actingSeat(session.table, typed);
  const allies = allianceOf(game, seat).filter((other) => other !== seat);
  if (allies.length === 0) refuse(`${seat} has no allies.`);
  session.order = { ...session.order, input: { seat } };
  if (!hasConsent(session, powers.leaveAlliance(session, allies), `end its alliance with ${listed(allies)}`)) return;
  game.alliances = game.alliances?.map((old) => old.filter((name) => name !== seat)).filter(({ length }) => length > 1);
  session.tell('everyone', { headline: `${seat} is no longer allied with ${listed(allies)}` });
}
