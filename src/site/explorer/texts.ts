import { asText } from '../../digest/json.js';
import { visible } from '../../prose/visible.js';
import type { OpenStudy } from '../model/study.js';
import { shortened } from '../words/format.js';
import type { ListedArm } from './arms.js';
import type { Entry, Said } from './catalogue.js';
import type { AnswerModel, QuestionModel } from './question.js';
import { eachGrade, eachQuestion } from './stored.js';

/** About as many characters as a phone should fetch for a search, and the least and most kept of one text. */
const BUDGET = 4_000_000;
const KEPT = { least: 300, most: 4000 };
/** Beyond this many answers, the questions without a page could not fit the budget. */
const MOST_ANSWERS = 150_000;

type Text = NonNullable<Entry['text']>;
type Asked = Pick<
  NonNullable<QuestionModel['text']>,
  'id' | 'question' | 'choices' | 'reference' | 'history'
>;
type Told = Pick<AnswerModel, 'saw' | 'grader' | 'calls'>;

/** The words of questions and answers, by each question's index. */
class Texts {
  readonly byIndex = new Map<number, Text>();
  private readonly indexOfId = new Map<string, number>();
  size = 0;
  isCut = false;

  constructor(readonly limit: number) {}

  private keep(text: string): string {
    const kept = shortened(text, this.limit);
    this.isCut ||= text.length > this.limit && kept.endsWith('…');
    return visible(kept);
  }

  addQuestion(index: number, { id, question, choices = [], reference, history = [] }: Asked): void {
    const text = {
      question: this.keep(question),
      reference: this.keep([reference ?? []].flat().map(asText).join(' or ')),
      rest: this.keep([id, ...choices, ...history.map(({ content }) => content)].join(' ')),
    };
    this.size += Object.values(text).join('').length;
    this.indexOfId.set(id, index);
    this.byIndex.set(index, { ...text, said: [], saidIn: [] });
  }

  addRun(study: OpenStudy, run: string, place: number): Promise<void> {
    return eachGrade(study, run, (grade) => this.addAnswer(this.indexOfId.get(grade.id) ?? -1, place, grade));
  }

  addAnswer(index: number, place: number, { saw = '', grader, calls }: Told): void {
    const text = this.byIndex.get(index);
    if (!text) return;
    const said: Said = {
      text: this.keep(saw),
      calls: calls?.length
        ? this.keep(calls.map((call) => `${call.name}(${call.arguments})`).join(' '))
        : undefined,
      isHeldBack: grader === 'gate' || undefined,
    };
    const known = text.said.findIndex(
      (one) => one.text === said.text && one.calls === said.calls && one.isHeldBack === said.isHeldBack,
    );
    if (known < 0) this.size += said.text.length + (said.calls?.length ?? 0);
    text.saidIn[place] = known < 0 ? text.said.push(said) - 1 : known;
  }
}

async function readUnpaged(study: OpenStudy, runs: string[], paged: Texts): Promise<Texts | undefined> {
  const texts = new Texts(paged.limit);
  await eachQuestion(
    study,
    (question, index) => paged.byIndex.has(index) || texts.addQuestion(index, question),
  );
  for (const [place, run] of runs.entries()) {
    await texts.addRun(study, run, place);
    if (paged.size + texts.size > BUDGET) return undefined;
  }
  return texts;
}

/** Of the questions that have pages, and of all the others where those fit too. */
export async function readTexts(
  study: OpenStudy,
  arms: ListedArm[],
  pages: QuestionModel[],
): Promise<{ byIndex: Map<number, Text>; cutAt?: number }> {
  if (study.facts.publish === 'hashes') return { byIndex: new Map() };
  const runs = arms.flatMap((arm) => arm.runs.map(({ id }) => id));
  const answers = study.slices[0].indexes.length * runs.length;
  const paged = new Texts(
    Math.min(KEPT.most, Math.max(KEPT.least, Math.floor(BUDGET / answers / 100) * 100)),
  );
  for (const { number, text, arms: entries } of pages) {
    if (text) paged.addQuestion(number - 1, text);
    for (const answer of entries.flatMap((entry) => entry.answers))
      for (const run of answer.runs) paged.addAnswer(number - 1, runs.indexOf(run), answer);
  }
  for (const { id } of arms.flatMap((arm) => (arm.isEarlier ? arm.runs : [])))
    await paged.addRun(study, id, runs.indexOf(id));
  const isSampled = pages.length < study.slices[0].indexes.length;
  const rest = isSampled && answers <= MOST_ANSWERS ? await readUnpaged(study, runs, paged) : undefined;
  return {
    byIndex: new Map([...paged.byIndex, ...(rest?.byIndex ?? [])]),
    cutAt: paged.isCut || rest?.isCut ? paged.limit : undefined,
  };
}
