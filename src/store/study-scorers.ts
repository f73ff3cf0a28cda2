import { OUTCOME_IDS } from '../schema/outcome.js';
import type { Study } from '../schema/study.js';
import { suggestName } from './nearest.js';
import type { YamlFile } from './yaml-file.js';

/** A scorer's name ends its claims' ids, so it cannot be another claim's. */
const TAKEN = new RegExp(
  `^(?:${OUTCOME_IDS.join('|')}|correct|invented_figure|unusable|rank|grader_agrees|reviewers_agree|reviewed_.*|(?:any|all)_of_\\d+` +
    '|latency_ms|input_tokens|output_tokens|cost|step_limit|text_differs|rows_moved|constructor)$',
  'i',
);

export const isTakenName = (name: string): boolean => TAKEN.test(name);

function checkNames({ scorers = {} }: Study, file: YamlFile): void {
  const names = Object.keys(scorers);
  for (const name of names) {
    const twin = names.find((other) => other.toLowerCase() === name.toLowerCase());
    const what = isTakenName(name)
      ? `tercet has a claim of its own called "${name}".`
      : twin !== name && `"${name}" and "${twin}" would share a folder on some disks.`;
    if (what)
      throw file.error(['scorers', name], {
        code: 'bad-name',
        what,
        fix: `Rename it, such as ${name}_score.`,
      });
  }
}

function checkGrader({ grader, scorers = {}, kind }: Study, file: YamlFile): void {
  if (grader.kind !== 'none' && grader.kind !== 'scorer') return;
  const refuse = (key: string, what: string, fix: string): never => {
    throw file.error(['grader', key], { code: 'bad-value', what, fix });
  };
  const names = Object.keys(scorers);
  if (kind !== 'answers')
    refuse('kind', `A ${kind} study needs references.`, 'Keep the scorers, and remove `grader`.');
  if (names.length === 0)
    refuse(
      'kind',
      'The study has no scorer.',
      'Add one, such as `scorers: { mine: { kind: module, module: mine.ts } }`.',
    );
  const unused = (['tolerance', 'answer', 'answerAfter'] as const).find((key) => grader[key] !== undefined);
  if (unused)
    refuse(
      unused,
      `A grader of kind ${grader.kind} compares no answer with a reference.`,
      'Remove this line.',
    );
  if (grader.kind === 'none') return;

  const scorer = names.includes(grader.scorer) ? scorers[grader.scorer] : undefined;
  const { range, better } =
    scorer ?? refuse('scorer', `There is no scorer "${grader.scorer}".`, suggestName(grader.scorer, names));
  const [key, other] =
    better === 'higher' ? (['atLeast', 'atMost'] as const) : (['atMost', 'atLeast'] as const);
  const [worst, best] = better === 'higher' ? range : [range[1], range[0]];
  const bar = grader[key];
  const fix = `Say which score makes an answer right, such as \`${key}: ${best}\`.`;
  if (grader[other] !== undefined) refuse(other, `A ${better} score of ${grader.scorer} is better.`, fix);
  if (bar === undefined) refuse('kind', `\`${key}\` is missing.`, fix);
  else if (bar === worst || bar < range[0] || bar > range[1])
    refuse(
      key,
      `${grader.scorer} runs from ${range.join(' to ')}, so every answer would get the same grade.`,
      fix,
    );
}

export function checkScorers(study: Study, file: YamlFile): void {
  checkNames(study, file);
  checkGrader(study, file);
}
