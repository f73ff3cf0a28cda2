import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import type { StoredQuestion } from '../schema/run.js';
import { committer } from './question-set.js';

/** What the question asks and what answers it. Its other cells may change between series, and leave it the same one. */
const hashPosed = ({ fields, originalReference, ...posed }: StoredQuestion): string =>
  sha256(canonical(posed)).slice(0, 16);

/** From edition 2, a commitment shows which questions two series share, even where the text is private. */
export function makeCommitter(
  edition: number,
  ...given: Parameters<typeof committer>
): ReturnType<typeof committer> {
  const commit = committer(...given);
  if (edition === 1) return commit;
  return (question, line) => {
    const commitment = commit(question, line);
    const isAllPosed = question.fields === undefined && question.originalReference === undefined;
    commitment.posed = isAllPosed ? commitment.sha256.slice(0, 16) : hashPosed(question);
    return commitment;
  };
}
