import { asRecord, asText } from '../../../digest/json.js';
import { LETTERS, listChoices } from '../../../schema/choices.js';
import type { Question } from '../../../schema/question.js';
import { noLeak as first } from '../../1/checks/no-leak.js';
import { rowsText } from '../../1/checks/wording.js';
import { lowerCase } from '../../1/portable/unicode.js';
import type { Check, Graded, RunContext } from '../../edition.js';
import { asModelArm } from './model-arm.js';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/;
const STATED = new RegExp(
  '\\b(?:[Aa]nswer|ANSWER|[Kk]ey|[Cc]orrect|[Ss]olution)' +
    "(?: option| choice)?(?: is)?[\\s:=*(]+([A-Z])(?![\\w'])(?! [a-z])",
  'g',
);
// The key of a published benchmark has a few slips, so a copy of it need not agree on every row.
const TELLING_SHARE = 0.9;
const FEWEST_NUMBERS = 3;
const SHORTEST_QUESTION = 12;

/** The place of the right option, or -1. */
function findRight({ choices = [], reference, originalReference }: Question): number {
  const [letter = ''] = [reference ?? originalReference ?? []].flat();
  const index = letter.length === 1 ? LETTERS.indexOf(letter) : -1;
  return index < choices.length ? index : -1;
}

const readCell = ({ fields }: Question, column: string): string => lowerCase(asText(fields?.[column]).trim());

type InspectRow = (graded: Graded) => string | undefined;

interface Column {
  /** It is a copy of the key: the right option's letter, number or text. */
  isKey: boolean;
  /** Cells that questions with different answers share, such as a subject. They match an option only by chance. */
  shared: Set<string>;
}

function surveyColumn(questions: Question[], column: string): Column {
  const rows = questions
    .map((question) => {
      const right = findRight(question);
      const cell = readCell(question, column);
      return { right, cell, text: lowerCase(question.choices?.[right] ?? '') };
    })
    .filter(({ right, cell }) => right >= 0 && cell !== '');
  const agrees = (name: (row: (typeof rows)[number]) => string, fewest = 1): boolean => {
    const hits = rows.filter((row) =>
      [row.cell, row.cell.replace(/^\(|[.)]$|\.0$/g, '')].includes(name(row)),
    );
    return hits.length >= Math.max(fewest, TELLING_SHARE * rows.length);
  };
  const answers = new Map<string, string>();
  const shared = new Set<string>();
  for (const { cell, text } of rows) {
    if ((answers.get(cell) ?? text) !== text) shared.add(cell);
    answers.set(cell, text);
  }
  const isKey =
    agrees(({ right }) => lowerCase(LETTERS[right] ?? '')) ||
    agrees(({ text }) => text) ||
    [0, 1].some((from) => agrees(({ right }) => String(right + from), FEWEST_NUMBERS));
  return { isKey, shared };
}

const statesLetter = (text: string, letter: string | undefined): boolean =>
  [...text.matchAll(STATED)].some(([, stated]) => stated === letter);

/** Options are no leak, though they hold the right one. What singles it out is. */
function inspectChoices(context: RunContext, inspectText: InspectRow): InspectRow {
  const { arm, set, start } = context;
  const templates = [arm.system, arm.prompt].map((template) => template?.split(PLACEHOLDER) ?? []);
  const own = templates.flatMap((split) => split.filter((part, at) => at % 2 === 0 && part.trim() !== ''));
  const named = templates.flatMap((split) =>
    split.filter((_, at) => at % 2 === 1).map((name) => name.trim()),
  );
  const columns = new Map((arm.columns ?? []).map((name) => [name, surveyColumn(set.questions, name)]));

  return (graded: Graded): string | undefined => {
    const { question, request, row } = graded;
    const { choices = [] } = question;
    const right = findRight(question);
    const fields = asRecord(asRecord(row.request).fields);
    const sent = [...columns].filter(([name]) => named.includes(name) || Object.hasOwn(fields, name));
    const text = lowerCase(choices[right] ?? '');
    const isInnocent = sent.some(([name, { shared }]) => {
      const cell = readCell(question, name);
      const listsAll = choices.every((choice) => cell.includes(lowerCase(choice)));
      return listsAll || (shared.has(cell) && cell.includes(text));
    });
    const texts = request.texts.map((one) => one.replaceAll(listChoices(choices), '\n'));
    const reference = isInnocent ? null : (choices[right] ?? null);
    const found = inspectText({
      ...graded,
      question: { ...question, reference, originalReference: undefined, fields: undefined },
      request: { ...request, texts },
    });
    if (found || right < 0 || start?.source) return found;

    const asked = question.question;
    // Many questions begin alike, so an example counts only where its answer follows at once.
    const isExample = (part: string): boolean =>
      statesLetter(part.split(asked)[1]?.trimStart().split('\n')[0] ?? '', LETTERS[right]);
    if (asked.length >= SHORTEST_QUESTION && own.some(isExample)) {
      return 'the prompt holds this question with its reference';
    }
    const known = [question.context ?? '', asked, ...own].filter(Boolean).sort((a, b) => b.length - a.length);
    const rest = known.reduce((left, part) => left.replaceAll(part, '\n'), texts.join('\n'));
    const isTold = sent.some(([, { isKey }]) => isKey) || statesLetter(rest, LETTERS[right]);
    return isTold ? 'the request holds the reference' : undefined;
  };
}

export const noLeak: Check = {
  ...first,
  inspect(context) {
    const inspection = first.inspect(asModelArm(context));
    const inspectText: InspectRow = (graded) => inspection.row?.(graded, 0);
    const inspectOptions = inspectChoices(context, inspectText);
    let unread = 0;
    return {
      row(graded) {
        if (graded.request.isUnreadable) unread++;
        return (graded.question.choices ? inspectOptions : inspectText)(graded);
      },
      end: (run, offend) =>
        unread > 0
          ? { unsupported: `the request of ${rowsText(unread)} could not be read` }
          : inspection.end(run, offend),
    };
  },
};
