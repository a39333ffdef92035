import type { Game, Request, Seat, UserId } from '../../engine/game.ts';
import { anyOf, eachOf, seated, without } from '../../engine/people/parties.ts';

type OldRequest = Pick<Request, 'id' | 'by' | 'order' | 'byManager' | 'summary' | 'invitee' | 'agreed' | 'fleeting'> & {
  /** Whether the players had a say. */
  players?: boolean;
};

function requestOf(game: Game, { players, ...old }: OldRequest): Request {
  const { by, invitee, agreed } = old;
  const needs = [
    ...(players ? eachOf(without(seated(game), by)) : []),
    ...(invitee === null ? [] : [anyOf([{ name: 'the user invited', users: [invitee] }])]),
  ];
  return { ...old, needs, agreed: [by, ...agreed], declined: [], silent: [], neutral: false };
}

type OldGame = Omit<Game, 'seats'> & { umpire?: UserId | null; seats: (Seat & { holder?: UserId | null })[] };

/** In format 1 a seat had one holder at most, and so had the umpire's role. */
export function withHolders({ umpire, seats, ...game }: OldGame): Game {
  return {
    ...game,
    umpires: umpire ? [umpire] : [],
    seats: seats.map(({ holder, ...seat }) => ({ ...seat, holders: holder ? [holder] : [] })),
  };
}

/** Format 1 does not say whether its host made the game or was handed it, so none is taken for its maker. */
export function withPeople(game: Game): Game {
  const sitters = [
    ...game.insiders.filter(({ role }) => role !== 'umpire'),
    ...game.seats.flatMap(({ holders }) => holders.map((user) => ({ user }))),
  ];
  return {
    ...game,
    maker: game.maker ?? null,
    players: [...new Set(sitters.flatMap(({ user }) => user ?? []))],
    rewound: 0,
    requests: game.requests.map((request) => requestOf(game, request)),
  };
}
