import { asText } from '../../digest/json.js';
import type { Example } from '../../schema/conversation.js';
import type { Question } from '../../schema/question.js';
import { lowerCase } from '../1/portable/unicode.js';
import type { Check, Edition, Graded, RunContext } from '../edition.js';

// Text shorter than this can turn up in any conversation by chance.
const SHORTEST = 12;
const STATED =
  /(?<!\b(?:if|when|whether|unless) (?:the |your )?)\b(?:answer|solution)(?: is\b:?|:)\s*["'*(]*/g;

const listAnswers = ({ reference, originalReference }: Question): string[] =>
  [reference ?? originalReference ?? []].flat();

const opensWith = (text: string, answer: string): boolean =>
  text.startsWith(lowerCase(answer)) &&
  /^["'*)]*(?:[.,;!]?(?:\n|$)|[.,;!]\s)/.test(text.slice(answer.length));

/** System prompts that questions with different answers share. Such a one can tell none of them. */
function findSharedPrompts(questions: Question[]): Set<string> {
  const answers = new Map<string, string>();
  const shared = new Set<string>();
  for (const question of questions) {
    const [first] = question.history ?? [];
    if (first?.role !== 'system') continue;
    const answer = JSON.stringify(listAnswers(question));
    if ((answers.get(first.content) ?? answer) !== answer) shared.add(first.content);
    answers.set(first.content, answer);
  }
  return shared;
}

/** What was said earlier may hold the answer, as a record may. It may not answer this very question. */
function inspectHistory(item: Question, { arm }: RunContext, shared: Set<string>): string | undefined {
  const { question, context = '', history = [] } = item;
  const isHidden = arm.access === 'closed-book' && context.length >= SHORTEST && !question.includes(context);
  if (isHidden && history.some(({ content }) => content.includes(context)))
    return 'the conversation of a closed-book arm holds the record';
  const answers = listAnswers(item);
  const gives = (text: string): boolean =>
    answers.some((answer) =>
      lowerCase(text)
        .split(STATED)
        .some((part) => opensWith(part.trim(), answer)),
    );
  const isAnswered = history.some(({ role, content }, at) => {
    if (role === 'user') return content === question && gives(history[at + 1]?.content ?? '');
    return role === 'system' && content.includes(question) && gives(content.split(question)[1] ?? '');
  });
  if (isAnswered && question.length >= SHORTEST)
    return 'the conversation holds this question with its reference';
  const [first] = history;
  const isTold = first?.role === 'system' && !shared.has(first.content) && gives(`-${first.content}`);
  return isTold ? 'the system prompt states the reference' : undefined;
}

const isQuestion = (example: Example, { question, choices, context, history = [] }: Question): boolean =>
  example.question === question &&
  (example.context ?? context) === context &&
  JSON.stringify([example.choices, example.history ?? []]) ===
    JSON.stringify([choices, history.filter(({ role }) => role !== 'system')]);

/** The request less its examples and earlier turns, which are the study's own words and not a column's. */
function listOwnTexts({ question, request, row }: Graded, { arm }: RunContext): string[] {
  const { history = [] } = question;
  const { examples = [] } = arm;
  const said = [...history, ...examples.flatMap((example) => example.history ?? [])].map(
    (turn) => turn.content,
  );
  const known = new Set([...said, ...examples.map(({ answer }) => asText(answer))]);
  if (row.protocol === 'program') {
    const cells = new Set(Object.values(question.fields ?? {}).map(asText));
    return request.texts.filter((text) => cells.has(text) || !known.has(text));
  }
  const prompt = history[0]?.role === 'system' ? history[0].content : '';
  return request.texts.flatMap((text, at, { length }) => {
    if (at === length - 1) return text;
    if (at === 0 && (prompt || arm.system)) return text.replace(prompt, '');
    return known.has(text) || examples.some((example) => text.includes(example.question)) ? [] : text;
  });
}

const seeConversations = (noLeak: Check): Check => ({
  ...noLeak,
  inspect(context) {
    const inspection = noLeak.inspect(context);
    const { examples } = context.arm;
    const shared = findSharedPrompts(context.set.questions);
    return {
      ...inspection,
      row(graded, index) {
        const { question, request } = graded;
        if (context.start?.source || !(question.history || examples)) return inspection.row?.(graded, index);
        if (examples?.some((example) => isQuestion(example, question))) return 'an example is this question';
        const own = { ...graded, request: { ...request, texts: listOwnTexts(graded, context) } };
        return inspection.row?.(own, index) ?? inspectHistory(question, context, shared);
      },
    };
  },
});

/** "And in 2020?" tells a judge nothing, so it gets the conversation that the arm got. */
function showHistory(edition: Edition, { history = [] }: Question): Edition {
  const earlier = history.map(({ role, content }) => `${role}: ${content}\n\n`).join('');
  const buildRequest: Edition['judge']['buildRequest'] = (grading, item) =>
    edition.judge.buildRequest(grading, { ...item, question: `${earlier}user: ${item.question}` });
  return { ...edition, judge: { ...edition.judge, buildRequest } };
}

export const followConversations = (edition: Edition): Edition => ({
  ...edition,
  checks: edition.checks.map((check) => (check.id === 'no-leak' ? seeConversations(check) : check)),
  gradeRow(question, row, arm, grader) {
    const isJudged = question.history && grader.grading.kind === 'judge';
    const informed = isJudged ? { ...grader, edition: showHistory(grader.edition, question) } : grader;
    return edition.gradeRow(question, row, arm, informed);
  },
});
