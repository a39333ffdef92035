import { type Fact, hears, type SeatId, seatViewer, UMPIRE } from '../engine/facts.ts';
import type { Game, UserId } from '../engine/game.ts';
import { code } from '../report/text.ts';
import type { Letter } from './records.ts';

/** For each recipient. */
export const MOST_LETTERS = 60;

export function holderOf(game: Game, role: SeatId): UserId | null {
  return role === UMPIRE ? game.umpire : (game.seats.find(({ name }) => name === role)?.holder ?? null);
}

/** Who is pinged for a role. For an empty seat it is the umpire, who can act for it, or else the host, who can fill it. */
export function minderOf(game: Game, role: SeatId): UserId | null {
  const empty = game.seats.some(({ name, holder, bot }) => name === role && holder === null && !bot);
  return empty ? (game.umpire ?? game.host) : holderOf(game, role);
}

/** A letter for each seat, and the umpire, with a secret worth a DM. An umpire who gave the order is answered directly. */
export function secretLetters(game: Game, facts: readonly Fact[], by: SeatId | null, stem: string): Letter[] {
  const secrets = facts.filter(({ audience, routine }) => audience !== 'everyone' && !routine);
  if (secrets.length === 0) return [];
  const open = facts.some(({ audience }) => audience === 'everyone');
  return [...game.seats.map(({ name }) => name), ...(by === UMPIRE ? [] : [UMPIRE])].flatMap((to, index) => {
    const theirs = secrets.filter(({ audience }) => hears(seatViewer(to), audience));
    if (theirs.length === 0 || holderOf(game, to) === null) return [];
    const announced = open && to !== by && to !== UMPIRE && theirs.some(({ unannounced }) => !unannounced);
    return {
      id: `${stem}.${index}`,
      to,
      facts: theirs.map(({ report }) => ({ report })),
      announced,
      fromUmpire: by === UMPIRE,
    };
  });
}

/** Letters that have piled up for one recipient give way to a pointer to where they can all be read. */
export function bounded(outbox: Letter[], inFlight: ReadonlySet<string>): Letter[] {
  if (outbox.length <= MOST_LETTERS) return outbox;
  let kept = outbox;
  for (const to of new Set(outbox.map((letter) => letter.to))) {
    const waiting = kept.filter((letter) => letter.to === to && !inFlight.has(letter.id));
    const [oldest, ...dropped] = waiting.length > MOST_LETTERS ? waiting.slice(0, -MOST_LETTERS / 2) : [];
    if (!oldest) continue;
    const where = to === null ? code('/game log') : `${code('/hand')} and ${code('/game log')}`;
    const report = {
      headline: 'Some earlier messages could not be delivered',
      reasons: [`Nothing is lost: see ${where}.`],
    };
    const pointer = { ...oldest, facts: [{ report }] };
    kept = kept.filter((letter) => !dropped.includes(letter)).map((letter) => (letter === oldest ? pointer : letter));
  }
  return kept;
}
