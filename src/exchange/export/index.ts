import { everyEvalEverLines, type Submitter } from './every-eval-ever.js';
import type { Exported } from './exported.js';
import { renderLatex } from './latex.js';
import { renderMarkdown } from './markdown.js';
import { claimsCsv, claimsJsonl } from './records.js';
import { buildReport } from './tables.js';

export { chooseMetrics } from './chosen.js';
export { writeEveryEvalEver } from './every-eval-ever.js';
export { readPublished } from './studies.js';

export const WRITERS = {
  csv: claimsCsv,
  jsonl: claimsJsonl,
  markdown: (studies) => studies.map(buildReport).map(renderMarkdown).join('\n'),
  latex: (studies) => studies.map(buildReport).map(renderLatex).join('\n'),
  'every-eval-ever': everyEvalEverLines,
} satisfies Record<string, (studies: Exported[], submitter: Submitter) => string>;
