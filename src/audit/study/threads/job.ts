import type { RuleGrade, RuleOptions, Trace } from '../../../editions/edition.js';
import { type Task, toTraceable } from '../../../editions/guess-calls.js';
import { editionOf } from '../../../editions/index.js';

export interface Job {
  edition: number;
  how: 'grade' | 'gradeExact';
  options: RuleOptions;
  tasks: Task[];
}

export interface Result {
  grade: RuleGrade;
  trace?: Trace | null;
}

/** All that a thread for rows does. It reads no file, and sees no stored grade. */
export function doJob({ edition, how, options, tasks }: Job): Result[] {
  const { rules } = editionOf(edition);
  return tasks.map((task) => {
    const grade = rules[how](task.row, options);
    if (grade.verdict !== 'correct' || task.record.length === 0) return { grade };
    return { grade, trace: rules.traceToRecord(toTraceable(task), task.record, options) };
  });
}
