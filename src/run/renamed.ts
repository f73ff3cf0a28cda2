import { join } from 'node:path';
import { counted } from '../audit/report/text.js';
import { Name } from '../schema/basics.js';
import { TercetError } from '../schema/error.js';
import { questionsPath, readStoredQuestions } from '../sealed/question-set.js';
import { isStored, readStored } from '../store/files.js';
import { LedgerFile } from '../store/ledger-file.js';
import { listOrphans } from '../store/ledger-folders.js';
import type { Plan } from './plan.js';

/** How much a ledger that no study has is like this study, from 0 to 1, and its number of runs. */
async function compareOrphan(
  { root, set, arms }: Plan,
  folder: string,
): Promise<{ likeness: number; runs: number }> {
  const where = `runs/${folder}/ledger.jsonl`;
  const { method, runs } = new LedgerFile(join(root, where), where).history;
  if (!method || runs.size === 0) return { likeness: 0, runs: 0 };
  const path = `runs/${folder}/${questionsPath(method)}`;
  // Where its questions are gone, its arms are all that can tell.
  const [theirs, ours] = isStored(join(root, path))
    ? [await readStoredQuestions(readStored(join(root, path)), path), set.questions].map(
        (questions) => new Set(questions.map(({ question }) => question)),
      )
    : [method.arms, arms].map((some) => new Set(some.map(({ id }) => id)));
  if (!theirs || !ours) return { likeness: 0, runs: runs.size };
  const shared = [...ours].filter((one) => theirs.has(one)).length;
  return { likeness: shared / Math.min(ours.size, theirs.size), runs: runs.size };
}

/** Throws, before any call, where a study with no runs shares half its questions with a ledger that has no study. */
export async function refuseRenamed(plan: Plan): Promise<void> {
  if (plan.history.runs.size > 0 || plan.study.formerly !== undefined) return;
  const orphans = [];
  for (const folder of listOrphans(plan.root).filter((name) => Name.safeParse(name).success))
    orphans.push({ folder, ...(await compareOrphan(plan, folder)) });
  const [best] = orphans.filter(({ likeness }) => likeness >= 0.5).sort((a, b) => b.likeness - a.likeness);
  if (!best) return;
  throw new TercetError({
    code: 'renamed-study',
    what:
      `${plan.id} looks like the study ${best.folder} under a new name. ` +
      `runs/${best.folder} holds ${counted(best.runs, 'run')} that would be paid for again.`,
    where: plan.where,
    fix:
      `Add \`formerly: ${best.folder}\` to keep its ledger. ` +
      `If this is another study, add \`formerly: false\`, and the site will list ${best.folder} as withdrawn.`,
  });
}
