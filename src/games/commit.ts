import { seededRandom } from '../dice/random.ts';
import { nextAutomaticMove } from '../engine/automatic.ts';
import { undecided } from '../engine/consent.ts';
import type { Fact, SeatId } from '../engine/facts.ts';
import type { Game, Loaded } from '../engine/game.ts';
import type { Change } from '../engine/session.ts';
import type { Report } from '../report/report.ts';
import type { Entry } from '../store/store.ts';
import { snapshotEntry } from './keeper.ts';
import { appendToLog } from './log.ts';
import { secretLetters } from './outbox.ts';
import type { Head, Letter, OpenGame } from './records.ts';

/** A change as the records that commit it. */
export interface Commit {
  head: Pick<Head, 'game' | 'log' | 'outbox' | 'pinged'>;
  named: Entry[];
  /** What the channel is owed, with its pictures, which the stored letter lacks. */
  answer: Letter | undefined;
}

export interface Occasion {
  nonce: string;
  at: number;
  /** Nobody gave the order just now, so it has no buttons to follow it and nobody is watching. */
  automatic: boolean;
}

function without(fact: Fact, ...parts: (keyof Report)[]): Fact {
  if (parts.every((part) => fact.report[part] === undefined)) return fact;
  const report = { ...fact.report };
  for (const part of parts) delete report[part];
  return { ...fact, report };
}

function numberRolls({ facts, rolls: { open } }: Change): void {
  const report = facts.findLast((fact) => fact.audience === 'everyone' && fact.report.dice)?.report;
  if (!open || !report) return;
  const numbers =
    open.dice.length === 1 ? `Roll ${open.first}` : `Rolls ${open.first}–${open.first + open.dice.length - 1}`;
  report.footnote = report.footnote ? `${report.footnote} · ${numbers}` : numbers;
}

function botsMoveNext(loaded: Loaded): boolean {
  const { game } = loaded;
  const botWaits = game.waiting.some(({ seat }) => game.seats.some(({ name, bot }) => bot && name === seat));
  return game.status === 'playing' && (botWaits || nextAutomaticMove(loaded, seededRandom(0)) !== undefined);
}

const seating = ({ seats }: Game): string => seats.map(({ holder, bot }) => `${holder} ${bot}`).join();

/** The seats that the game has just turned to, or that are asked to consent. */
function seatsToPing({ game: before, pinged }: Head, game: Game, settled: boolean): SeatId[] {
  const turnedTo = settled ? game.waiting.filter(({ id }) => !pinged.includes(id)).map(({ seat }) => seat) : [];
  const asked = game.requests
    .filter(({ id }) => Number(id) > before.serial.requests)
    .flatMap((request) => undecided(game, request));
  return [...turnedTo, ...asked.map(({ name }) => name)];
}

export function commitOf(open: OpenGame, change: Change, { nonce, at, automatic }: Occasion): Commit {
  const { head } = open;
  const { game, by, rolls, snapshot } = change;
  numberRolls(change);
  const facts = automatic ? change.facts.map((fact) => without(fact, 'choices')) : change.facts;
  const logged = facts.map((fact) => without(fact, 'scene', 'choices'));
  const entry = {
    at,
    turn: head.game.board.turn,
    by,
    facts: logged,
    rolls: rolls.open || rolls.secret ? { nonce, ...rolls } : undefined,
  };
  const { log, sealed } = facts.length > 0 || entry.rolls ? appendToLog(head, entry) : { log: head.log, sealed: [] };

  const settled = !botsMoveNext({ ...open, game });
  const told = facts.filter(({ audience }) => audience === 'everyone');
  const seated = head.revision === 0 || (game.status === head.game.status && seating(game) !== seating(head.game));
  const moved =
    game.board !== head.game.board || game.status !== head.game.status || game.options !== head.game.options;
  const answer: Letter | undefined =
    told.length === 0
      ? undefined
      : {
          id: nonce,
          to: null,
          facts: told,
          ping: seatsToPing(head, game, settled).filter((seat) => automatic || seat !== by),
          closing: !settled ? undefined : seated ? 'lobby' : moved ? 'waiting' : undefined,
        };
  const letters = secretLetters(game, logged, automatic ? null : by, nonce);
  if (answer) letters.unshift({ ...answer, facts: told.map((fact) => without(fact, 'scene')) });
  const pinged = answer && settled ? game.waiting.map(({ id }) => id) : head.pinged;
  return {
    head: { game, log, outbox: [...head.outbox, ...letters], pinged },
    named: snapshot ? [...sealed, snapshotEntry(head.id, snapshot.id, snapshot.board)] : sealed,
    answer,
  };
}
