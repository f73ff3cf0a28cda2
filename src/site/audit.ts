import { type AuditOptions, audit } from '../audit/node/index.js';
import type { AuditReport } from '../audit/report/report.js';
import { ProcessRebuilder } from './rebuilder.js';

export interface FullAuditOptions extends Omit<AuditOptions, 'rebuilder'> {
  /** Left out, a whole site that names this tercet is rebuilt. With true, nothing passes without a rebuild. */
  rebuild?: boolean;
}

export const wantsRebuild = ({ rebuild, study }: FullAuditOptions): boolean => rebuild ?? study === undefined;

/** The audit of the command line and the API, which also builds the site again and compares every byte. */
export async function auditAndRebuild(
  dirOrUrl: string,
  options: FullAuditOptions = {},
): Promise<AuditReport> {
  const rebuilder = wantsRebuild(options)
    ? new ProcessRebuilder(options.rebuild === true, options)
    : undefined;
  return audit(dirOrUrl, { ...options, rebuilder }).finally(() => rebuilder?.close());
}
