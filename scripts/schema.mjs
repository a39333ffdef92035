// Writes the scenario format's JSON Schema from the built rule sets: npm run build && node scripts/schema.mjs
import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '../dist/src/formats/scenarios/json-schema.js';
import { ruleSets } from '../dist/src/rules/index.js';

writeFileSync('schema/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(ruleSets), null, 2)}\n`);
