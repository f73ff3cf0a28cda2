import type { Exchange, Usage } from '../../schema/row.js';

export type Protocol = Exchange['protocol'];

/** A request of any protocol, in one shape. */
export interface Request {
  /** All that the arm was told. */
  texts: string[];
  /** It has a key for the reference or for the answerable flag. */
  holdsAnswerKey: boolean;
  /** It switches on the provider's own search. */
  asksForSearch: boolean;
  /** The names of the tools that it offers. */
  tools: string[];
}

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
  /** The passages that a program says it retrieved. */
  retrieved: string[];
  finish?: string;
  model?: string;
  stamp?: string;
  usage: Usage;
  /** What a program reported beside its answer. */
  extras?: Record<string, unknown>;
}
