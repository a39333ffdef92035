import { z } from 'zod';
import type { Field } from '../../engine/contract/inputs.ts';
import { TABLE_OPTIONS } from '../../engine/contract/options.ts';
import type { RuleSet } from '../../engine/contract/rule-set.ts';

const JSON_TYPES = { integer: 'integer', number: 'number', flag: 'boolean' } as const;

function fieldSchema({ type, description, choices, least, most }: Field): object {
  if (type === 'integer' || type === 'number' || type === 'flag')
    return { description, type: JSON_TYPES[type], minimum: least, maximum: most };
  return { description, type: 'string', enum: choices };
}

/** Many validators cannot read Unicode classes in a pattern. */
function portable({ jsonSchema }: { jsonSchema: { pattern?: string } }): void {
  if (jsonSchema.pattern?.includes('\\p{')) delete jsonSchema.pattern;
}

function schemaOf(rules: RuleSet, schema: z.ZodType): object {
  const {
    $schema: _draft,
    properties,
    ...rest
  } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7', override: portable });
  const own = Object.entries(rules.options).filter(([name]) => !(name in TABLE_OPTIONS));
  const options = {
    description: 'Starting values for /game options',
    type: 'object',
    properties: Object.fromEntries(own.map(([name, { field }]) => [name, fieldSchema(field)])),
    additionalProperties: false,
  };
  return { title: rules.title, ...rest, properties: { ...properties, rules: { const: rules.name }, options } };
}

/** The shape of a scenario file, for editors. Whether its squares and names make sense is for `tallyho check` to say. */
export function scenarioJsonSchema(ruleSets: readonly RuleSet[]): object {
  const shapes = ruleSets.flatMap((rules) =>
    rules.map ? [[rules.name, schemaOf(rules, rules.map.schema)] as const] : [],
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Tallyho scenario',
    oneOf: shapes.map(([name]) => ({ $ref: `#/definitions/${name}` })),
    definitions: Object.fromEntries(shapes),
  };
}
