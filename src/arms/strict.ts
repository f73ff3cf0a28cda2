import { asList, asRecord, isRecord } from '../digest/json.js';
import { listProperties } from './json-schema.js';

type Schema = Record<string, unknown>;

// From `toStrictJsonSchema` in OpenAI's SDK. A copy, since a change to it changes requests and needs a revision.
const UNSUPPORTED =
  /^(\$(anchor|dynamic\w+|recursive\w+)|allOf|oneOf|(min|max)?[cC]ontains|content[A-Z]\w+|dependen\w+|if|then|else|not|(min|max|pattern|unevaluated)Properties|(prefix|additional|unevaluated|unique)Items|propertyNames)$/;

function findOwnObstacle(schema: Schema): string | undefined {
  const keyword = Object.keys(schema).find((key) => UNSUPPORTED.test(key));
  if (keyword) return `it uses ${keyword}`;
  if (!['type', '$ref', 'anyOf'].some((key) => key in schema)) return 'a part has no type';
  if ('$ref' in schema && !String(schema.$ref).startsWith('#')) return 'it refers to another file';
  const types = [schema.type].flat();
  if (types.includes('array') && !isRecord(schema.items)) return 'a list has no `items`';
  if (!types.includes('object') && !schema.properties) return undefined;
  if (schema.additionalProperties !== false) return 'an object lacks `additionalProperties: false`';
  const optional = listProperties(schema).find(([name]) => !asList(schema.required).includes(name));
  return optional && `"${optional[0]}" is not required`;
}

function findObstacle(schema: Schema): string | undefined {
  const named = [schema.properties, schema.$defs, schema.definitions].flatMap((map) =>
    Object.values(asRecord(map)),
  );
  const inner = [...named, ...asList(schema.anyOf), ...(schema.items ? [schema.items] : [])];
  return findOwnObstacle(schema) ?? inner.map((part) => findObstacle(asRecord(part))).find(Boolean);
}

/** Why OpenAI's strict mode would refuse a schema. Without that mode it does not enforce one. */
export const findStrictObstacle = (schema: Schema): string | undefined =>
  schema.type !== 'object' || schema.anyOf ? 'its root is no plain object' : findObstacle(schema);

export const isStrict = (schema: Schema): boolean => findStrictObstacle(schema) === undefined;

/** As series before the revision `hostedRequests` have it, and need it unchanged. */
export function wasStrict(schema: Schema): boolean {
  const known = ['type', 'description', 'enum', 'properties', 'required', 'additionalProperties', 'items'];
  if (!schema.type || Object.keys(schema).some((key) => !known.includes(key))) return false;
  const types = [schema.type].flat();
  if (types.includes('array')) return wasStrict(asRecord(schema.items));
  if (!types.includes('object')) return true;
  return (
    schema.additionalProperties === false &&
    listProperties(schema).every(([name, part]) => asList(schema.required).includes(name) && wasStrict(part))
  );
}
