import type { Report } from '../../report/report.ts';
import { strong } from '../../report/text.ts';
import { type Consulting, consult } from '../orders/acting.ts';

/** A private decision costs a tap to open, so it opens on the preview of its first suggestion, beside the others. */
export function withFirstPreview(decision: Report, context: Consulting): Report {
  const [first, ...others] = decision.choices ?? [];
  const action = first && !first.form ? context.rules.commands.get(first.command) : undefined;
  if (!first || action?.kind !== 'move' || !action.preview) return decision;
  const preview = consult(first, { ...context, prompt: first.prompt })?.report;
  if (!preview) return decision;
  // The preview has a map of its own, without the numbers.
  const unnumbered = (label: string): string => label.replace(/^\d · /, '');
  return {
    ...preview,
    reasons: [`${decision.headline}. Suggested: ${strong(unnumbered(first.label))}`, ...(preview.reasons ?? [])],
    // As menus they come last, so the preview keeps all its own controls.
    choices: [
      ...(preview.choices ?? []),
      ...others.map((other) => ({ ...other, label: unnumbered(other.label), menu: other.menu ?? 'Something else…' })),
    ],
  };
}
