import { PAGE_SIZE } from './address.js';

export interface PlannedStudy {
  questions: number;
  arms: number;
  /** Of each arm. */
  runs: number;
  groups: number;
  /** Pairs of arms. */
  comparisons: number;
  /** Of a typical answer, and of a question with its record. */
  answerBytes: number;
  questionBytes?: number;
  /** It has `comparisons: all`. */
  isRanked?: boolean;
}

/** The explorer has a page for each question up to these, and for a sample beyond them. */
export interface PageLimit {
  questions: number;
  answers: number;
  /** The most that a sample has, where that is fewer. */
  sample?: number;
}
export const EXPLORER_LIMIT: PageLimit = { questions: 2000, answers: 20_000 };
export const LEAN_LIMIT: PageLimit = { questions: 300, answers: 30_000, sample: 100 };
/** A lean study with more rows leaves the questions and the reasons out of rows.csv. */
export const MOST_WHOLE_ROWS = 50_000;

export function countPaged(questions: number, runs: number, limit: PageLimit): number {
  const most = Math.min(limit.questions, Math.ceil(limit.answers / runs));
  return questions <= most ? questions : Math.min(most, limit.sample ?? most);
}

/** Claims of an arm that have groups and differences, and its others, in a study of right and wrong answers. */
const METRICS = { main: 5, other: 8 };
const LISTS_AN_ARM = 3.5;
/** Measured with `npm run bench site-size`. */
const BYTES = {
  page: 4000,
  claimPage: 7000,
  claimRow: 550,
  groupRow: 650,
  claimData: 170,
  answer: 420,
  row: 110,
};

/** Roughly what a study's own folder will hold: its pages and tables, without its sealed files. */
export function estimatePages(study: PlannedStudy, isLean: boolean): { files: number; bytes: number } {
  const { questions, arms, groups, comparisons, answerBytes, questionBytes = 200 } = study;
  const { isRanked = arms > 2 && comparisons === (arms * (arms - 1)) / 2 } = study;
  const runs = arms * study.runs;
  const paged = countPaged(questions, runs, isLean ? LEAN_LIMIT : EXPLORER_LIMIT);
  const isBrief = isLean && questions * runs > MOST_WHOLE_ROWS;

  const own = arms * (METRICS.main + METRICS.other);
  const pairs = comparisons * METRICS.main;
  const grouped = groups * METRICS.main * (arms + (isRanked ? arms - 1 : comparisons));
  const claims = own + pairs + grouped;
  const minor = isLean ? arms * METRICS.other + comparisons * (METRICS.main - 1) : 0;
  const claimPages = Math.max(
    arms * METRICS.main,
    own + (isRanked ? 0 : pairs + (isLean ? 0 : grouped)) - minor,
  );

  const listings = isLean ? 1 : LISTS_AN_ARM * (arms > 1 ? arms + 1 : 1);
  const lists = Math.ceil(listings * Math.ceil(paged / PAGE_SIZE)) + (isLean ? 0 : groups);
  const pages = paged + runs + groups + arms + lists;
  const bytes = [
    pages * BYTES.page + runs * 3 * BYTES.page,
    claimPages * BYTES.claimPage + (claims - claimPages) * BYTES.claimRow,
    (own + pairs + grouped) * (BYTES.groupRow + BYTES.claimData),
    paged * (runs * (BYTES.answer + 2 * answerBytes) + (arms + 1) * (questionBytes + BYTES.answer)),
    listings * paged * study.runs * (BYTES.row + Math.min(answerBytes, 160) + 150),
    questions * runs * (BYTES.row + answerBytes + (isBrief ? 0 : Math.min(questionBytes, 200))),
  ];
  return { files: pages + claimPages + arms + 20, bytes: Math.round(bytes.reduce((sum, one) => sum + one)) };
}
