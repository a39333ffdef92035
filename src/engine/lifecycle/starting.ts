import { refuse } from '../../report/refusal.ts';
import { capitalised, listed, slash } from '../../report/text.ts';
import type { CardStack } from '../cards/decks.ts';
import type { RuleSet } from '../contract/rule-set.ts';
import type { Scenario } from '../contract/scenario.ts';
import { type Game, isEmpty, type UserId } from '../game.ts';
import { isLed } from '../orders/own-table.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { emptySeats } from '../views/status.ts';
import { enlist, type Veteran } from './veterans.ts';

/** The seats that a game without fixed sides begins with, and goes on to add. */
export const SEAT_NAMES = 'Red Blue Green Gold Black White Purple Orange Grey Brown Pink Teal'.split(' ');

export interface NewGame {
  rules: RuleSet;
  scenario: Scenario | undefined;
  host: UserId;
  /** The host umpires. */
  umpire: boolean;
  /** The cards of each deck that the rules draw from. */
  decks: readonly { role: string; cards: CardStack[] }[];
  newKey(): string;
}

export function newGame({ rules, scenario, host, umpire, decks, newKey }: NewGame): Game {
  const seats =
    scenario && rules.map
      ? rules.map.seats(scenario)
      : (rules.sides ?? SEAT_NAMES.slice(0, 2)).map((name) => ({ name, bot: false }));
  return {
    rules: rules.name,
    scenario: scenario?.title ?? null,
    status: 'setup',
    maker: host,
    host,
    umpires: umpire ? [host] : [],
    seats: seats.map(({ name, bot = false }) => ({ name, holders: [], bot })),
    players: [],
    begun: false,
    insiders: [],
    options: scenario?.options ?? {},
    board: {
      state: rules.newState(),
      decks: decks.map(({ role, cards }) => ({ name: capitalised(role), role, cards, dealt: [] })),
      turn: 1,
      done: [],
    },
    dice: { open: { key: newKey(), rolled: 0 }, secret: { key: newKey(), rolled: 0 } },
    retiredDice: [],
    serial: { units: 0, requests: 0, orders: 0, prompts: 0 },
    undo: [],
    rewound: 0,
    requests: [],
    waiting: [],
    standing: [],
    queued: [],
    secretOrders: null,
    mayExport: [],
    campaign: null,
    veterans: [],
    imported: false,
    ending: null,
  };
}

function dropEmptySeats(session: Session): void {
  const {
    needed: [wanted],
    spare,
  } = emptySeats(session);
  if (wanted)
    refuse(`${wanted.name} has no player yet. Somebody can join, or a bot can play it.`, [
      { label: `Join as ${wanted.name}`, command: 'game join', input: { seat: wanted.name } },
      { label: `Bot plays ${wanted.name}`, command: 'game bot', input: { seat: wanted.name } },
    ]);
  session.game.seats = session.game.seats.filter((seat) => !spare.includes(seat));
}

export function startGame(session: Session, veterans: readonly Veteran[] = []): void {
  const { game, rules, scenario } = session;
  powers.takePart(session, 'start the game');
  if (game.status !== 'setup') refuse('The game has already started.');
  if (scenario) dropEmptySeats(session);
  game.status = 'playing';
  const playing = game.seats.filter((seat) => !isEmpty(seat)).map(({ name }) => name);
  session.tell('everyone', {
    headline: `${scenario?.title ?? rules.title} begins`,
    reasons: playing.length > 0 ? [`At the table: ${listed(playing)}`] : [],
    next: scenario ? undefined : `Turn 1. ${slash('/help')} says what you can do; ${slash('/game done')} ends a turn.`,
  });
  if (scenario) {
    game.undo = [];
    session.skipUndo();
    rules.map?.setUp(session.play(), scenario);
  }
  if (isLed(session)) session.skipUndo();
  enlist(session, veterans);
  session.advance();
}

export function enterCampaign(
  session: Session,
  { id, name, finished }: { id: string; name: string; finished: boolean },
): void {
  const { game } = session;
  const needs = powers.enterCampaign(session);
  if (game.imported) refuse('An imported game counts in no campaign.');
  if (game.status !== 'setup')
    refuse('A game joins a campaign before it starts, so that nobody picks which results count.');
  if (finished) refuse(`${name} has finished.`);
  if (!hasConsent(session, needs, `make this game count in ${name}`)) return;
  game.campaign = { id, name };
  session.tell('everyone', {
    headline: `This game counts in ${name}`,
    reasons: [
      'Each player’s veterans join them at the start.',
      ...(session.scenario ? [] : [`Record the result with ${slash('/game end winner:')}.`]),
    ],
  });
}
