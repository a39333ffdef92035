import type { Fact } from '../engine/facts.ts';
import { holdersOf, seatOf } from '../engine/game.ts';
import { hasOwnMap } from '../engine/loaded.ts';
import type { Change } from '../engine/session.ts';
import type { Report, Section } from '../report/report.ts';
import type { Entry } from '../store/store.ts';
import { channelMessages } from './delivery/announcing.ts';
import { secretMessages, withoutLeavers } from './delivery/recipients.ts';
import { announceKeys, keyRevealed, sealWith } from './exports/audit.ts';
import { consentedSecrets } from './exports/consented.ts';
import { withRolls } from './members/luck.ts';
import { appendToLog, isStep } from './storage/log.ts';
import type { Head, LogEntry, OpenGame, OwedMessage } from './storage/records.ts';
import { turnEntry } from './storage/stored-games.ts';
import { dueSections, ordersDue } from './timers/deadlines.ts';
import type { Occasion } from './timers/pings.ts';
import { pingsFor } from './timers/pings.ts';

/** A change as the records that commit it. */
export interface Commit {
  head: Partial<Head>;
  named: Entry[];
  /** What the channel is owed, with its pictures, which the stored messages lack. */
  answers: OwedMessage[];
}

function without<Told extends Pick<Fact, 'report'>>(fact: Told, ...parts: (keyof Report)[]): Told {
  if (parts.every((part) => fact.report[part] === undefined)) return fact;
  const report = { ...fact.report };
  for (const part of parts) delete report[part];
  return { ...fact, report };
}

function withRollNumbers(facts: readonly Fact[], { rolls: { open } }: Change): Fact[] {
  const last = facts.findLast(({ audience, report }) => audience === 'everyone' && report.dice);
  if (!open || !last) return [...facts];
  const numbers =
    open.dice.length === 1 ? `Roll ${open.first}` : `Rolls ${open.first}–${open.first + open.dice.length - 1}`;
  const footnote = [last.report.footnote, numbers].filter(Boolean).join(' · ');
  return facts.map((fact) => (fact === last ? { ...fact, report: { ...fact.report, footnote } } : fact));
}

function withSections(facts: Fact[], sections: Section[]): Fact[] {
  const last = facts.at(-1);
  return last && sections.length > 0 ? facts.with(-1, { ...last, report: { ...last.report, sections } }) : facts;
}

/** The change's log entries, and the seal after them. The end of a game adds an entry that reveals its key. */
function entriesOf(
  head: Head,
  change: Change,
  facts: Fact[],
  { nonce, at, user }: Occasion,
): { entries: LogEntry[]; seal: string } {
  const { game, by, rolls } = change;
  const entry: LogEntry = { at, turn: head.game.board.turn, by, facts };
  if (rolls.open || rolls.secret) entry.rolls = { nonce, ...rolls };
  if (!user) entry.automatic = true;
  if (game.status === 'setup') entry.setUp = true;
  const seal = sealWith(head.seal, entry);
  const entries = facts.length > 0 || entry.rolls ? [entry] : [];
  if (game.ending && !head.game.ending)
    entries.push({ at, turn: game.board.turn, by: null, facts: [keyRevealed(game, seal)] });
  return { entries, seal };
}

export async function commitOf(open: OpenGame, change: Change, occasion: Occasion): Promise<Commit> {
  const { head } = open;
  const { game, by, rolls } = change;
  const { user } = occasion;
  // One interaction can change several games.
  const stem = `${head.id.slice(-6)}.${occasion.nonce}`;
  const newKeys = head.revision === 0 || game.dice.open.key !== head.game.dice.open.key;
  if (newKeys) announceKeys(change.facts, game.dice);
  const { entries, seal } = entriesOf(
    head,
    change,
    user ? change.facts : change.facts.map((fact) => without(fact, 'choices')),
    occasion,
  );
  const facts = entries.flatMap((entry) => entry.facts);
  const logged = entries.map((entry) => ({
    ...entry,
    facts: withRollNumbers(entry.facts, change).map((fact) => without(fact, 'scene', 'choices', 'effects')),
  }));
  const { log, sealed: named } = appendToLog(head, logged);
  if ((open.scenario || hasOwnMap({ ...open, game })) && game.board.turn > head.game.board.turn)
    named.push(turnEntry(head.id, game.board));

  let told = facts.filter(({ audience }) => audience === 'everyone');
  // A bot's secret move says nothing, but the table still has to hear when the game turns to somebody.
  const movedUnseen = !user && change.inSecret;
  const telling = told.length > 0 || movedUnseen ? stem : undefined;
  const { waits, ping, nudges, request, settled } = await pingsFor(open, change, telling, occasion);
  if (game.secretOrders && game.serial.orders > head.game.serial.orders) {
    const due = await ordersDue({ ...open, game }, waits, occasion.attendance.members);
    told = withSections(told, dueSections(due));
  }
  const unseated = head.game.seats
    .flatMap(({ holders }) => holders)
    .filter((holder) => holder !== user && !game.umpires.includes(holder) && !seatOf(game, holder));
  const count = (head.steps?.count ?? 0) + entries.filter(isStep).length;
  const answers =
    told.length > 0 || (movedUnseen && settled)
      ? channelMessages(head, change, {
          message: { id: stem, to: null, facts: withRollNumbers(told, change), ping, unseated, request },
          told,
          go: { step: told.length > 0 ? (head.steps?.count ?? 0) + 1 : undefined, below: occasion.below },
          settled,
          newKeys,
        })
      : [];
  const messages = [
    ...answers.map((answer) => ({ ...answer, facts: answer.facts.map((fact) => without(fact, 'scene')) })),
    ...secretMessages(
      game,
      logged.flatMap((entry) => entry.facts),
      user ? by : null,
      stem,
    ),
    ...nudges,
  ];
  const steps = { count, latest: answers.at(-1)?.go?.step ?? head.steps?.latest };

  const owed = head.outbox.map((message) => withoutLeavers(game, message));
  const changes: Partial<Head> = { game, log, seal, waits, steps, outbox: [...owed, ...messages] };
  changes.consented = consentedSecrets(head, game);
  if (user && told.length > 0) changes.attended = game.board.turn;
  if (user && rolls.open && by !== null && holdersOf(game, by).includes(user))
    changes.luck = withRolls(head.luck, user, rolls.open);
  if (game.campaign && head.game.status === 'setup' && game.status !== 'setup') changes.began = occasion.at;
  if (game.campaign && (game.ending === null) !== (head.game.ending === null)) changes.owesCampaign = true;
  return { head: changes, named, answers };
}
