import { z } from 'zod';
import { checkDeployment, placementFields, tabletopFields } from '../../toolkit.ts';

const squad = z.strictObject(placementFields).omit({ heading: true });

export const schema = z
  .strictObject({ ...tabletopFields, squads: z.array(squad).min(2).max(20) })
  .superRefine((scenario, context) => checkDeployment(scenario, { squads: scenario.squads }, context));

export type Scenario = z.infer<typeof schema>;

export const scenarios = {
  crossroads: `
rules: example
title: The crossroads
summary: Each squad marches or fires. After five turns, a flag held scores 3 and each enemy down scores 1.
turns: 5
sides: [{ name: Red, edge: west }, { name: Blue, edge: east }]
table:
  width: 42
  depth: 30
  terrain:
    - { kind: road, line: ["0,15", "42,15"] }
    - { kind: road, line: ["21,0", "21,30"] }
    - { kind: wood, name: Copse, at: D2, radius: 3 }
    - { kind: ruins, name: Mill, from: D4, to: D4 }
  places: [{ name: Crossroads, at: D3, objective: true }, { name: Well, at: D5, objective: true }]
squads:
  - { name: Able, seat: Red, at: A2 }
  - { name: Baker, seat: Red, at: A5 }
  - { name: Xray, seat: Blue, at: G2 }
  - { name: Yoke, seat: Blue, at: G5 }
`,
};
