import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gateWorkspace } from '../../run/standing.js';
import { Site } from '../../schema/site.js';
import { openIn } from '../../store/files.js';
import { studyIds } from '../../store/workspace.js';
import { YamlFile } from '../../store/yaml-file.js';
import { everyEvalEverLines } from './every-eval-ever.js';
import type { Exported } from './exported.js';
import { latexOf } from './latex.js';
import { markdownOf } from './markdown.js';
import { claimsCsv, claimsJsonl } from './records.js';
import { reportOf } from './tables.js';

export { writeEveryEvalEver } from './every-eval-ever.js';

export const WRITERS = {
  csv: claimsCsv,
  jsonl: claimsJsonl,
  markdown: (studies) => studies.map(reportOf).map(markdownOf).join('\n'),
  latex: (studies) => studies.map(reportOf).map(latexOf).join('\n'),
  'every-eval-ever': everyEvalEverLines,
} satisfies Record<string, (studies: Exported[], publisher: string | undefined) => string>;

/** The named study, or all, as the site would publish them. `note` is told what is left out. */
export async function publishedStudies(
  root: string,
  named: string | undefined,
  note: (text: string) => void,
): Promise<Exported[]> {
  const studies: Exported[] = [];
  for (const id of studyIds(root, named)) {
    const { verdict, plan } = await gateWorkspace(root, id, 'public');
    if (!verdict.published) {
      note(`${id} is left out. ${verdict.reasons.join(' ')}`);
      continue;
    }
    if (verdict.withheld) note(`${id}: accuracy and differences are left out, since ${verdict.withheld}`);
    studies.push({ verdict, study: plan.study, history: plan.history, open: openIn(plan.runsDir) });
  }
  return studies;
}

export async function publisherOf(root: string): Promise<string | undefined> {
  const name = ['content/site.yaml', 'content/site.yml'].find((one) => existsSync(join(root, one)));
  return name && (await YamlFile.read(join(root, name), name)).parse(Site).publisher;
}
