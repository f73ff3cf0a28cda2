import { parseJson } from '../../../digest/json.js';
import type { ToolUse } from '../../../schema/row.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Graded } from '../../edition.js';
import { isAnswerCall } from '../protocols/index.js';

/** The calls that tercet carried out, or else those that a program with tools of its own reports. */
export function listCalls({ row, reply }: Graded, arm: ArmSettings): ToolUse[] {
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
export function markNeedsTool(graded: Graded, arm: ArmSettings): void {
  const used = listCalls(graded, arm).length + graded.reply.retrieved.length + graded.reply.searched.length;
  graded.facts.needsTool = 1;
  if (used === 0) graded.facts.noToolUsed = 1;
}
