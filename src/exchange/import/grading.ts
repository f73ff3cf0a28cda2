import { listed, quoted } from '../../dataset/wording.js';
import { sameValue } from '../../digest/canonical.js';
import { describeMove } from '../../editions/index.js';
import type { Plan } from '../../run/plan.js';
import { TercetError } from '../../schema/error.js';
import type { Grading } from '../../schema/method.js';
import type { FoundRow, FoundRun } from '../formats/found.js';
import { nameScorer } from '../formats/score-names.js';
import { listKept, readKept, type Scorers, type Scores } from './kept-scores.js';
import type { ImportOptions, ScoreSetting } from './options.js';

/** The scores that an import keeps as scores, and what they make of the study's grader. */
export interface Keeping {
  scorers: Scorers;
  scores: Map<FoundRow, Scores>;
  /** Where no reply is graded, by the source or by the rules. */
  grader?: Grading;
}

const refuse = (code: string, what: string, fix: string, where?: string): TercetError =>
  new TercetError({ code, what, where, fix });

/** A setting names its score, or there is one for all, or one for each in order. */
function pickSetting<Value>(
  given: ScoreSetting<Value>[],
  names: string[],
  name: string,
  flag: string,
): Value | undefined {
  const stray = given.find(({ score }) => score !== undefined && !names.includes(nameScorer(score)));
  const unnamed = given.filter(({ score }) => score === undefined);
  if (stray || (unnamed.length > 1 && unnamed.length !== names.length)) {
    const fix = `Give one ${flag} for all of them, or name each score before its own, as in ${flag} ${names[0]}=….`;
    throw refuse('bad-value', `${flag} does not fit the scores that are kept: ${listed(names)}.`, fix);
  }
  const own = given.find(({ score }) => score !== undefined && nameScorer(score) === name);
  return (own ?? unnamed[unnamed.length > 1 ? names.indexOf(name) : 0])?.value;
}

function declareScorers(
  wanted: string[],
  known: Scorers,
  { range = [], better = [] }: ImportOptions,
): Scorers {
  const names = wanted.map(nameScorer);
  if (names.length === 0 && range.length + better.length > 0)
    throw refuse('bad-value', '--range and --better describe a score that is kept.', 'Name it with --score.');
  const declare = (name: string): Scorers[string] => ({
    kind: 'imported',
    range: pickSetting(range, names, name, '--range') ?? known[name]?.range ?? [0, 1],
    better: pickSetting(better, names, name, '--better') ?? known[name]?.better ?? 'higher',
  });
  return Object.fromEntries(names.map((name) => [name, declare(name)]));
}

function readAll(runs: FoundRun[], scorers: Scorers, options: ImportOptions): Keeping['scores'] {
  return new Map(
    Object.keys(scorers).length > 0 ? runs.flatMap((run) => [...readKept(run, scorers, options)]) : [],
  );
}

function findFraction({ scorers, scores }: Keeping, name: string): number | undefined {
  const ends: (number | undefined)[] = [...(scorers[name]?.range ?? []), undefined];
  return [...scores.values()].find((own) => !ends.includes(own[name]))?.[name];
}

function gradeByScore(name: string, { range, better }: Scorers[string], threshold?: number): Grading {
  const [least, most] = range;
  const [worst, best] = better === 'higher' ? [least, most] : [most, least];
  const bar = threshold ?? best;
  if (bar === worst || bar < least || bar > most) {
    const what = `${name} runs from ${least} to ${most}, so --threshold ${bar} gives every answer the same grade.`;
    throw refuse(
      'bad-value',
      what,
      `Give the score that makes an answer right, such as --threshold ${best}.`,
    );
  }
  return { kind: 'scorer', scorer: name, [better === 'higher' ? 'atLeast' : 'atMost']: bar };
}

/** A score becomes right-or-wrong only by a threshold, or where it has no value but the two ends of its range. */
function chooseGrader(
  keeping: Keeping,
  { scorer, threshold, regrade, note }: ImportOptions,
): Grading | undefined {
  const names = Object.keys(keeping.scorers);
  const named = scorer === undefined ? undefined : names.find((name) => name === nameScorer(scorer));
  if (names.length === 0 || regrade || (scorer !== undefined && named === undefined)) return undefined;
  if (threshold !== undefined && named === undefined && names.length > 1)
    throw refuse(
      'ambiguous-scorer',
      `--threshold could be meant for ${listed(names)}.`,
      'Name one with --scorer.',
    );
  const candidates = named === undefined ? names : [named];
  // Among several, one that never varies is no sign of a grade.
  const isVaried = (one: string): boolean =>
    new Set([...keeping.scores.values()].flatMap((own) => own[one] ?? [])).size > 1;
  const isBinary = (one: string): boolean =>
    findFraction(keeping, one) === undefined && (candidates.length === 1 || isVaried(one));
  const name = candidates.find((one) => threshold !== undefined || isBinary(one));
  if (name === undefined) {
    note('No answer is called right or wrong. --threshold would say from which score on it is right.');
    return { kind: 'none' };
  }
  const own = keeping.scorers[name] as Scorers[string];
  const grader = gradeByScore(name, own, threshold);
  const right = `${grader.atLeast ?? grader.atMost} counts as right`;
  if (threshold === undefined)
    note(`${name} is only ever ${own.range.join(' or ')}, so it is also a grade: ${right}.`);
  return grader;
}

