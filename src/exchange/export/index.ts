import { gateWorkspace } from '../../run/standing.js';
import { Site } from '../../schema/site.js';
import { openIn } from '../../store/files.js';
import { readSiteFile } from '../../store/site-file.js';
import { studyIds } from '../../store/workspace.js';
import { everyEvalEverLines, type Submitter } from './every-eval-ever.js';
import type { Exported } from './exported.js';
import { renderLatex } from './latex.js';
import { renderMarkdown } from './markdown.js';
import { claimsCsv, claimsJsonl } from './records.js';
import { buildReport } from './tables.js';

export { writeEveryEvalEver } from './every-eval-ever.js';

export const WRITERS = {
  csv: claimsCsv,
  jsonl: claimsJsonl,
  markdown: (studies) => studies.map(buildReport).map(renderMarkdown).join('\n'),
  latex: (studies) => studies.map(buildReport).map(renderLatex).join('\n'),
  'every-eval-ever': everyEvalEverLines,
} satisfies Record<string, (studies: Exported[], submitter: Submitter) => string>;

/** The named study, or all, as the site would publish them. `note` is told what is left out. */
export async function publishedStudies(
  root: string,
  named: string | undefined,
  note: (text: string) => void,
): Promise<Exported[]> {
  const studies: Exported[] = [];
  for (const id of studyIds(root, named)) {
    const { report, plan } = await gateWorkspace(root, id, 'public');
    if (!report.published) {
      note(`${id} is left out. ${report.reasons.join(' ')}`);
      continue;
    }
    if (report.withheld) note(`${id}: accuracy and differences are left out, since ${report.withheld}`);
    studies.push({ report, study: plan.study, history: plan.history, open: openIn(plan.runsDir) });
  }
  return studies;
}

export async function readPublisher(root: string): Promise<string | undefined> {
  return (await readSiteFile(root)).parse(Site).publisher;
}
