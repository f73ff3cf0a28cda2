import { listPossibleMetrics } from '../claims/series.js';
import type { Edition } from '../editions/edition.js';
import { describeMove } from '../editions/index.js';
import type { Method } from '../schema/method.js';
import type { QuestionSet } from '../sealed/question-set.js';
import type { LoadedStudy } from '../store/workspace.js';

/** Throws unless the study's edition, questions and arms can give its scorers something to score. */
export function requireScorable(
  { id, study, file }: LoadedStudy,
  edition: Edition,
  { questions }: QuestionSet,
): void {
  const scorers = Object.entries(study.scorers ?? {});
  const newer = scorers.length > 0 ? 'scorers' : study.allowUnusable ? 'allowUnusable' : undefined;
  if (newer && !edition.scoring) {
    const what = `Edition ${edition.number} of the rules has no \`${newer}\`.`;
    throw file.error([newer], { code: 'older-edition', what, fix: describeMove(id) });
  }
  if (study.allowUnusable && study.kind === 'tool-judgment') {
    const what = 'A penalty has no bound, so no interval could cover what an unusable row might have scored.';
    throw file.error(['allowUnusable'], { code: 'bad-value', what, fix: 'Remove this line.' });
  }
  for (const [name, { kind }] of scorers) {
    const live = kind === 'imported' && Object.entries(study.arms).find(([, arm]) => arm.kind !== 'imported');
    if (live) {
      throw file.error(['scorers', name], {
        code: 'bad-value',
        what: `These scores come with imported rows, so the arm ${live[0]} would have none.`,
        fix: 'Give the scorer a kind that tercet can run, or put the arm in a study of its own.',
      });
    }
    const isOverlap = kind === 'token-f1' || kind === 'rouge-l';
    const lettered = isOverlap && questions.find(({ choices }) => choices);
    if (lettered) {
      throw file.error(['scorers', name], {
        code: 'bad-value',
        what: `${kind} compares words, and the reference of the multiple-choice question ${lettered.id} is a letter.`,
        fix: 'Remove this scorer. The rules grade a choice, and a module scorer is given `choices`.',
      });
    }
    const lacking =
      isOverlap && questions.find(({ answerable, reference }) => answerable && reference === null);
    if (!lacking) continue;
    throw file.error(['scorers', name], {
      code: 'empty-reference',
      what: `${kind} compares an answer with its reference, and the question ${lacking.id} has none.`,
      fix: 'Write the references, name their column in `dataset.columns.reference`, or remove this scorer.',
    });
  }
}

/** The study's kind has claims of its own, and one of them would take a scorer's place. */
export function requireFreeNames({ file }: LoadedStudy, { scorers, ...method }: Method): void {
  const names = Object.keys(scorers ?? {});
  const taken = names.length > 0 ? listPossibleMetrics(method).map(({ id }) => id) : [];
  // A threshold's claims are listed only for an arm with a gate.
  const name = names.find((one) => taken.includes(one.toLowerCase().replace(/_at_0\d\d$/, '')));
  if (name === undefined) return;
  const what = `A study of kind ${method.kind} has a claim of its own called "${name}".`;
  throw file.error(['scorers', name], { code: 'bad-name', what, fix: `Rename it, such as ${name}_score.` });
}
