import { listed, quoted } from '../../dataset/wording.js';
import { sameValue } from '../../digest/canonical.js';
import { asText } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import type { Question } from '../../schema/question.js';
import { type FoundRow, type FoundRun, groupedBy } from '../formats/found.js';
import {
  hasOtherReference,
  isSame,
  listShownChoices,
  plain,
  sameTurns,
  shareHistory,
} from './same-question.js';

/** Stands where a source grades without a reference. Only the source's own grades mean anything then. */
const NO_REFERENCE = '(no reference';
const OWN_STUDY = 'A study has one set of questions. Import this file with another --study.';

export const lacksReference = ({ reference, answerable }: Question): boolean =>
  typeof reference === 'string' ? reference.startsWith(NO_REFERENCE) : answerable && reference === null;

/** A study's questions, and which of them each imported row answers. */
export class Questions {
  private readonly byId: Map<string, Question>;
  private readonly byText: Map<string, Question[]>;

  constructor(known: Question[] = []) {
    this.byId = new Map(known.map((question) => [question.id, question]));
    this.byText = groupedBy(known, ({ question }) => plain(question));
  }

  get all(): Question[] {
    return [...this.byId.values()];
  }

  /** By id and text, or else by text alone, since a shuffled dataset is numbered anew. */
  private find(run: FoundRun): (Question | undefined)[] {
    const exact = run.rows.map((row) => {
      const question = this.byId.get(row.id);
      return question && isSame(question, row) ? question : undefined;
    });
    const taken = new Set(exact);
    return run.rows.map((row, index) => {
      if (exact[index] || row.question === undefined) return exact[index];
      const alike = [row.question, row.inline?.question].flatMap(
        (text) => this.byText.get(plain(text)) ?? [],
      );
      const free = alike.filter((one) => !taken.has(one) && isSame(one, row));
      const found = free.find((one) => sameTurns(one, row)) ?? free[0];
      taken.add(found);
      return found;
    });
  }

  private refuseOtherSet(run: FoundRun, found: (Question | undefined)[]): void {
    const matched = found.filter(Boolean).length;
    if (2 * matched >= Math.min(run.rows.length, this.byId.size)) return;
    const hasOtherOptions = run.rows.some(
      ({ question, choices }, index) =>
        choices &&
        !found[index] &&
        this.byId.get(run.rows[index]?.id ?? '')?.question.startsWith(plain(question)),
    );
    const cause = hasOtherOptions
      ? ' Their options differ, or have another order than in the text of its questions.'
      : '';
    throw new TercetError({
      code: 'other-questions',
      what:
        `Only ${matched} of the file's ${run.rows.length} questions ` +
        `are among the study's ${this.byId.size}.${cause}`,
      where: run.file,
      fix: OWN_STUDY,
    });
  }

  private refuseOtherText(run: FoundRun, row: FoundRow): void {
    const known = this.byId.get(row.id);
    if (!known || isSame(known, row)) return;
    throw new TercetError({
      code: 'other-questions',
      what:
        `The id ${quoted(row.id)} stands for two questions: ` +
        `${quoted(known.question)} and ${quoted(row.question ?? '')}.`,
      where: run.file,
      fix: `Give each question its own id, and the same text in every run. ${OWN_STUDY}`,
    });
  }

  /** For a new study, which gets every question that any run answers: a run that lacks one is not complete. */
  learn(run: FoundRun, groupBy: string | undefined, isScored: boolean): void {
    const found = this.find(run);
    this.refuseOtherSet(run, found);
    for (const [index, row] of run.rows.entries()) {
      const known = found[index];
      if (known && row.reference && lacksReference(known)) known.reference = row.reference;
      if (known?.history) known.history = shareHistory(known, row);
      this.refuseOtherText(run, known ? { ...row, id: '' } : row);
      if (known || this.byId.has(row.id)) continue;
      // Scores often come with a task's id and no more.
      const wording = plain(row.question ?? (run.unreplied ? row.id : undefined));
      if (!wording) {
        throw new TercetError({
          code: 'no-question-column',
          what: `The row ${quoted(row.id)} has no question, and there is no study yet to take it from.`,
          where: run.file,
          fix: 'Name the column of questions with --question, or import into a study that has them.',
        });
      }
      const standIn = `${NO_REFERENCE}${row.criteria ? `; tested for: ${row.criteria}` : ''})`;
      const question: Question = {
        id: row.id,
        history: row.history,
        question: wording,
        context: row.context,
        choices: row.choices,
        reference: row.reference === undefined && !isScored ? standIn : (row.reference ?? null),
        answerable: row.reference !== null,
        fields: groupBy === undefined ? undefined : { [groupBy]: asText(row.labels?.[groupBy]) },
      };
      this.byId.set(row.id, question);
      this.byText.set(question.question, [...(this.byText.get(question.question) ?? []), question]);
    }
  }

  /** The study's question for each row of the run. Undefined for a row that is no question of the study. */
  match(run: FoundRun, note: (text: string) => void): (Question | undefined)[] {
    const found = this.find(run);
    this.refuseOtherSet(run, found);
    const answered = new Set(found);
    // Nothing is wrong with such a run, so it is not sealed as void.
    if (answered.has(undefined) && answered.size > this.byId.size) {
      const extra = run.rows.filter((_, index) => !found[index]).map(({ id }) => id);
      throw new TercetError({
        code: 'other-questions',
        what: `The file answers all ${this.byId.size} questions of the study, and others too: ${listed(extra, 5)}.`,
        where: run.file,
        fix: OWN_STUDY,
      });
    }
    const differing = run.rows.filter((row, index) => {
      const question = found[index];
      if (!question) this.refuseOtherText(run, row);
      return question && hasOtherReference(question, row);
    });
    if (differing.length > 0) {
      const ids = differing.map(({ id }) => id);
      note(`${run.file} has other references than the study, for ${listed(ids, 3)}. The study's are kept.`);
    }
    const isOtherwise = (row: FoundRow, index: number): boolean =>
      row.question !== undefined &&
      found[index]?.history !== undefined &&
      !sameValue(found[index].history, row.history);
    if (run.rows.some(isOtherwise))
      note(
        `${run.file} has another system prompt or other earlier turns than the study. Each row keeps its own.`,
      );
    if (run.rows.some((row, index) => listShownChoices(found[index], row)))
      note(
        `${run.file} shows the options in another order than the study. Each letter is read by its own order.`,
      );
    return found;
  }
}

export function requireLabel(runs: FoundRun[], name: string): void {
  const labels = new Set(runs.flatMap(({ rows }) => rows.flatMap(({ labels }) => Object.keys(labels ?? {}))));
  if (labels.has(name)) return;
  throw new TercetError({
    code: 'unknown-column',
    what: `--group-by names ${quoted(name)}, but the questions have ${listed([...labels]) || 'no labels'}.`,
    where: runs[0]?.file,
    fix: 'Name one of them, or leave the option out.',
  });
}
