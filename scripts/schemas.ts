// Writes docs/schemas/ and content/study.schema.json from the zod schemas: npx tsx scripts/schemas.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { studySchemaText } from '../src/cli/scaffold.js';
import { LedgerLine } from '../src/schema/ledger.js';
import { ClaimsFile, Release } from '../src/schema/release.js';
import { Attempt, GradeRow, Judgment, OutcomeRow, ResponseRow } from '../src/schema/row.js';
import { Commitment, Manifest, Settings, StoredQuestion } from '../src/schema/run.js';
import { Site } from '../src/schema/site.js';
import { Study } from '../src/schema/study.js';

const FORMATS: [name: string, title: string, schema: z.ZodType][] = [
  ['ledger', 'A line of ledger.jsonl', LedgerLine],
  ['question', 'A line of questions/<hash>.jsonl', StoredQuestion],
  ['commitment', 'A line of questions/<hash>.commitments.jsonl', Commitment],
  ['manifest', 'manifest.json', Manifest],
  ['settings', 'settings.json', Settings],
  ['response', 'A line of responses.jsonl', ResponseRow],
  ['grade', 'A line of grades.jsonl', GradeRow],
  ['outcome', 'A line of outcomes.jsonl', OutcomeRow],
  ['attempt', 'A line of attempts.jsonl', Attempt],
  ['judgment', 'A line of judgments.jsonl', Judgment],
  ['release', 'release.json', Release],
  ['claims', 'claims.json', ClaimsFile],
  ['study', 'study.yaml', Study],
  ['site', 'site.yaml', Site],
];

/** The text of each schema, by its file's name. It describes what a reader accepts. */
export function schemaFiles(): Record<string, string> {
  return Object.fromEntries(
    FORMATS.map(([name, title, schema]) => {
      const { $schema, ...rest } = z.toJSONSchema(schema, { io: 'input' });
      return [`${name}.json`, `${JSON.stringify({ $schema, title, ...rest }, undefined, 2)}\n`];
    }),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = new URL('../docs/schemas/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(schemaFiles())) writeFileSync(new URL(name, folder), text);
  writeFileSync(new URL('../content/study.schema.json', import.meta.url), studySchemaText());
}
