import { withTypedDice } from '../../dice/typed.ts';
import type { Report } from '../../report/report.ts';
import type { Resolver } from '../contract/actions.ts';
import type { Fields } from '../contract/inputs.ts';
import type { Kit, Play } from '../contract/table.ts';

export const ENTERED_BY_HAND = 'Dice entered by hand';

interface Manner<Outcome> {
  /** Dice from a real table. */
  rolled?: string;
  routine?: boolean | ((outcome: Outcome) => boolean);
  /** Nobody ordered this roll, so its secret dice are sent to their seat unless it is routine. */
  unasked?: boolean;
}

/** Resolves, applies and reports a rule whose inputs are gathered. A sequence of play reuses a resolver through this. */
export function perform<K extends Kit, Spec extends Fields, Given, Gathered extends Given, Outcome>(
  play: Play<K>,
  resolver: Resolver<K, Spec, Given, Gathered, Outcome>,
  held: Gathered,
  { rolled, routine, unasked }: Manner<Outcome> = {},
): Outcome {
  play.involve(held);
  const keeper = resolver.secretOf?.(held);
  const dice = keeper === undefined ? play.dice : play.secretDice;
  // Secret dice that nobody was shown, such as a chit draw, must not ride along in this seat's report.
  if (keeper !== undefined) dice.takeLine();
  const { outcome, line } =
    rolled === undefined
      ? { outcome: resolver.resolve(held, dice), line: dice.takeLine() }
      : withTypedDice(rolled, (typed) => resolver.resolve(held, typed));

  const full: Report = { dice: line, ...resolver.report(outcome, held) };
  if (rolled !== undefined) full.footnote = ENTERED_BY_HAND;
  const { headline, tone, scene, next, footnote, choices } = full;
  const open: Report = keeper === undefined ? full : { headline, tone, scene, next, footnote, choices };
  const isRoutine = typeof routine === 'function' ? routine(outcome) : routine;
  play.tell('everyone', open, isRoutine ? 'routine' : undefined);
  const secret: Report = { headline, dice: full.dice, reasons: full.reasons, sections: full.sections };
  if (keeper !== undefined) play.tell([keeper], secret, unasked && !isRoutine ? undefined : 'routine');

  const after = resolver.apply?.(outcome, held, play);
  if (after?.reasons) (keeper === undefined ? open : secret).reasons = [...(full.reasons ?? []), ...after.reasons];
  if (after?.reasons && keeper === undefined) open.effects = after.reasons;
  if (after?.next) open.next = after.next;
  if (after?.choices) open.choices = after.choices;
  return outcome;
}
