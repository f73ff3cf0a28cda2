import { type AuditOptions, audit } from '../audit/node/index.js';
import type { AuditReport } from '../audit/report/report.js';
import { ProcessRebuilder } from './rebuilder.js';

export interface FullAuditOptions extends Omit<AuditOptions, 'rebuilder'> {
  /** Left out, a whole site that names this tercet is rebuilt. With true, nothing passes without a rebuild. */
  rebuild?: boolean;
}

/** The audit of the command line and the API, which also builds the site again and compares every byte. */
export async function auditAndRebuild(
  dirOrUrl: string,
  { rebuild, ...options }: FullAuditOptions = {},
): Promise<AuditReport> {
  if (!(rebuild ?? options.study === undefined)) return audit(dirOrUrl, options);
  const rebuilder = new ProcessRebuilder(rebuild === true, options);
  return audit(dirOrUrl, { ...options, rebuilder }).finally(() => rebuilder.close());
}
