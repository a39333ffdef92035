import { z } from 'zod';
import { type Shapes, shape } from '../toolkit.ts';
import type { ExampleKit } from './kit.ts';
import { FULL_STRENGTH, type Squad, type State } from './state.ts';

const { of, list, whole, tally, yesOrNo, point, seat, unit } = shape;

const squad = of<Squad>({
  ...unit,
  kind: z.literal('squad'),
  men: whole(0, FULL_STRENGTH),
  kills: tally,
  acted: yesOrNo,
  at: point.optional(),
});
const step = z.union([z.object({ kind: z.literal('go'), seat }), z.object({ kind: z.enum(['muster', 'end-turn']) })]);

export const shapes: Shapes<ExampleKit> = { state: of<State>({ units: z.array(squad), agenda: list(step) }) };
