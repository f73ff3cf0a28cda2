import { counted } from '../../audit/report/text.js';
import { short } from '../../digest/sha256.js';
import { describeCheck } from '../../editions/check-words.js';
import type { RunResult } from '../../run/control.js';
import type { Trial } from '../../run/trial.js';
import type { Waived } from '../../run/waive.js';
import type { CheckResult } from '../../schema/check.js';
import { listChoices } from '../../schema/choices.js';
import { NOT_SCORED } from '../../schema/not-scored.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Question } from '../../schema/question.js';
import { adviseOnCheck } from './import-advice.js';

const MOST_ROWS = 5;

/** Text on one line, in quotes, cut to a length that a terminal can show. */
export const excerpt = (text: string, most = 160): string =>
  JSON.stringify(text.length > most ? `${text.slice(0, most)}…` : text);

export function countsText(counts: Partial<Record<Outcome, number>> = {}): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([outcome, count]) => `${count} ${outcome}`).join(', ');
}

/** Each failed check, with its first rows and what to do. `tool` made the run, where tercet did not. */
export function failureLines(checks: CheckResult[], indent = '  ', tool?: string): string[] {
  return checks
    .filter(({ status }) => status === 'failed')
    .flatMap(({ id, evidence = [], offences = 0 }) => {
      const { voids, fix } = describeCheck(id);
      const isUnscored = evidence.length > 0 && evidence.every(({ found }) => found === NOT_SCORED.found);
      return [
        `${id}: ${isUnscored ? 'a row was not scored by its source, so it has no grade' : voids}`,
        ...evidence
          .slice(0, MOST_ROWS)
          .map(({ row, found }) => `  ${row === undefined ? '' : `${row}: `}${found}`),
        ...(offences > MOST_ROWS ? [`  and ${offences - MOST_ROWS} more`] : []),
        `  fix: ${(tool && adviseOnCheck(tool, id, isUnscored)) ?? fix}`,
      ];
    })
    .map((line) => indent + line);
}

export function resultLines({
  study,
  id,
  status,
  answered,
  sha256 = '',
  checks,
  counts,
  problem,
}: RunResult): string[] {
  const name = `${study}/${id}`;
  if (status === 'clean') return [`${name}  clean  ${short(sha256)}  ${countsText(counts)}`];
  if (status === 'void' && !sha256) {
    return [
      `${name}  void, since it lost or changed a stored answer`,
      ...(checks ?? []).flatMap(({ evidence = [] }) => evidence.map(({ found }) => `  ${found}`)),
      '  The ledger records this, and the site will show it.',
      '  fix: Never edit runs/. `tercet run` makes another run in its place.',
    ];
  }
  if (status === 'void') return [`${name}  void  ${short(sha256)}`, ...failureLines(checks ?? [])];
  return [
    `${name}  unfinished, with ${counted(answered, 'answer')} kept`,
    `  ${problem?.what}`,
    ...(problem?.where ? [`  in:  ${problem.where}`] : []),
    `  fix: ${problem?.fix}`,
  ];
}

export function waiverLines({ recorded, refused }: Waived): string[] {
  return [
    ...(recorded.length > 0 ? [`Waived, in the ledger and on the site: ${recorded.join(', ')}.`] : []),
    ...refused.map(
      ({ check, runs }) => `${check} failed in ${runs.join(', ')}, and a check that failed cannot be waived.`,
    ),
  ];
}

function describeReference({ reference, answerable }: Question): string {
  if (reference !== null) return JSON.stringify(reference);
  return answerable ? 'none' : 'none, it is unanswerable';
}

export function trialLines(name: string, { rows, failed }: Trial): string[] {
  const shown = rows.flatMap(({ graded: { question, answer, ruling, outcome, row, scores = {} } }) => [
    `  ${question.id}  ${excerpt(question.question)}`,
    ...(question.choices ? [`    options:    ${excerpt(listChoices(question.choices), 2000)}`] : []),
    `    reference:  ${describeReference(question)}`,
    ...(row.calls ?? []).map(
      (call) => `    tool:       ${call.name} ${JSON.stringify(call.arguments)} gave ${excerpt(call.result)}`,
    ),
    `    grader saw: ${excerpt(answer.saw, 2000)}`,
    `    outcome:    ${outcome ?? 'none'} (${row.error?.message ?? ruling.reason})`,
    ...Object.entries(scores).map(
      ([scorer, { score, reason }]) =>
        `    score:      ${scorer} ${score ?? 'none'}${reason ? ` ${excerpt(reason)}` : ''}`,
    ),
  ]);
  return [
    `${name}  a trial of ${counted(rows.length, 'question')}, which counts as no run`,
    ...shown,
    ...(failed.length > 0 ? ['  A run with these answers would be void.', ...failureLines(failed)] : []),
  ];
}
