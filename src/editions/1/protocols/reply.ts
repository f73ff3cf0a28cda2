import { asString, asText } from '../../../digest/json.js';
import type { Usage } from '../../../schema/row.js';

export interface ReplyCall {
  id?: string;
  name: string;
  /** As the model wrote them, so perhaps not JSON. */
  arguments: string;
}

/** A reply of any protocol, in one shape. */
export interface Reply {
  /** Without reasoning fields, but perhaps with a `<think>` block. */
  text: string;
  /** The text came in the provider's own refusal field. */
  refusal?: boolean;
  calls: ReplyCall[];
  /** Signs that the provider searched or ran a tool of its own. */
  searched: string[];
  finish?: string;
  model?: string;
  stamp?: string;
  usage: Usage;
  /** What a program reported beside its answer. */
  extras?: Record<string, unknown>;
}

/** An id alone proves no replay: some servers draw theirs from a few hundred. */
export function makeStamp(id: unknown, created: unknown): string | undefined {
  return asString(id) && created ? `${id} ${asText(created)}` : undefined;
}
