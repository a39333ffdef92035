// Writes the scenario format's JSON Schema from the built rule sets: npm run build && node scripts/schema.mjs
import { writeFileSync } from 'node:fs';
import { ruleSets } from '../dist/commands/rule-sets.js';
import { scenarioJsonSchema } from '../dist/src/formats/scenarios/json-schema.js';

writeFileSync('schema/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(ruleSets), null, 2)}\n`);
