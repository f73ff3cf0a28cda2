import type { Exchange, Usage } from '../../schema/row.js';

export type Protocol = Exchange['protocol'];

export interface Message {
  role: string;
  text: string;
}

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
  /** From edition 2: a model's conversation, with the system prompt first. */
  messages?: Message[];
  /** From edition 2: the JSON Schema that it holds the answer to. */
  schema?: unknown;
  /** From edition 2: it has no conversation in a known shape, so `texts` proves nothing. */
  isUnreadable?: boolean;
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
  /** From edition 2: where it says that each of those is from. */
  origins?: { source?: string; page?: string }[];
  finish?: string;
  /** From edition 2: `finish` is no reason that is known to mean "whole". */
  isCutOff?: boolean;
  /** From edition 2: why nothing could be read from it. */
  unreadable?: string;
  model?: string;
  stamp?: string;
  usage: Usage;
  /** From edition 2: the part of `usage.output` that is thinking which the server counted apart. */
  hiddenOutput?: number;
  /** What a program reported beside its answer. */
  extras?: Record<string, unknown>;
}
