import { asList, asRecord, isRecord } from '../../../digest/json.js';
import type { JsonObject } from '../../../schema/basics.js';

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'null') return value === null;
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isRecord(value);
  if (type === 'integer') return Number.isInteger(value);
  return typeof value === type;
}

/**
 * Why an object does not have its declared shape: a required key, a type or an enum. Lengths are there
 * to steer the model, and a longer answer is still readable. The reason quotes the schema, never the answer.
 */
export function shapeFault(value: Record<string, unknown>, schema: JsonObject): string | undefined {
  const missing = asList(schema.required).find((key) => !Object.hasOwn(value, String(key)));
  if (missing !== undefined) return `the key ${JSON.stringify(missing)} is missing`;
  for (const [key, declared] of Object.entries(asRecord(schema.properties))) {
    if (!Object.hasOwn(value, key)) continue;
    const { type, enum: allowed } = asRecord(declared);
    const types = type === undefined ? [] : [type].flat();
    if (types.length > 0 && !types.some((one) => hasType(value[key], one))) {
      return `${JSON.stringify(key)} is not of type ${types.join(' or ')}`;
    }
    if (Array.isArray(allowed) && !allowed.includes(value[key])) {
      return `${JSON.stringify(key)} is none of its allowed values`;
    }
  }
  return undefined;
}