function keepInNewStudy(runs: FoundRun[], options: ImportOptions): Keeping {
  const wanted = listKept(runs, options);
  const scorers = declareScorers(wanted, {}, options);
  const keeping = { scorers, scores: readAll(runs, scorers, options) };
  for (const [index, [name, { range, better }]] of Object.entries(scorers).entries()) {
    const source = wanted[index] === name ? name : `${quoted(wanted[index] ?? '')}, as ${name},`;
    const other = options.range ? '' : ' --range gives other ends.';
    options.note(
      `${source} is kept as a score from ${range.join(' to ')}, where ${better} is better.${other}`,
    );
  }
  return { ...keeping, grader: chooseGrader(keeping, options) };
}

/** The first import fixes the scores, since the runs that it sealed can gain none. */
function keepInStudy(runs: FoundRun[], plan: Plan, options: ImportOptions): Keeping {
  const { study, file, id } = plan;
  const known = Object.entries(study.scorers ?? {}).filter(([, { kind }]) => kind === 'imported');
  const scorers = Object.fromEntries(known) as Scorers;
  const wanted = options.score ? listKept(runs, options) : Object.keys(scorers);
  if (wanted.length > 0 && !plan.edition.scoring)
    throw refuse(
      'older-edition',
      `Edition ${plan.edition.number} of the rules has no scores.`,
      describeMove(id),
      plan.where,
    );
  for (const [name, scorer] of Object.entries(declareScorers(wanted, scorers, options))) {
    if (sameValue(scorer, scorers[name])) continue;
    const { range, better } = scorers[name] ?? {};
    throw file.error(['scorers'], {
      code: 'already-set',
      what: range
        ? `In this study, ${name} runs from ${range.join(' to ')}, and ${better} is better.`
        : `This study keeps no score called ${name}.`,
      fix: range
        ? `Change it there, raise \`version\`, and run \`tercet regrade ${id} --reason TEXT\`.`
        : 'Its runs so far would lack it, so import all the files into another --study.',
    });
  }
  const { grader } = plan.method;
  const keeping = { scorers, scores: readAll(runs, scorers, options) };
  if (options.regrade || (grader.kind !== 'none' && grader.kind !== 'scorer')) return keeping;
  const { scorer: name = '', atLeast, atMost } = grader;
  const bar = atLeast ?? atMost;
  if (options.threshold !== undefined && options.threshold !== bar) {
    throw file.error(['grader'], {
      code: 'already-set',
      what: `This study has ${bar === undefined ? 'no threshold' : `the threshold ${bar}`}.`,
      fix: `Change its grader there, raise \`version\`, and run \`tercet regrade ${id} --reason TEXT\`.`,
    });
  }
  const isAtEnd = options.threshold === undefined && scorers[name]?.range.includes(bar ?? Number.NaN);
  const fraction = isAtEnd ? findFraction(keeping, name) : undefined;
  if (fraction === undefined) return { ...keeping, grader };
  throw file.error(['grader'], {
    code: 'needs-threshold',
    what: `This study takes ${name} as right-or-wrong, and a new row has ${fraction}.`,
    fix:
      `To count it as wrong, give --threshold ${bar}. To keep scores alone, set \`grader: { kind: none }\`, ` +
      `raise \`version\`, and run \`tercet regrade ${id} --reason TEXT\`.`,
  });
}

/** Reads the scores that these runs keep, and refuses a file with no replies unless its scores can stand for them. */
export function keepScores(runs: FoundRun[], before: Plan | undefined, options: ImportOptions): Keeping {
  const keeping = before ? keepInStudy(runs, before, options) : keepInNewStudy(runs, options);
  const silent = runs.find(({ unreplied }) => unreplied);
  const isOwn = Object.values(before?.study.scorers ?? {}).every(({ kind }) => kind === 'imported');
  if (!silent || (keeping.grader && isOwn)) return keeping;
  throw refuse(
    'no-answers',
    'The file has scores and no replies, and the grader or a scorer of this study must read replies.',
    'Name the column of replies with --response, or import it into a new --study, without --regrade.',
    silent.file,
  );
}
