import type { History } from '../../ledger/history.js';
import { listRevisions, readRevised, type StudyFiles } from '../../sealed/question-changes.js';
import type { Faults } from '../report/faults.js';
import { counted } from '../report/text.js';
import type { Artifacts } from './artifacts.js';

/**
 * A ledger has only the hash of each set of questions, so it takes their files to show that a new series also
 * changed a reference. Gives, in words, each change with no amendment that is no fault: format 1 allowed them.
 */
export async function verifyRevisions(
  history: History,
  artifacts: Artifacts,
  faults: Faults,
): Promise<string[]> {
  const files: StudyFiles = {
    has: (path) => artifacts.has(path) && (artifacts.hasText || path.endsWith('.commitments.jsonl')),
    open: (path) => artifacts.open(path),
  };
  const notes = history.unamended.map(({ line, changes }) => `line ${line.seq}, where ${changes.join('; ')}`);
  for (const revision of listRevisions(history, files).filter(({ line }) => !line.amendment)) {
    const { revised = [] } = (await readRevised(files, revision)) ?? {};
    if (revised.length === 0) continue;
    const { line, steps } = revision;
    const isSure = revised.every(({ hasNewReference }) => hasNewReference !== undefined);
    const what =
      `the ${isSure ? '' : 'private wording, '}references ` +
      `or exclusions of ${counted(revised.length, 'question')} changed`;
    if (line.format === 1 || steps.length > 1) notes.push(`line ${line.seq}, where ${what}`);
    else
      faults.add(
        'wrong-amendment',
        `${history.ledger.where}, line ${line.seq}`,
        `With no amendment, ${what}.`,
      );
  }
  return notes;
}
