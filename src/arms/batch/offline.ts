import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type ArmContext, locateArm } from '../context.js';
import type { Requests } from '../model/requests.js';
import { redactor } from '../redact.js';
import { type ArmInput, type BatchAsking, Unfinished } from '../responder.js';
import type { Fault } from '../retry.js';
import { quoteWord } from '../shell.js';
import { isFile } from '../sources.js';
import { type Part, Parts } from './parts.js';
import { Results } from './results.js';

const REQUESTS = '.requests.jsonl';

/** Takes the results that the folder holds, and writes requests for the rest. It calls nobody. */
export async function askOffline(
  context: ArmContext,
  requests: Requests,
  open: ArmInput[],
  asking: BatchAsking,
): Promise<{ ms?: number }> {
  const folder = resolve(context.dir, requests.arm.batch?.folder ?? '');
  mkdirSync(folder, { recursive: true });
  const parts = new Parts(asking.folder, requests, open);
  // Results are known by their ids, so their files may have any name, and may be shards.
  const files = readdirSync(folder)
    .filter((name) => /\.(jsonl?|ndjson)$/i.test(name) && !name.endsWith(REQUESTS))
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);

  let cause: Fault | undefined;
  for (const part of parts.all) {
    // A part that was read before is read again, since its file may have been still growing.
    if (!part.ids.some((id) => parts.open.has(id))) continue;
    const results = new Results(parts, part, asking, redactor([]));
    for (const file of files) await results.read(file);
    if (results.found > 0) cause = results.close() ?? cause;
  }
  if (parts.open.size === 0) return {};

  const stem = ({ number, tag }: Part): string =>
    join(folder, `${context.armId}-${asking.run}${number > 1 ? `.${number}` : ''}.${tag.slice(0, 6)}`);
  const commands = parts.plan().map((part) => {
    const path = stem(part) + REQUESTS;
    if (!existsSync(path)) parts.write(part, path);
    const [input, output] = [path, `${stem(part)}.results.jsonl`].map((file) =>
      quoteWord(relative('', file)),
    );
    return `vllm run-batch -i ${input} -o ${output} --model ${quoteWord(requests.arm.model)}`;
  });
  const count = parts.open.size;
  const waiting = count === 1 ? '1 request waits' : `${count} requests wait`;
  throw new Unfinished(
    {
      code: 'awaiting-results',
      what: `${waiting} for results.${cause ? ` ${cause.message}` : ''}`,
      where: locateArm(context, 'batch.folder'),
      fix: `Put the results in the same folder, then run again. With vLLM: ${commands.join(' && ')}`,
    },
    true,
  );
}
