import { findUnit, type Overlay, type Point, percent, type Report, refuse } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import type { Aircraft, Decision } from '../state.ts';
import { aircraftDue } from './decisions.ts';
import type { Forecast } from './forecast.ts';
import { airOverlays, open } from './layout.ts';

export function aircraftFor(table: CdtobTable, decision: Decision, typed: string | undefined): Aircraft {
  const due = aircraftDue(table, decision);
  const named = typed === undefined ? undefined : findUnit(table, typed, 'aircraft');
  return (
    due.find(({ id }) => !named || id === named.id) ??
    refuse(`${named?.name} is not due now. This step is for ${namesOf(due)}.`)
  );
}

export function targetsText({ targets, tied }: Forecast): string {
  if (targets.length === 0) return 'Nothing there can be hurt';
  const ties = tied.length > 0 ? `, or the equally close ${namesOf(tied)}` : '';
  return `Targets: ${namesOf(targets)}${ties}`;
}

export function forecastLines({ seat }: Aircraft, forecast: Forecast): string[] {
  const { barred, guns, targets, tied, aborts, lost, hits } = forecast;
  if (barred) return ['An unanswered patrol covers that point, so no attack would be made there'];
  const stands = new Set(targets).size;
  const friends = [...targets, ...tied].filter((target) => target.seat === seat);
  return [
    targetsText(forecast),
    ...(targets.length > 0
      ? [
          `${percent(hits)} to hit ${stands > 1 ? `at least one of these ${stands} stands` : 'it'} if it attacks here, allowing for flak. A hit may still do no harm`,
        ]
      : []),
    ...(friends.length > 0 ? [`Its own side’s troops are among them: ${namesOf(friends)}`] : []),
    guns.length > 0
      ? `Flak from ${namesOf(guns)}: ${percent(aborts)} to stop it, ${percent(lost)} to shoot it down`
      : 'No flak bears',
  ];
}

export function previewOf(
  table: CdtobTable,
  headline: string,
  reasons: string[],
  at: Point,
  shown: { guns: Point[]; overlays: Overlay[] },
): Report {
  const shots = shown.guns.map((from): Overlay => ({ kind: 'arrow', from, to: at }));
  const overlays = [...airOverlays(table), ...shown.overlays, ...shots];
  return open.propose(table, { headline, reasons, overlays, focus: [at, ...shown.guns] });
}
