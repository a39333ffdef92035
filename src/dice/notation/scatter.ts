import { scatterDiagram } from '../../report/diagrams.ts';
import type { Report } from '../../report/report.ts';
import { PHONE_WIDTH, type Scene, type Spot } from '../../report/scene.ts';
import type { Random } from '../dice.ts';
import { randomDice } from '../thrown.ts';
import { evaluate, type Fall } from './evaluate.ts';
import { diceLine } from './faces.ts';
import type { Question } from './syntax.ts';

/** The die itself, for when there is no distance to draw. */
function dieFace(alt: string, hit: boolean, bearing: number): Scene {
  const centre = { x: PHONE_WIDTH / 2, y: 90 };
  const angle = (bearing * Math.PI) / 180;
  const along = (length: number): Spot => ({
    x: centre.x + length * Math.sin(angle),
    y: centre.y - length * Math.cos(angle),
  });
  const ink = '#1e2430';
  const shapes: Scene['shapes'] = [
    { kind: 'rect', x: centre.x - 70, y: centre.y - 70, width: 140, height: 140, fill: '#eef1f6' },
    { kind: 'line', points: [along(hit ? 34 : -55), along(60)], stroke: ink, lineWidth: hit ? 3 : 6, arrow: true },
    ...(hit ? [{ kind: 'text', ...centre, text: 'HIT', colour: '#b3261e', size: 28, bold: true } as const] : []),
  ];
  return { alt, view: { x: 0, y: 0, width: PHONE_WIDTH, height: 180 }, width: 2 * PHONE_WIDTH, paper: ink, shapes };
}

export function rollArtillery(random: Random): Report {
  const dice = randomDice(random);
  const face = dice.artillery();
  return { headline: face === 'misfire' ? 'Misfire' : `${face}`, dice: dice.takeLine() };
}

export function rollScatter(question: Extract<Question, { kind: 'scatter' }>, random: Random): Report {
  const dice = randomDice(random);
  const face = dice.scatter();
  const bearing = face.bearing();
  const falls: Fall[] = [];
  const distance =
    question.distance === 'artillery'
      ? dice.artillery()
      : question.distance && evaluate(question.distance, random, falls);
  const line = [dice.takeLine(), diceLine(falls)].filter(Boolean).join(' · ');
  const direction = `${String(bearing).padStart(3, '0')}°, ${Math.round(bearing / 30) % 12 || 12} o’clock`;

  let headline = face.hit ? `HIT (small arrow ${direction})` : `Scatters towards ${direction}`;
  if (distance === 'misfire') headline = `Misfire · ${headline}`;
  if (typeof distance !== 'number') return { headline, dice: line, scene: dieFace(headline, face.hit, bearing) };
  headline = face.hit
    ? `HIT (small arrow ${direction}; distance ${distance})`
    : `Scatters ${distance} towards ${direction}`;
  const scene = scatterDiagram({ alt: headline, bearing, distance: face.hit ? 0 : distance, unit: '' });
  return { headline, dice: line, scene };
}
