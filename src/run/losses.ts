import { join } from 'node:path';
import { parseJson } from '../digest/json.js';
import { type FileDigest, hashing, lineBatches } from '../digest/lines.js';
import { getLatestChecks, isOpen, type RunRecord } from '../ledger/history.js';
import { findShrinkingPause } from '../ledger/stops.js';
import { TercetError } from '../schema/error.js';
import { ABRUPT_STOP } from '../schema/pause.js';
import { type ChainMark, RowChain } from '../sealed/row-chain.js';
import { isStored, readStored, syncFile } from '../store/files.js';
import type { RunResult } from './control.js';
import type { Plan } from './plan.js';

/** What the folder of a run that is not sealed holds. */
export interface StoredRows {
  chain: RowChain;
  digest: FileDigest;
  /** Its last row is whole, and lacks only its line break. */
  lacksBreak: boolean;
  /** What was lost or changed, if anything was. */
  loss?: string;
}

/** Follows a run's rows, and holds them to its pauses and to `own`, what this process stored. It writes nothing. */
export async function readStoredRows(
  { runsDir }: Plan,
  run: RunRecord,
  own?: ChainMark,
): Promise<StoredRows> {
  const path = join(runsDir, run.id, 'responses.jsonl');
  const isThere = isStored(path);
  const chain = new RowChain(run, own ? [...run.pauses, own] : run.pauses);
  let isEnded = true;
  async function* read(): AsyncGenerator<Uint8Array> {
    for await (const chunk of isThere ? readStored(path) : []) {
      isEnded = chunk.at(-1) === 0x0a;
      yield chunk;
    }
  }
  const file = hashing(read());
  let last: string | undefined;
  for await (const lines of lineBatches(file.chunks)) {
    for (const line of lines) {
      if (last !== undefined) chain.add(last);
      last = line;
    }
  }
  // A line that a crash tore was never a stored answer.
  const lacksBreak = !isEnded && parseJson(last ?? '') !== undefined;
  if (last !== undefined && (isEnded || lacksBreak)) chain.add(last);

  const shrunk = findShrinkingPause(run.pauses);
  const losses = [
    chain.findLoss(),
    shrunk &&
      `its answers fell from ${shrunk.earlier.answered} to ${shrunk.later.answered} between two pauses`,
    // From format 2, the file is made before the run is registered.
    !isThere && run.start.format > 1 && 'responses.jsonl is gone',
    own && chain.rows > own.answered && 'responses.jsonl holds answers that tercet did not store',
  ];
  return { chain, digest: file.digest(), lacksBreak, loss: losses.find((loss) => typeof loss === 'string') };
}

export class LostAnswers extends TercetError {
  constructor(
    where: string,
    readonly found: string,
  ) {
    const what = `The run's stored answers were lost or changed: ${found}.`;
    super({ code: 'lost-answers', what, where, fix: 'Run the command again.' });
  }
}

/** Ends a run as void, for good. Its files stay as they were found. */
export function recordLoss(plan: Plan, run: RunRecord, found: string): RunResult {
  plan.ledger.append({ type: 'loss', run: run.id, found });
  const answered = run.pauses.at(-1)?.answered ?? 0;
  return { study: plan.id, id: run.id, status: 'void', answered, checks: getLatestChecks(run) };
}

/**
 * Brings the ledger up to every run that is still open, in any series, so that no later step can bury a loss.
 * Gives the runs that it made void. Hold the study's lock.
 */
export async function recordStops(plan: Plan): Promise<RunResult[]> {
  const lost: RunResult[] = [];
  for (const run of [...plan.history.runs.values()].filter(isOpen)) {
    const { chain, loss } = await readStoredRows(plan, run);
    if (loss) lost.push(recordLoss(plan, run, loss));
    else if (chain.rows > (run.pauses.at(-1)?.answered ?? 0)) {
      syncFile(join(plan.runsDir, run.id, 'responses.jsonl'));
      const { rows: answered, head: sha256 } = chain;
      plan.ledger.append({ type: 'pause', run: run.id, answered, sha256, cause: ABRUPT_STOP });
    }
  }
  return lost;
}
