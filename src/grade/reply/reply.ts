import { isRecord } from '../../schema/basics.js';
import type { Usage } from '../../schema/row.js';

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

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;
export const numberOf = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

/** Text as it is, and anything else as JSON. */
export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** An id alone proves no replay: some servers draw theirs from a few hundred. */
export function stampOf(id: unknown, created: unknown): string | undefined {
  return stringOf(id) && created ? `${id} ${asText(created)}` : undefined;
}
