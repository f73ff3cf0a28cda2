import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ArmInput, BatchAsking, Responder } from '../arms/index.js';
import type { Exchange } from '../schema/row.js';
import { type Control, makeSignals } from './control.js';
import type { OpenRun } from './open-run.js';
import { findRefusal, listAlike, type Refusal, recordRefused, stopForRefusals } from './refusals.js';

/** Asks all that a run lacks at once. A batch whose every line gets the same refusal stores nothing. */
export async function collectBatch(
  open: OpenRun,
  askAll: NonNullable<Responder['askAll']>,
  all: ArmInput[],
  control: Control,
  asking: Pick<BatchAsking, 'run' | 'attempt' | 'save' | 'tell'>,
): Promise<{ ms?: number }> {
  const folder = join(open.folder, 'batch');
  // The batch's own results outlive a stop, so these need no file: they are read again, and not asked again.
  const held: { id: string; exchange: Exchange; refusal: Refusal }[] = [];
  const release = (): void => {
    for (const { id, exchange } of held.splice(0)) asking.save(id, exchange);
  };
  const save = (id: string, exchange: Exchange): void => {
    const refusal = open.answered === 0 && findRefusal(exchange);
    if (refusal) return void held.push({ id, exchange, refusal });
    release();
    asking.save(id, exchange);
  };
  const signals = makeSignals(control);
  const result = await askAll(all, { ...asking, ...signals, folder, save }).finally(signals.dispose);
  const [first] = listAlike(held, held.length);
  if (!first) {
    release();
    return result;
  }
  for (const { id, exchange, refusal } of held) recordRefused(open, id, exchange, refusal);
  rmSync(folder, { recursive: true, force: true });
  throw stopForRefusals(open, first.refusal);
}
