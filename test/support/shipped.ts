import { shippedWith } from '../../src/formats/shipped.ts';

export const scenarioOf = (rules, name) => shippedWith(rules).scenarios.find((entry) => entry.name === name).scenario;
export const decksOf = (rules) => shippedWith(rules).decks;
