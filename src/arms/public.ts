import type { JsonObject } from '../schema/basics.js';
import type { ToolSignature } from '../schema/question.js';
import type { ProgramReply } from '../schema/row.js';
import type { Asked } from './responder.js';

export type { Asked, ProgramReply };

export interface ArmHelpers<Options = JsonObject> {
  /** The run's number within its arm, from 1; 0 for a trial. */
  run: number;
  options: Options;
  /** Aborts when the time is up, or the user will not wait. */
  signal: AbortSignal;
  /** With `access: tools`: this question's tools, and the way to use one. A failure comes back as text. */
  tools?: ToolSignature[];
  callTool?: (name: string, args?: Record<string, unknown>) => Promise<string>;
}

/** The default export of a `module` arm. */
export type ArmFunction<Options = JsonObject> = (
  asked: Asked,
  helpers: ArmHelpers<Options>,
) => ProgramReply | string | Promise<ProgramReply | string>;

export interface ToolHelpers {
  asked: Asked;
  run: number;
  /** This question's earlier calls of this tool. */
  earlier: number;
  signal: AbortSignal;
}

/** What it returns goes to the model, as JSON unless it is text. What it throws goes there as an error. */
export type ToolFunction = (args: Record<string, unknown>, helpers: ToolHelpers) => unknown;

export interface Tool {
  description?: string;
  /** A JSON Schema, or just its properties, as in `{ city: 'string' }`. */
  parameters?: JsonObject;
  run: ToolFunction;
}

/** The default export of a study's `tools.module`. */
export type ToolModule = Record<string, Tool | ToolFunction>;

/** All that an evidence gate is shown. */
export interface Evidence {
  question: string;
  /** The record that the arm was given, the results of its tools, and what it retrieved. */
  passages: string[];
}

/** The default export of a gate's `module`: how well the evidence answers the question, from 0 to 1. */
export type GateFunction = (evidence: Evidence) => number | boolean | Promise<number | boolean>;
