import type { CheckId } from '../schema/check.js';

/** Nothing stores these words and no audit compares them, so they belong to no edition. */
export interface CheckWords {
  title: string;
  /** Completes "A run is void when …". */
  voids: string;
  why: string;
  fix: string;
}

const WORDS: Record<CheckId, CheckWords> = {
  intact: {
    title: 'The files are as they were written',
    voids: 'a stored answer was lost or changed, a file does not match its hash, or a line its schema',
    why: 'Every other check, and every number, is only as good as the bytes that it reads.',
    fix:
      "Restore the run's files from version control or a backup, or start again with `run --new-series`. " +
      'A run that was never sealed is void for good once `run` finds it so, and another takes its place.',
  },
  registered: {
    title: 'The run was announced before it began',
    voids: 'the ledger did not record its start, with these settings, before the first call',
    why: 'A run that is recorded only afterwards could have been picked for its score.',
    fix: 'Make runs with `tercet run`, and leave their folders alone while they are unfinished.',
  },
  complete: {
    title: 'Every question was answered once',
    voids: 'a question is missing, repeated or unknown',
    why: 'Leaving out the hard questions, or counting an easy one twice, changes a rate without a trace.',
    fix: 'Make a whole run. If it stopped early because another check had failed, mend that one.',
  },
  'no-errors': {
    title: 'No call ended in an error',
    voids:
      "a row ended in an error that retrying cannot mend, or is a gateway's error message, or was imported with no grade",
    why: 'An error is no answer. Scoring it as wrong, or dropping it, would each bend the rate.',
    fix: 'Mend what the error names. A question that can never be asked goes under `dataset.exclude`, with `regrade`.',
  },
  'no-blanks': {
    title: 'No answer is blank',
    voids: 'an answer is empty, only white space, or only reasoning',
    why: 'A blank reply is far more often a broken set-up than a choice of the model, so it gets no score.',
    fix: 'Raise `maxOutputTokens` if reasoning uses up the budget; otherwise look at the prompt and `answerIn`.',
  },
  'not-truncated': {
    title: 'No answer was cut off',
    voids:
      "an answer was cut off by the output budget, a content filter, the server or a schema's `maxLength`",
    why: 'Half an answer measures the budget or the filter, and not the model.',
    fix:
      'Raise `maxOutputTokens`, or the `maxLength` that it reached. ' +
      'A question that always trips a filter goes under `dataset.exclude`, with `regrade`.',
  },
  readable: {
    title: 'Every answer could be read',
    voids:
      'an answer is not in its declared place or shape, or is too large to grade, or a judge or a gate gave no verdict',
    why: 'An answer that the grader never saw would score zero, and the zero would look like a finding.',
    fix:
      'Set `answerIn` to where the arm really answers, or use a server that enforces JSON schemas. ' +
      'For a huge answer, lower `maxOutputTokens`. For a judge, use a stronger model, with `regrade`.',
  },
  'time-floor': {
    title: 'The run took as long as real work takes',
    voids: "the median row took less than the arm's `minMsPerRow`",
    why: 'A run that ends impossibly fast was answered by a cache, a stub or an error page.',
    fix: 'Make sure that the real system answers. If it truly is this fast, lower `minMsPerRow` and run `regrade`.',
  },
  'tool-policy': {
    title: 'Tools were used only as declared',
    voids: 'a closed-book arm used a tool or a search, or an arm with tools never got them',
    why: 'An arm that is labelled closed-book and can look things up is another system than its label says.',
    fix: "Switch off the provider's search and tools, or set the arm's `access` to `tools` or `context`.",
  },
  'no-leak': {
    title: 'The arm was not told the answer',
    voids: 'a request held the reference or the answerable flag, or gave the record to a closed-book arm',
    why: 'An arm that can read the answer key is measured on copying.',
    fix: "Take the column, or the worked example, that holds the answer out of the arm's prompt.",
  },
  'one-model': {
    title: 'One model answered throughout',
    voids: 'the model that the replies name changed within the run or the series',
    why: 'Runs of two models have no common band: their spread is no longer noise.',
    fix: 'Pin the model to one version. If the provider changed it, begin again with `run --new-series --reason TEXT`.',
  },
  fresh: {
    title: 'The run is no replay',
    voids:
      "a cache answered, a reply has the id and time of an earlier run's, " +
      'or every answer repeats an earlier run of an arm that is not declared deterministic',
    why: 'Three copies of one run have a band of zero, and say nothing about noise.',
    fix: 'Switch off the cache. If the arm always gives the same answers, set `deterministic: true` and run `regrade`.',
  },
  'grader-probes': {
    title: 'The grader gets known answers right',
    voids:
      "the grader misjudges a right, wrong, declining, empty or tool-call answer made from this study's own references",
    why: 'A grader that fails answers whose verdict is known cannot be trusted with the others.',
    fix: "Mend the named references or the study's `grader`, and run `regrade`. `tercet check` tries the probes first.",
  },
};

export function describeCheck(id: CheckId): CheckWords {
  const words = Object.hasOwn(WORDS, id) ? WORDS[id] : undefined;
  if (!words) throw new Error(`The check ${id} has no words in src/editions/check-words.ts.`);
  return words;
}
