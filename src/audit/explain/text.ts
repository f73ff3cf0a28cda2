import { formatClaim, nameReviewers } from '../../claims/format.js';
import type { RunReport } from '../../claims/report.js';
import { asText } from '../../digest/json.js';
import { short } from '../../digest/sha256.js';
import type { Claim } from '../../schema/claim.js';
import { counted, oneLine } from '../report/text.js';
import type { ExplainedClaim } from './claim.js';
import type { ExplainedRun, Explanation } from './index.js';
import type { ExplainedRow } from './rows.js';

/** A line, or rows to be set as columns. */
export type Block = string | string[][];

const WIDTH = 100;
const cut = (text: string, most = WIDTH): string =>
  text.length > most ? `${oneLine(text.slice(0, most - 1))}…` : oneLine(text);
const labelled = (rows: [string, string | undefined | false][]): string[][] =>
  rows.flatMap(([label, text]) => (text ? [[label, oneLine(text)]] : []));

function describeArithmetic({ claim, sides, terms }: ExplainedClaim): string {
  const part = (name: string, one = claim): string | undefined => formatClaim(one, name);
  if (claim.against) return `${sides.map((side) => part('full', side)).join(' − ')} = ${part('mean')}`;
  if (claim.unit === 'rank') {
    const { lower = 1, upper = 1, among = 1 } = claim;
    return `1 + ${lower - 1} = ${lower} at best, and ${among} − ${among - upper} = ${upper} at worst`;
  }
  if (terms) {
    const sum = terms.map(({ questions, value }) => `${questions} × ${+value.toPrecision(4)}`).join(' + ');
    return `(${sum}) / ${claim.questions} = ${part('mean')}`;
  }
  if (claim.review?.strata) {
    const total = claim.review.strata.reduce((sum, { rows }) => sum + rows, 0);
    const weighed = claim.review.strata.map(
      ({ rows, reviewed, counted: held, graderCounts }) =>
        `${rows} × ${reviewed > 0 ? `${held}/${reviewed}` : Number(graderCounts)}`,
    );
    return `(${weighed.join(' + ')}) / ${total} = ${part('mean')}`;
  }
  if (claim.unit === 'count') return `${part('slash')} = ${part('mean')}`;
  const sum = (name: string): string => claim.runs.map(({ id }) => part(`${name}@${id}`) ?? '0').join(' + ');
  return `(${sum('count')}) / (${sum('of')}) = ${part('slash')} = ${part('mean')}`;
}

function rowBlocks(
  { key, id, question, reference, counts, answers }: ExplainedRow,
  { unit }: Claim,
): Block[] {
  const expected =
    reference === undefined
      ? ''
      : reference === null
        ? ' (unanswerable)'
        : ` (reference: ${cut(asText(reference), 40)})`;
  return [
    `${counts ? '*' : ' '} ${cut(id ?? key)}  ${cut(question ?? '')}${expected}`.trimEnd(),
    answers.map(({ run, outcome, value, saw, label }) => [
      `  ${run}`,
      `${outcome ?? 'no outcome'}${unit === 'rate' || value === undefined ? '' : ` (${+value.toPrecision(6)})`}`,
      ...(label ? [`labelled ${label}`] : []),
      saw ? JSON.stringify(cut(saw, 70)) : '',
    ]),
  ];
}

function describeMark({ review, against, range }: Claim): string {
  if (review) return "whose label is not the grader's verdict";
  if (against) return 'on which the arms differ';
  return range ? 'that fall short of the best score' : 'that add to the count';
}

/** A rank rests on differences, and any other claim on rows. */
function evidenceBlocks({ claim, sides, rows, counting }: ExplainedClaim): Block[] {
  if (claim.unit === 'rank')
    return [
      '\nIts value, and its real differences from other arms',
      sides.map((one) => [one.id, formatClaim(one) ?? '']),
    ];
  const [total, noun] = claim.review
    ? [claim.review.labels, 'reviewed answer']
    : [claim.questions, 'question'];
  return [
    `\nRows: ${rows.length} of ${counted(total, noun)}` +
      `${rows.length < total ? ' (--rows all shows the rest)' : ''}. ` +
      `* marks the ${counting} ${describeMark(claim)}.`,
    ...rows.flatMap((row) => rowBlocks(row, claim)),
  ];
}

