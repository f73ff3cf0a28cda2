import { z } from 'zod';
import { FORMATS } from '../../schema/formats.js';
import { CLAIMS_FILE, ClaimsFile } from '../../schema/release.js';
import type { OpenStudy } from '../model/study.js';
import type { Download, QuestionModel } from '../model/types.js';
import { headlineClaims } from '../words/finding.js';
import { shortened } from '../words/format.js';
import { renderBadge } from './badge.js';
import { claimRows, renderCsv } from './csv.js';
import type { Output } from './output.js';
import { writeRows } from './rows.js';

const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

export function writeClaims(studies: OpenStudy[], output: Output): Download[] {
  const file: ClaimsFile = {
    format: FORMATS.claims,
    studies: studies.flatMap(({ report: { id, published, version = '', claims } }) =>
      published ? { id, version, claims } : [],
    ),
  };
  return [
    output.write(CLAIMS_FILE, json(file)),
    output.write('claims.schema.json', json(z.toJSONSchema(ClaimsFile))),
  ];
}

/** What the explorer's search looks through: each question's key, its text, and the start of each answer. */
function searchIndex(explorer: QuestionModel[]): string[][] {
  return explorer.map(({ key, text, arms }) => {
    const answers = arms.flatMap((arm) => arm.answers.map(({ saw = '' }) => shortened(saw, 300)));
    const rest = [text?.id, text?.reference, ...new Set(answers)].join(' ');
    return [key, shortened(text?.question ?? '', 1000), rest];
  });
}

/** A published study's files for other pages and programs. Gives its two tables. */
export async function writeStudyData(
  study: OpenStudy,
  explorer: QuestionModel[],
  output: Output,
): Promise<Download[]> {
  const { facts, report } = study;
  for (const claim of headlineClaims(facts))
    output.write(`${facts.folder}/badges/${claim.id}.svg`, renderBadge(facts, claim));
  if (facts.publish === 'text') {
    output.write(`${facts.folder}/questions/search.json`, JSON.stringify(searchIndex(explorer)));
  }
  return [
    output.write(`${facts.folder}/claims.csv`, renderCsv(claimRows(facts.id, report.claims))),
    await writeRows(study, output),
  ];
}
