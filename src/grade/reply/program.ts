import { isRecord } from '../../schema/basics.js';
import { asText, listOf, numberOf, type Reply, recordOf, stringOf } from './reply.js';

/** Reads what a command, a module or an importer gave: a ProgramReply, or the answer alone. */
export function readProgram(raw: unknown): Reply {
  if (!isRecord(raw)) return { text: asText(raw), calls: [], searched: [], usage: {} };
  const usage = recordOf(raw.usage);
  return {
    text: asText(raw.answer ?? raw.response ?? raw.text ?? raw.output),
    calls: listOf(raw.toolCalls)
      .map(recordOf)
      .map((call) => ({ name: asText(call.name), arguments: asText(call.arguments) })),
    searched: [],
    finish: stringOf(raw.finishReason),
    model: stringOf(raw.model),
    stamp: stringOf(raw.stamp),
    usage: { input: numberOf(usage.input), output: numberOf(usage.output) },
    extras: raw,
  };
}
