import { z } from 'zod';
import { csvLine } from '../../exchange/export/csv.js';
import { nameDataPart } from '../../schema/data-parts.js';
import { FORMATS } from '../../schema/formats.js';
import { CLAIMS_FILE, ClaimsFile } from '../../schema/release.js';
import type { OpenStudy } from '../model/study.js';
import type { Download } from '../model/types.js';
import { headlineClaims } from '../words/finding.js';
import { renderBadge } from './badge.js';
import { claimRows } from './csv.js';
import type { Output } from './output.js';
import { chooseLimit, Parts } from './parts.js';
import { writeRows } from './rows.js';

type Claimed = ClaimsFile['studies'];

const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;
const measure = (value: unknown): number => Buffer.byteLength(JSON.stringify(value)) + 1;

/** A study whose claims do not fit goes on in the next part. */
function shareOut(studies: Claimed, limit: number): Claimed[] {
  const parts: Claimed[] = [];
  let room = 0;
  for (const { claims, ...study } of studies) {
    const opening = measure({ ...study, claims: [] });
    let share: Claimed[number] | undefined;
    // A study with no claims is listed all the same.
    for (const some of [[], ...claims.map((claim) => [claim])]) {
      const bytes = measure(some);
      if (room < bytes + opening) {
        parts.push([]);
        [room, share] = [limit - measure({ format: FORMATS.claims, studies: [] }), undefined];
      }
      if (!share) {
        share = { ...study, claims: [] };
        parts.at(-1)?.push(share);
        room -= opening;
      }
      share.claims.push(...some);
      room -= bytes;
    }
  }
  return parts;
}

export function writeClaims(
  opened: OpenStudy[],
  output: Output,
  limit = Math.min(...opened.map(({ facts }) => chooseLimit(facts))),
): Download[] {
  const studies = opened.flatMap(({ report: { id, published, version = '', claims } }) =>
    published ? { id, version, claims } : [],
  );
  const format = FORMATS.claims;
  const texts = Number.isFinite(limit)
    ? shareOut(studies, limit).map((some) => `${JSON.stringify({ format, studies: some })}\n`)
    : [json({ format, studies })];
  return [
    ...texts.map((text, at) =>
      output.write(texts.length > 1 ? nameDataPart(CLAIMS_FILE, at + 1) : CLAIMS_FILE, text),
    ),
    output.write('claims.schema.json', json(z.toJSONSchema(ClaimsFile))),
  ];
}

/** A published study's files for other pages and programs. Gives its two tables, whole or in parts. */
export async function writeStudyData(
  study: OpenStudy,
  output: Output,
  limit = chooseLimit(study.facts),
): Promise<Download[]> {
  const { facts, report } = study;
  for (const claim of headlineClaims(facts))
    output.write(`${facts.folder}/badges/${claim.id}.svg`, renderBadge(facts, claim));
  const rows = claimRows(facts.id, report.claims);
  const head = csvLine(Object.keys(rows[0] ?? {}));
  const claims = new Parts(output, `${facts.folder}/claims.csv`, { head }, limit);
  for (const row of rows) claims.add(csvLine(Object.values(row)));
  return [...claims.end(), ...(await writeRows(study, output, limit))];
}
