import { asList, asRecord, isRecord } from '../digest/json.js';
import type { JsonObject } from '../schema/basics.js';

type Schema = Record<string, unknown>;

const MAX_ITEMS = 8;
const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
/** Public sets of tools often use Python's names. */
const PYTHON_TYPES = new Map(
  Object.entries({
    dict: 'object',
    float: 'number',
    int: 'integer',
    str: 'string',
    bool: 'boolean',
    list: 'array',
    tuple: 'array',
  }),
);

export const listProperties = (schema: Schema): [string, Schema][] =>
  Object.entries(asRecord(schema.properties)).map(([name, property]) => [name, asRecord(property)]);

/** Applies `change` to a schema and to every schema inside it. */
export function rewrite(schema: Schema, change: (schema: Schema) => Schema): JsonObject {
  const inner = (value: unknown): unknown => (isRecord(value) ? rewrite(value, change) : value);
  const copy = { ...schema };
  for (const key of ['properties', '$defs', 'definitions']) {
    const named = copy[key];
    if (isRecord(named)) copy[key] = Object.fromEntries(Object.entries(named).map(([n, s]) => [n, inner(s)]));
  }
  for (const key of ['anyOf', 'oneOf', 'allOf']) if (copy[key]) copy[key] = asList(copy[key]).map(inner);
  if (copy.items) copy.items = inner(copy.items);
  return change(copy) as JsonObject;
}

/** A tool's parameters as a JSON Schema. A bare map of properties, as in `{ city: string }`, requires them all. */
export function toParameterSchema(given: Schema = {}): JsonObject {
  const isSchema = given.type === 'object' || given.type === 'dict' || isRecord(given.properties);
  const properties = Object.entries(given).map(([name, property]) => [
    name,
    typeof property === 'string'
      ? { type: property }
      : Array.isArray(property)
        ? { enum: property }
        : property,
  ]);
  const schema = isSchema
    ? { type: 'object', properties: {}, ...given }
    : { type: 'object', properties: Object.fromEntries(properties), required: Object.keys(given) };
  return rewrite(schema, (part) => {
    if (typeof part.type !== 'string') return part;
    const { type, ...untyped } = part;
    const name = PYTHON_TYPES.get(type.toLowerCase()) ?? type.toLowerCase();
    return TYPES.includes(name) ? { ...part, type: name } : untyped;
  });
}

/** The schema with a bound on every string, list and object, so that a model held to it must come to an end. */
export function bounded(schema: Schema, maxLength: number): JsonObject {
  return rewrite(schema, (part) => {
    if (['enum', 'const', '$ref', 'anyOf', 'oneOf', 'allOf'].some((key) => key in part)) return part;
    const types = [part.type ?? (part.properties ? 'object' : 'string')].flat();
    return {
      type: types[0],
      ...(types.includes('string') && { maxLength }),
      ...(types.includes('array') && { maxItems: MAX_ITEMS, items: { type: 'string', maxLength } }),
      ...(types.includes('object') && { properties: {}, additionalProperties: false }),
      ...part,
    };
  });
}

/** A type in a few words, for a prompt. */
export function typeInWords(schema: Schema): string {
  const choices = 'const' in schema ? [schema.const] : asList(schema.enum);
  if (choices.length > 0) return choices.map((choice) => JSON.stringify(choice)).join(' or ');
  const branches = asList(schema.anyOf ?? schema.oneOf);
  if (branches.length > 0) return branches.map((branch) => typeInWords(asRecord(branch))).join(' or ');
  if (schema.type === 'array') return `list of ${typeInWords(asRecord(schema.items))}`;
  if (schema.properties) return `{${fieldsInWords(schema)}}`;
  const type = [schema.type ?? 'any'].flat().join(' or ');
  const hasRange = schema.minimum !== undefined && schema.maximum !== undefined;
  return hasRange ? `${type} from ${schema.minimum} to ${schema.maximum}` : type;
}

export function fieldsInWords(schema: Schema): string {
  return listProperties(schema)
    .map(
      ([name, part]) => `${name}${asList(schema.required).includes(name) ? '' : '?'}: ${typeInWords(part)}`,
    )
    .join(', ');
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isRecord(value);
  return type === 'null' ? value === null : typeof value === type;
}

/**
 * The first way in which a value breaks a schema's types, choices, ranges or keys, in words for a model.
 * Only series of the first revision use it, and they need it unchanged.
 */
export function breach(value: unknown, schema: Schema, name = 'the arguments'): string | undefined {
  const branches = asList(schema.anyOf ?? schema.oneOf).map(asRecord);
  const choices = 'const' in schema ? [schema.const] : asList(schema.enum);
  if (
    (schema.type && ![schema.type].flat().some((type) => hasType(value, type))) ||
    (choices.length > 0 && !choices.some((choice) => JSON.stringify(choice) === JSON.stringify(value))) ||
    (branches.length > 0 && branches.every((branch) => breach(value, branch)))
  ) {
    return `${name} must be ${typeInWords(schema)}`;
  }
  if (typeof value === 'number') {
    if (value < Number(schema.minimum ?? value)) return `${name} must be at least ${schema.minimum}`;
    if (value > Number(schema.maximum ?? value)) return `${name} must be at most ${schema.maximum}`;
  }
  if (Array.isArray(value)) {
    return value.map((item) => breach(item, asRecord(schema.items), `each item of ${name}`)).find(Boolean);
  }
  if (!isRecord(value)) return undefined;
  const required = asList(schema.required);
  const absent = required.find((key) => !Object.hasOwn(value, String(key)));
  if (absent !== undefined) return `"${absent}" is missing`;
  const properties = new Map(listProperties(schema));
  for (const [key, item] of Object.entries(value)) {
    const part = properties.get(key);
    if (!part && schema.additionalProperties === false) return `"${key}" is not a parameter`;
    // Models often write null for a parameter that they mean to leave out.
    const found = part && (item !== null || required.includes(key)) && breach(item, part, `"${key}"`);
    if (found) return found;
  }
  return undefined;
}
