import { z } from 'zod';
import {
  checkDeployment,
  folded,
  LONGEST_NAME,
  locate,
  MOST_UNITS,
  nameSchema,
  placementFields,
  positionSchema,
  quoted,
  Refusal,
  refuse,
  seatSchema,
  sideFields,
  tabletopFields,
  words,
} from '../../toolkit.ts';
import { flakGun } from '../records/guns.ts';
import { findProfile, profileFrom } from '../records/profiles.ts';
import { BUILDS, ROLES } from '../resolvers/aircraft.ts';
import { TARGET_TYPES } from '../resolvers/attack.ts';
import { QUALITIES } from '../resolvers/hit-results.ts';
import { BATTERIES } from '../resolvers/spotting.ts';
import { newState } from '../state.ts';

const MOST_IN_A_COMPANY = 20;
const whole = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);

const battery = z
  .strictObject({
    name: nameSchema,
    link: z.enum(BATTERIES).default('supporting'),
    factor: whole(1, 10).default(5).describe('The HE factor of the fire that a spotter calls'),
    smoke: z.boolean().default(false).describe('It may mark targets with smoke'),
  })
  .refine(
    ({ link, smoke }) => !smoke || link !== 'organic',
    'A marking battery is of divisional level or higher, so it cannot be organic',
  );

const type = z.strictObject({
  name: nameSchema,
  class: z.enum(ROLES).optional().describe('From its load unless given'),
  bombs: whole(0, 50_000).optional().describe('Pounds'),
  rockets: whole(0, 200).optional(),
  penetration: whole(0, 40).optional(),
  bob: whole(0, 40).optional(),
  attacks: whole(1, 6).optional(),
  hit: whole(1, 10).optional(),
  guns: whole(0, 20).optional(),
  build: z.enum(BUILDS).optional(),
});

const aircraft = z.strictObject({
  name: nameSchema,
  seat: seatSchema,
  type: nameSchema.optional().describe('Its name unless given'),
  pilot: z.enum(QUALITIES).default('regular'),
  arrives: whole(1, 10).describe('It comes each turn on a d10 of this or less'),
  from: whole(1, 50).default(1),
  until: whole(1, 50).optional(),
});

const company = z.strictObject({
  ...placementFields,
  name: words(LONGEST_NAME - 3),
  count: whole(1, MOST_IN_A_COMPANY).default(1),
  abreast: whole(1, MOST_IN_A_COMPANY).default(3).describe('Stands in each rank'),
  spacing: z.number().min(0.5).max(12).default(2).describe('Inches between stands'),
  type: z.enum(TARGET_TYPES).optional().describe('An AFV if it has armour, otherwise personnel'),
  quality: z.enum(QUALITIES).optional(),
  armour: whole(0, 40).optional().describe('Side armour'),
  weight: whole(0, 10).optional(),
  morale: whole(1, 15).optional(),
  gun: words(40).optional().describe('A flak gun, such as quad mg or 37mm'),
  controller: z.boolean().optional().describe('A FAC or ALO'),
  speed: z.number().min(0).max(100).default(0).describe('Inches a turn'),
  goal: positionSchema.optional().describe('Where it heads when its side advances'),
  exit: whole(0, 100).default(0).describe('Points for each stand that leaves by the enemy’s edge'),
});

const fields = z.strictObject({
  ...tabletopFields,
  sides: z.array(z.strictObject({ ...sideFields, battery: battery.optional() })).length(2),
  visibility: z.number().min(0).max(1000).optional().describe('Inches; unlimited unless given'),
  superiority: seatSchema.optional().describe('The side that places its aircraft second'),
  types: z.array(type).max(50).default([]),
  aircraft: z.array(aircraft).min(1).max(30),
  companies: z.array(company).min(1).max(100),
});

export type CdtobScenario = z.infer<typeof fields>;
export type Company = z.infer<typeof company>;

export const standNames = ({ name, count }: Company): string[] =>
  count === 1 ? [name] : Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);

export const scenarioSchema = fields.superRefine((scenario, context) => {
  const { aircraft, companies, sides, superiority, table } = scenario;
  const check = (path: (string | number)[], read: () => unknown): void => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.addIssue({ code: 'custom', message: error.message, path });
    }
  };
  checkDeployment(scenario, { aircraft, companies }, context);
  check(['table', 'unit'], () => table.unit === 'in' || refuse('These rules are measured in inches'));
  check(
    ['superiority'],
    () => !superiority || sides.some(({ name }) => name === superiority) || refuse('Name one of the two sides'),
  );

  const state = newState();
  for (const [index, each] of scenario.types.entries())
    check(['types', index], () => state.profiles.push(profileFrom(each)));
  for (const [index, { name, seat, type = name, from, until = from }] of aircraft.entries()) {
    check(['aircraft', index], () => {
      if (until < from) refuse('Its last turn is before its first');
      const armed = sides.some((side) => side.name === seat && side.battery);
      if (findProfile(state, type).role === 'spotter' && !armed) refuse('A spotter’s side needs a battery to call');
    });
  }
  const taken = new Set([...table.places, ...aircraft, ...companies].map(({ name }) => folded(name)));
  for (const [index, each] of companies.entries()) {
    check(['companies', index], () => {
      if (each.gun) flakGun({ view: state }, each.gun);
      if (each.goal) locate(table, each.goal, refuse);
      if (each.type === 'afv' && each.armour === undefined) refuse('An AFV needs its side armour');
      if (each.speed === 0 && (each.goal || each.exit > 0))
        refuse('A company needs a speed to reach a goal or an exit');
      for (const name of each.count > 1 ? standNames(each) : []) {
        if (taken.has(folded(name))) refuse(`One of its stands would be called ${quoted(name)}, which is taken`);
        taken.add(folded(name));
      }
    });
  }
  check(['companies'], () => {
    const units = companies.reduce((sum, { count }) => sum + count, aircraft.length);
    if (units > MOST_UNITS) refuse(`A game holds at most ${MOST_UNITS} stands and aircraft, not ${units}`);
  });
});
