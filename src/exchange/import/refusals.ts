import { listed, quoted } from '../../dataset/wording.js';
import { isPending, type Plan } from '../../run/plan.js';
import { TercetError } from '../../schema/error.js';
import type { Question } from '../../schema/question.js';
import type { FoundRun } from '../formats/found.js';
import type { ImportOptions } from './options.js';
import { lacksReference } from './questions.js';

export function refuseSeveralTasks(runs: FoundRun[]): void {
  const tasks = [...new Set(runs.flatMap(({ task }) => task ?? []))];
  if (tasks.length < 2) return;
  throw new TercetError({
    code: 'several-tasks',
    what: `The files hold ${tasks.length} tasks: ${listed(tasks, 5)}. A study has one set of questions.`,
    where: runs.find(({ task }) => task === tasks[1])?.file,
    fix: "Import each task's files with a --study of their own.",
  });
}

/** An imported arm cannot be run again, so no import may supersede its runs in passing. */
export function refuseEditedArms(plan: Plan, receiving: string[]): void {
  const edited = plan.arms.find(
    (arm) =>
      arm.arm.kind === 'imported' &&
      !receiving.includes(arm.id) &&
      isPending(plan, arm) &&
      plan.history.runsOf(arm.id).length > 0,
  );
  if (!edited) return;
  throw plan.file.error(['arms', edited.id], {
    code: 'edited-arm',
    what: "This arm's settings or the questions were edited after its runs were imported, so they no longer count.",
    fix: 'Undo the edit, then run the command again.',
  });
}

/** These options describe what is new. For what exists they would be changes, which belong in an amendment. */
export function refuseChanges({ study, file, id }: Plan, arms: string[], options: ImportOptions): void {
  const refuse = (path: string[], now: unknown, wanted: unknown): void => {
    if (wanted === undefined || wanted === now) return;
    const analytic = `Change it there, raise \`version\`, and run \`tercet regrade ${id} --reason TEXT\`.`;
    throw file.error(path, {
      code: 'already-set',
      what: `The study already has ${path.at(-1)}: ${now ?? 'none'}.`,
      fix: path.includes('access') ? 'Leave --access out, or give another --arm.' : analytic,
    });
  };
  refuse(['dataset', 'groupBy'], study.dataset.groupBy, options.groupBy);
  for (const [name, arm] of Object.entries(study.arms).filter(([name]) => arms.includes(name))) {
    for (const key of ['access', 'deterministic', 'minMsPerRow'] as const)
      refuse(['arms', name, key], arm[key], options[key]);
  }
}

/** Runs that were graded in different ways have no common band. */
export function refuseOtherGrader(plan: Plan, arm: string, grader: string | undefined, file: string): void {
  const other = plan.history.liveRuns(arm).find(({ start }) => start.source?.grader !== grader);
  if (!other || plan.method.grader.kind !== 'source') return;
  const named = (name: string | undefined): string => (name === undefined ? "tercet's rules" : quoted(name));
  throw new TercetError({
    code: 'other-grader',
    what:
      `This file would be graded by ${named(grader)}, ` +
      `and ${other.id} is graded by ${named(other.start.source?.grader)}.`,
    where: file,
    fix: 'Give the same --scorer and --threshold as before, or import into another --study.',
  });
}

/** tercet's graders need a reference for each question. */
export function refuseUngradable(questions: (Question | undefined)[], holder: string, where: string): void {
  const lacking = questions.flatMap((question) => (question && lacksReference(question) ? question.id : []));
  if (lacking.length === 0) return;
  const noun = lacking.length === 1 ? 'question' : 'questions';
  throw new TercetError({
    code: 'empty-reference',
    what: `${holder}, and no reference to grade by for ${noun} ${listed(lacking, 5)}.`,
    where,
    fix: 'Import results that were scored, without --regrade, or give each question its right answer.',
  });
}

/** Whether an arm declined is in its reply alone. */
export function refuseUnanswerable(questions: (Question | undefined)[], where: string): void {
  const open = questions.flatMap((question) => (question?.answerable === false ? question.id : []));
  if (open.length === 0) return;
  throw new TercetError({
    code: 'no-answers',
    what: `The file has no replies, so it cannot show whether the arm declined what is unanswerable: ${listed(open, 5)}.`,
    where,
    fix: 'Name the column of replies with --response, or give --answerable "" to keep only the scores.',
  });
}

export function refuseUnreplied({ history, where }: Plan): void {
  const silent = [...history.runs.values()].find(({ start }) => start.source?.cannotShow['no-blanks']);
  if (!silent) return;
  const what = `${silent.id} has scores and no replies, so there is nothing to grade.`;
  throw new TercetError({ code: 'no-answers', what, where, fix: 'Leave --regrade out.' });
}
