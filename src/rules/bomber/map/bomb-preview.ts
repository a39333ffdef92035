import {
  ahead,
  type Choice,
  HEADINGS,
  type Heading,
  hexName,
  onGrid,
  percent,
  perform,
  plural,
} from '../../toolkit.ts';
import { bomb, cloudLines, loadedLancaster, releaseBy } from '../actions/bombing.ts';
import { button, move } from '../actions/inputs.ts';
import type { BomberTable } from '../kit.ts';
import type { Seen } from '../records/aircraft.ts';
import { missBy } from '../resolvers/bombs.ts';
import { type BombRun, runOrdered, runsOpen } from './bomb-aiming.ts';
import { buildingAt } from './chart.ts';
import { fallScene } from './scenes/fall.ts';
import { chartFor, flakRisk } from './sky.ts';

const ARROWS: Record<Heading, string> = { W: '←', NW: '↖', NE: '↗', E: '→', SE: '↘', SW: '↙' };

export const groundAt = (table: BomberTable, { aim }: BombRun): string =>
  buildingAt(chartFor(table), aim)?.replace('-', ' ') ?? 'open country';

function otherRuns(table: BomberTable, aircraft: Seen, { aim, nudge }: BombRun): Choice[] {
  const input = { aircraft: aircraft.id, at: hexName(aim), nudge };
  const aims = HEADINGS.filter((way) => onGrid(chartFor(table), ahead(aim, way))).map((way) =>
    button(`${ARROWS[way]} ${hexName(ahead(aim, way))}`, 'drop', { ...input, at: hexName(ahead(aim, way)) }),
  );
  const shifts = runsOpen(table, aircraft, aim)
    .filter((run) => run.nudge !== nudge)
    .map((run) => {
      const shift = run.nudge === 'none' ? 'Stay at' : `${run.nudge} to`;
      const label = `${shift} ${hexName(run.from)}: ${run.points.toFixed(1)} points on average`;
      return button(label, 'drop', { ...input, nudge: run.nudge }, { menu: 'Shift the aircraft first…' });
    });
  return [...aims, button('Type a hex…', 'drop', input, { form: ['at'] }), ...shifts];
}

/** `bomb`, with a preview. */
export const drop = move('drop', {
  description: 'Aim the bombs',
  hidden: true,
  only: 'map',
  gather(input, table) {
    const aircraft = loadedLancaster(table, input.aircraft);
    const run = runOrdered(table, aircraft, input.at, input.nudge);
    return { release: releaseBy(aircraft, table, run.distance, run), run };
  },
  preview({ release, run }, table) {
    const { aircraft, flick, divisor } = release;
    const { from, aim, nudge, points } = run;
    const [least, most] = [1, 6].map((face) => missBy(face, flick, divisor));
    const { chance } = flakRisk(table, aircraft, ahead(from, from.heading, aircraft.track.speed));
    const headline = `Aim at ${hexName(aim)}, ${groundAt(table, run)}: ${points.toFixed(1)} points on average`;
    return {
      headline,
      reasons: [
        `Each stick falls ${least === most ? '' : `${least} to `}${plural(most ?? 0, 'hex', 'hexes')} from the aim`,
        ...cloudLines(release),
        ...(nudge === 'none' ? [] : [`${aircraft.name} first shifts ${nudge}, to ${hexName(from)}`]),
        'All seven sticks go at once. Its next move is then straight and level, for the photograph',
        ...(chance > 0 ? [`At this speed, flak has a ${percent(chance)} chance of damaging it after that move`] : []),
      ],
      scene: fallScene(aim, [], { chart: chartFor(table), run }),
      choices: otherRuns(table, aircraft, run),
    };
  },
  apply: ({ release }, play) => void perform(play, bomb, release),
});
