import { shortHash } from '../../dice/random.ts';
import type { Fact } from '../../engine/facts.ts';
import type { DiceKeys, Game } from '../../engine/game.ts';
import type { Report } from '../../report/report.ts';
import { code, plural } from '../../report/text.ts';
import type { LogEntry } from '../storage/records.ts';

/**
 * Chains each open roll, with its nonce and what the table was told of it, onto the last. Once the key is public anybody
 * can find a nonce that gives the face they want, so it is this seal, posted in the channel, that pins the record.
 */
export function sealWith(seal: string, { rolls, facts }: Pick<LogEntry, 'rolls' | 'facts'>): string {
  if (!rolls?.open) return seal;
  const told = facts
    .filter(({ audience }) => audience === 'everyone')
    .map(({ report }) => [report.headline, report.dice]);
  return shortHash(JSON.stringify([seal, rolls.nonce, rolls.open.first, rolls.open.dice, told]));
}

const hashesText = ({ open, secret }: DiceKeys): string =>
  `open ${shortHash(open.key)}, secret ${shortHash(secret.key)}`;

/** The hashes of new keys go out with the first thing that the table is told. */
export function announceKeys(facts: readonly Fact[], keys: DiceKeys): void {
  const report = facts.find(({ audience }) => audience === 'everyone')?.report;
  if (report) report.footnote = `For checking the dice afterwards, their keys’ hashes: ${hashesText(keys)}`;
}

export function keyRevealed({ dice }: Game, seal: string): Fact {
  const report: Report = {
    headline: `The dice can now be checked: ${plural(dice.open.rolled, 'open roll')}`,
    footnote: `Open key ${dice.open.key}${seal && `, seal ${seal}`}`,
    choices: [{ label: 'Battle report', command: 'game export', input: {} }],
  };
  return { audience: 'everyone', report };
}

/** `/game audit`. */
export function auditReport(game: Game): Report {
  const lines = [...game.retiredDice, game.dice].map((keys) => {
    const open = keys !== game.dice || game.ending ? ` Open key: ${code(keys.open.key)}.` : '';
    return `Hashes: ${hashesText(keys)}.${open}${game.ending?.opened ? ` Secret key: ${code(keys.secret.key)}.` : ''}`;
  });
  return {
    headline: `${plural(game.dice.open.rolled, 'open roll')} so far`,
    reasons: lines,
    next: `Once the game has ended, ${code('tallyho verify')} checks every roll in its export.`,
    choices:
      game.ending && !game.ending.opened ? [{ label: 'Open every secret', command: 'game open', input: {} }] : [],
  };
}
