import type { OptionValues, TableOptions } from './contract/options.ts';
import type { RuleSet } from './contract/rule-set.ts';
import type { Scenario } from './contract/scenario.ts';
import type { Table } from './contract/table.ts';
import type { SeatId, Viewer } from './facts.ts';
import { seatViewer, speaksFor } from './facts.ts';
import { areEnemies, type Game, hasUmpire, playingSeats } from './game.ts';
import { policiesOf } from './standing-orders/policies.ts';

/** A game with what it is played by. */
export interface Loaded {
  readonly game: Game;
  readonly rules: RuleSet;
  readonly scenario: Scenario | undefined;
}

export function optionsOf({ game, rules }: Loaded): OptionValues & TableOptions {
  return { ...rules.defaults, ...game.options } as OptionValues & TableOptions;
}

export function tableOf(loaded: Loaded, viewer: Viewer): Table {
  const { game, rules, scenario } = loaded;
  return {
    viewer,
    view: rules.view(game.board.state, viewer),
    options: optionsOf(loaded),
    scenario,
    seats: game.seats.map(({ name }) => name),
    playing: playingSeats(game).map(({ name }) => name),
    bots: game.seats.filter(({ bot }) => bot).map(({ name }) => name),
    hasUmpire: hasUmpire(game),
    areEnemies: (one, other) => areEnemies(game, one, other),
    turn: game.board.turn,
    ended: game.status === 'ended',
    standing(owner) {
      const known = rules.map?.standing?.open || speaksFor(viewer, typeof owner === 'string' ? owner : owner.seat);
      return known ? policiesOf(game.standing, owner) : {};
    },
  };
}

export const hasOwnMap = ({ game, rules }: Loaded): boolean => rules.ownMap?.isLaid(game.board.state) ?? false;

export const isBlind = ({ game, rules }: Loaded): boolean =>
  rules.ownMap?.plots.areCompulsory(game.board.state) ?? false;

export const plotsOf = (loaded: Loaded, seat: SeatId): string[] =>
  loaded.rules.ownMap?.plots.of(tableOf(loaded, seatViewer(seat)), seat) ?? [];
