import type { Redactor } from '../redact.js';
import type { Fault } from '../retry.js';
import type { Batch } from './api.js';

export const isOver = ({ status }: Batch): boolean => /^(completed|failed|expired|cancell?ed)$/.test(status);

export function describeProgress({ id, status, request_counts: counts }: Batch): string {
  const done = counts?.total ? `, ${counts.completed + counts.failed} of ${counts.total} requests done` : '';
  return `batch ${id}: ${String(status).replaceAll('_', ' ')}${done}`;
}

/** How long the batch took by the server's clock, where it says. That clock counts whole seconds. */
export function readDuration(batch: Batch, watchedMs: number): number | undefined {
  const end = batch.completed_at ?? batch.expired_at ?? batch.cancelled_at;
  if (!end || !batch.created_at || end < batch.created_at) return undefined;
  return Math.round((end - batch.created_at) * 1000) || Math.max(0, Math.min(watchedMs, 1000));
}

/** Why a batch that is over has left questions without a line. */
export function classifyEnding({ id, status, errors }: Batch, redact: Redactor): Fault | undefined {
  if (status === 'completed') return undefined;
  const [first] = errors?.data ?? [];
  const cause = first ? `: ${first.message ?? ''} (${first.code})` : '.';
  const message = redact.message(
    `The batch ${id} ${status.startsWith('cancel') ? 'was cancelled' : status}${cause}`,
  );
  if (status === 'expired') return { kind: 'passing', message };
  const advice =
    first?.code === 'token_limit_exceeded'
      ? {
          code: 'batch-queue-full',
          fix: 'Lower `batch.maxRequests`, or wait for other batches. Then run again.',
        }
      : undefined;
  // Whoever cancelled a batch does not want it sent again unasked.
  return { kind: 'fatal', message, advice };
}
