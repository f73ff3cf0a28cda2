import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, isScalar, isSeq, parseDocument, YAMLMap } from 'yaml';
import { decode } from '../../dataset/decode.js';
import type { Plan } from '../../run/plan.js';
import { TercetError } from '../../schema/error.js';
import type { Grading } from '../../schema/method.js';
import { writeWhole } from '../../store/files.js';
import type { FoundRun } from '../formats/found.js';
import { repeatsHonestly } from './exchanges.js';
import type { Scorers } from './kept-scores.js';
import type { ImportOptions } from './options.js';
import { Questions, requireLabel } from './questions.js';

const QUESTIONS_FILE = 'questions.jsonl';
const FEWEST_RANKED = 3;

/** study.yaml, edited in place so that the author's comments stay. */
export class StudyFile {
  private changed = false;

  private constructor(
    private readonly document: Document,
    private readonly path: string,
  ) {}

  static of({ root, where }: Plan): StudyFile {
    const path = join(root, where);
    return new StudyFile(
      parseDocument(decode(readFileSync(path), undefined, where, []), { merge: true }),
      path,
    );
  }

  /** Writes the questions of these runs, and begins a study around them. */
  static create(
    dir: string,
    runs: FoundRun[],
    { grader, scorers }: { grader: Grading; scorers: Scorers },
    options: ImportOptions,
  ): StudyFile {
    if (existsSync(join(dir, QUESTIONS_FILE))) {
      throw new TercetError({
        code: 'no-study-file',
        what: `This folder has a ${QUESTIONS_FILE} and no study.yaml, and a new study would overwrite it.`,
        where: `content/${options.study}`,
        fix: 'Move the file away, or give another --study.',
      });
    }
    if (options.groupBy !== undefined) requireLabel(runs, options.groupBy);
    const groupBy = options.groupBy ?? runs[0]?.groupBy;
    const questions = new Questions();
    // A table's first run may be one that broke off.
    const ordered = runs[0]?.named ? runs.toSorted((a, b) => b.rows.length - a.rows.length) : runs;
    for (const run of ordered)
      questions.learn(run, groupBy, grader.kind === 'none' || grader.kind === 'scorer');
    writeWhole(
      join(dir, QUESTIONS_FILE),
      questions.all.map((question) => `${JSON.stringify(question)}\n`),
    );
    const declared = Object.entries(scorers).map(([name, { better, ...scorer }]) => [
      name,
      better === 'lower' ? { ...scorer, better } : scorer,
    ]);
    const arms = new Set(runs.flatMap(({ named }) => named?.arm ?? [])).size;
    const isRanked = arms >= FEWEST_RANKED;
    if (isRanked)
      options.note(`The table has ${arms} arms, so the study has \`comparisons: all\`, which ranks them.`);
    const document = new Document({
      title: runs[0]?.title ?? options.study,
      version: '1.0',
      dataset: { path: QUESTIONS_FILE, groupBy },
      scorers: declared.length > 0 ? Object.fromEntries(declared) : undefined,
      grader,
      comparisons: isRanked ? 'all' : undefined,
      arms: new YAMLMap(),
    });
    for (const name of Object.keys(scorers)) (document.getIn(['scorers', name]) as YAMLMap).flow = true;
    const hasSchema = existsSync(join(dir, '..', 'study.schema.json'));
    document.commentBefore = [
      ...(hasSchema ? [' yaml-language-server: $schema=../study.schema.json'] : []),
      " Written by `tercet import`. The title, a description, each arm's `name`, and the",
      " dataset's source, licence and asOf are yours to fill in. Leave each arm's other keys as they are.",
    ].join('\n');
    return new StudyFile(document, join(dir, 'study.yaml'));
  }

  addArm(name: string, runs: FoundRun[], options: ImportOptions): void {
    const { system, named } = runs[0] as FoundRun;
    const repeats = !options.deterministic && repeatsHonestly(runs);
    const declared = this.document.createNode(true);
    if (repeats) {
      declared.comment = ' runs repeat each other, and the source shows a call behind each answer';
      options.note(
        `${name} is declared deterministic: two of its runs have the same answers, from separate calls.`,
      );
    }
    const arm = this.document.createNode({
      kind: 'imported',
      name: named?.arm === name ? undefined : named?.arm,
      model: system.model,
      access: options.access ?? runs.find(({ access }) => access !== 'closed-book')?.access ?? 'closed-book',
      prompt: system.prompt,
      parameters: Object.keys(system.parameters ?? {}).length > 0 ? system.parameters : undefined,
      minMsPerRow: options.minMsPerRow,
      deterministic: repeats || options.deterministic ? declared : undefined,
    });
    // `arms: FILE` takes its longer form, which has room for arms of the study's own.
    const listed = this.document.get('arms', true);
    if (isScalar(listed) || isSeq(listed))
      this.document.set('arms', this.document.createNode({ from: listed }));
    this.document.setIn(['arms', name], arm);
    this.changed = true;
  }

  /** Moves to tercet's grader, under a version that the ledger has not seen. */
  useRules({ history, study }: Plan): void {
    const used = history.ledger.lines.flatMap((line) => (line.type === 'method' ? line.method.version : []));
    let { version } = study;
    while (used.includes(version)) {
      version = /\d$/.test(version)
        ? version.replace(/\d+$/, (last) => String(Number(last) + 1))
        : `${version}.1`;
    }
    this.document.set('version', this.document.createNode(version));
    const unscored = { scorer: undefined, atLeast: undefined, atMost: undefined };
    this.document.set('grader', this.document.createNode({ ...study.grader, ...unscored, kind: 'rules' }));
    this.changed = true;
  }

  save(): void {
    if (this.changed) writeWhole(this.path, this.document.toString({ lineWidth: 0 }));
    this.changed = false;
  }
}
