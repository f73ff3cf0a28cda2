import { parseJson } from '../../schema/basics.js';
import type { ToolUse } from '../../schema/row.js';
import type { Measured } from '../../schema/run.js';
import { type Graded, retrievedBy } from '../graded.js';
import { isAnswerCall } from '../reply/index.js';

/** The calls that tercet carried out, or else those that a program with tools of its own reports. */
export function callsOf({ row, reply }: Graded, arm: Measured): ToolUse[] {
  return (
    row.calls ??
    reply.calls
      .filter((call) => !isAnswerCall(call, arm.tools?.offered))
      .map((call) => ({
        name: call.name,
        arguments: parseJson(call.arguments) ?? call.arguments,
        result: '',
      }))
  );
}

/** Marks a row whose question needs a tool, and whether the arm went without one. */
export function markNeedsTool(graded: Graded, arm: Measured): void {
  const used = callsOf(graded, arm).length + retrievedBy(graded.reply).length + graded.reply.searched.length;
  graded.facts.needsTool = 1;
  if (used === 0) graded.facts.noToolUsed = 1;
}
