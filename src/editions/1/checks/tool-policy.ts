import { asList, asRecord } from '../../../digest/json.js';
import type { ArmSettings } from '../../../schema/run.js';
import { type Graded, listRetrieved } from '../grading/grade-row.js';
import { ANSWER_TOOL, isAnswerCall } from '../protocols/index.js';
import { type Check, rowsText, safeName } from './check.js';

const firstRequest = ({ row }: Graded): Record<string, unknown> =>
  asRecord(row.turns?.[0]?.request ?? row.request);

function toolUse(graded: Graded): string | undefined {
  const { row, reply } = graded;
  const call = row.calls?.[0] ?? reply.calls.find((one) => !isAnswerCall(one));
  if (call) return `called the tool ${safeName(call.name)}`;
  if (reply.searched[0]) return `shows a search (${safeName(reply.searched[0])})`;
  if (firstRequest(graded).web_search_options) return 'asked for a search (web_search_options)';
  return listRetrieved(reply).length > 0 ? 'retrieved passages' : undefined;
}

function gotTools(graded: Graded, tools: ArmSettings['tools']): boolean {
  const request = firstRequest(graded);
  if (tools?.via === 'json') {
    const text = JSON.stringify(request);
    return tools.offered.length === 0 || tools.offered.some(({ name }) => text.includes(name));
  }
  return asList(request.tools).some((tool) => asRecord(asRecord(tool).function ?? tool).name !== ANSWER_TOOL);
}

export const toolPolicy: Check = {
  id: 'tool-policy',
  title: 'Tools were used only as declared',
  voids: 'a closed-book arm used a tool or a search, or an arm with tools never got them',
  why: 'An arm that is labelled closed-book and can look things up is another system than its label says.',
  fix: "Switch off the provider's search and tools, or set the arm's `access` to `tools` or `context`.",
  inspect({ arm }) {
    if (arm.access === 'closed-book') {
      return { row: toolUse, end: ({ rows }) => `${rowsText(rows)} looked at for tool calls and searches` };
    }
    // A program may bring its own tools, so only a request that tercet wrote can lack them.
    if (arm.access === 'context' || arm.kind !== 'openai') return { end: () => `access is ${arm.access}` };
    let offered = 0;
    return {
      row(graded) {
        if (gotTools(graded, arm.tools)) offered++;
        return undefined;
      },
      end({ rows }, offend) {
        if (rows > 0 && offered === 0) offend('no request offered a tool');
        return `tools were offered in ${offered} of ${rowsText(rows)}`;
      },
    };
  },
};
