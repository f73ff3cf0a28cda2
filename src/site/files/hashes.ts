import { short } from '../../digest/sha256.js';
import type { LedgerLine } from '../../schema/ledger.js';
import type { SiteModel, StudyModel } from '../model/types.js';
import { describeEvent } from '../words/ledger.js';
import { allRuns } from '../words/lookup.js';
import type { Output } from './output.js';

/** A hash, what has it, and the page that shows it. */
export type KnownHash = [hash: string, what: string, path: string];

function listNamed(line: LedgerLine): [hash: string, what: string][] {
  if (line.type === 'series') return [[line.settings, `The settings of ${line.arm}, series ${line.series}`]];
  if (line.type === 'start' && line.source) return [[line.source.sha256, `The file imported as ${line.run}`]];
  if (line.type !== 'method') return [];
  return [[line.method.questions.text.sha256, `The questions of methodology ${line.method.version}`]];
}

function listHashes(study: StudyModel): KnownHash[] {
  const ledger = `${study.folder}/ledger/`;
  const runs = allRuns(study).flatMap(({ id, sha256, status, published }): KnownHash[] => {
    const page = published && study.published ? `${study.folder}/runs/${id}/` : `${ledger}#run-${id}`;
    return sha256 ? [[sha256, `The ${status} run ${id}`, page]] : [];
  });
  const lines = study.ledger.flatMap(({ line, sha256 }) =>
    [
      [sha256, `Line ${line.seq} of the ledger (${describeEvent(study, line)})`] as const,
      ...listNamed(line),
    ].map(([hash, what]): KnownHash => [hash, what, `${ledger}#line-${short(sha256)}`]),
  );
  return [...runs, ...lines].map(([hash, what, path]) => [hash, `${what}, in “${study.title}”`, path]);
}

/** The hashes that pages show and SHA256SUMS lacks, for the box that finds one. */
export function writeHashes({ studies }: SiteModel, output: Output): void {
  output.write('downloads/hashes.json', JSON.stringify(studies.flatMap(listHashes)));
}
