import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../../digest/json.js';
import type { Reply } from '../../edition.js';

/** Reads what a command, a module or an importer gave: a ProgramReply, or the answer alone. */
export function readProgram(raw: unknown): Reply {
  if (!isRecord(raw)) return { text: asText(raw), calls: [], searched: [], retrieved: [], usage: {} };
  const usage = asRecord(raw.usage);
  return {
    text: asText(raw.answer ?? raw.response ?? raw.text ?? raw.output),
    calls: asList(raw.toolCalls)
      .map(asRecord)
      .map((call) => ({ name: asText(call.name), arguments: asText(call.arguments) })),
    searched: [],
    retrieved: asList(raw.retrieved ?? raw.passages).flatMap((passage) => asString(passage) ?? []),
    finish: asString(raw.finishReason),
    model: asString(raw.model),
    stamp: asString(raw.stamp),
    usage: { input: asNumber(usage.input), output: asNumber(usage.output) },
    extras: raw,
  };
}
