import { asString, asText } from '../../../digest/json.js';

/** An id alone proves no replay: some servers draw theirs from a few hundred. */
export function makeStamp(id: unknown, created: unknown): string | undefined {
  return asString(id) && created ? `${id} ${asText(created)}` : undefined;
}