function claimBlocks(explained: ExplainedClaim): Block[] {
  const { study, version, claim, runs, terms, isPublishersWord } = explained;
  const part = (name: string): string | undefined => formatClaim(claim, name);
  const size = [
    counted(claim.questions, 'question'),
    claim.clusters && counted(claim.clusters, 'cluster'),
    part('nEff') && `effective sample size ${part('nEff')}`,
  ];
  return [
    `${study}/${claim.id}: ${part('full')}`,
    labelled([
      [
        'Claim',
        `${claim.title}${claim.group === undefined ? '' : `, in the group "${claim.group}"`} (methodology ${version})`,
      ],
      ['Withheld', claim.withheld],
      ['Formula', claim.formula],
      ['', describeArithmetic(explained)],
      [
        'Terms',
        terms &&
          `the questions that are right in ${terms.map(({ right }) => right).join(', ')} of ${runs.length} runs`,
      ],
      ['Band', part('band') && `${part('band')}, the lowest and the highest run`],
      ['Noise floor', part('floor')],
      ['95% interval', claim.unit !== 'rank' && part('interval')],
      [
        'Extremes',
        part('extremes') && `${part('extremes')}, had the unusable rows all gone one way or the other`,
      ],
      ['Scale', claim.range && `${claim.range.join(' to ')}, where ${claim.better} is better`],
      ['Scores', isPublishersWord && "the publisher's word: no audit can run this scorer again"],
      [
        'Verdicts',
        claim.review?.strata &&
          `those terms are the rows graded ${claim.review.strata.map((one) => one.verdict).join(', ')}`,
      ],
      ['Labels', claim.review && `${claim.review.labels}, by ${nameReviewers(claim.review)}`],
      ['Made from', size.filter(Boolean).join(', ')],
    ]),
    '\nRuns',
    runs.map(({ id, sha256, sealedAt }) => [
      id,
      short(sha256 ?? ''),
      part(`fraction@${id}`) ?? '',
      part(`mean@${id}`) ?? '',
      `sealed ${sealedAt}`,
    ]),
    ...evidenceBlocks(explained),
  ];
}

function checkRows({ checks, waived }: RunReport): string[][] {
  return checks.flatMap(({ id, status, measured, evidence = [] }) => [
    [id, waived.includes(id) ? 'waived' : status === 'failed' ? 'FAILED' : status, oneLine(measured)],
    ...evidence.slice(0, 5).map(({ row, found }) => ['', '', cut(`${row ?? ''} ${found}`.trim())]),
  ]);
}

function runBlocks({ study, arm, system, run, amendments, claims }: ExplainedRun): Block[] {
  const outcomes = Object.entries(run.counts).filter(([, count]) => count > 0);
  return [
    `${study}/${run.id}: ${run.status}${run.failed.length > 0 ? ` (${run.failed.join(', ')})` : ''}`,
    labelled([
      ['Hash', run.sha256 ?? undefined],
      [
        'Arm',
        `${arm}, series ${run.series}` +
          `${system ? `: ${[system.kind, system.model, system.access].filter(Boolean).join(', ')}` : ''}`,
      ],
      ['Replies name', run.model],
      ['Started', run.startedAt],
      ['Sealed', run.sealedAt],
      ['Files', run.published ? `artifacts/${study}/${run.id}/` : 'not published'],
      ['Outcomes', outcomes.map(([outcome, count]) => `${count} ${outcome}`).join(', ')],
      ...amendments.map(({ version, reason, moved }): [string, string] => [
        'Amended',
        `in ${version}, moving ${counted(moved, 'row')}: ${reason}`,
      ]),
    ]),
    ...(run.checks.length > 0 ? ['\nChecks', checkRows(run)] : []),
    claims.length > 0 ? '\nClaims that rest on it' : '\nNo claim rests on it.',
    claims.map((claim) => [claim.id, formatClaim(claim) ?? '', claim.published ? '' : 'withheld']),
  ];
}

export function buildBlocks(explanation: Explanation): Block[] {
  if (explanation.type === 'claim') return claimBlocks(explanation);
  if (explanation.type === 'run') return runBlocks(explanation);
  return [`${explanation.sha256} is the hash of`, explanation.of.map((name) => [oneLine(name)])];
}
