import { allVisible, visible } from '../../prose/visible.js';
import { type Label, listLabels } from '../../schema/review.js';
import { Refusal } from './requests.js';
import type { Mark, Outline, ReviewPage, Saved, ShownQuestion } from './types.js';

/** The labels as they stand while the command runs. They are kept here, so that undo outlives a reload. */
export class Sitting {
  private readonly page: ReviewPage;
  private readonly marks: Map<string, Mark>;
  private readonly isAnswerable = new Map<string, boolean>();
  private readonly history: { item: string; before: Label | undefined }[] = [];
  private isOver = false;

  constructor(page: ReviewPage) {
    this.page = page;
    for (const { reference, answers } of page.questions)
      for (const { item } of answers) this.isAnswerable.set(item, reference !== null);
    this.marks = new Map([...page.marks].filter(([item]) => this.isAnswerable.has(item)));
  }

  makeOutline(): Outline {
    return {
      title: visible(this.page.title),
      by: visible(this.page.by),
      items: this.page.questions.map(({ answers }) => answers.map(({ item }) => item)),
      marks: [...this.marks].map(([item, { label, note }]) => [item, { label, note }]),
    };
  }

  showQuestion(index: number): ShownQuestion {
    const found = this.page.questions[index];
    if (!found) throw new Refusal(404, 'The review has no such question.');
    // Field by field, so that nothing else on the caller's objects can unblind the reviewer.
    const { question, choices, record, reference } = found;
    const answers = found.answers.map(({ item, text }) => ({ item, text }));
    return allVisible({
      question,
      choices,
      record,
      reference,
      answers,
      labels: listLabels(reference !== null),
    });
  }

  /** A label or a note that is left out stays as it is. */
  markItem({ item, ...given }: { item: string } & Partial<Mark>): Saved {
    const isAnswerable = this.isAnswerable.get(item);
    if (isAnswerable === undefined) throw new Refusal(400, 'The review has no such item.');
    const before = this.marks.get(item);
    const label = given.label ?? before?.label;
    const labels = listLabels(isAnswerable);
    if (!label || !labels.includes(label))
      throw new Refusal(400, `This answer takes one of these labels: ${labels.join(', ')}.`);
    const note = (given.note ?? before?.note)?.trim() || undefined;
    const mark = note ? { label, note } : { label };
    if (label !== before?.label || note !== before.note) this.store(item, mark);
    if (label !== before?.label) this.history.push({ item, before: before?.label });
    return { item, mark };
  }

  /** Only labels are undone, never notes. Null when this sitting has none left. */
  undoLabel(): Saved | null {
    const last = this.history.at(-1);
    if (!last) return null;
    const now = this.marks.get(last.item);
    const mark = last.before && { ...now, label: last.before };
    this.store(last.item, mark);
    this.history.pop();
    return { item: last.item, mark, looseNote: mark ? undefined : now?.note };
  }

  end(): void {
    this.isOver = true;
  }

  private store(item: string, mark: Mark | undefined): void {
    if (this.isOver) throw new Refusal(409, 'This sitting is over. Run `tercet review` again to go on.');
    this.page.save(item, mark);
    if (mark) this.marks.set(item, mark);
    else this.marks.delete(item);
  }
}
