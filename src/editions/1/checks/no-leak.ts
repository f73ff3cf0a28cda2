import { asText } from '../../../digest/json.js';
import type { Check } from '../../edition.js';
import { DIGITS, LETTERS, OTHER_NUMBERS } from '../portable/letter-tables.js';
import { lowerCase, toClass } from '../portable/unicode.js';
import { rowsText } from './wording.js';

const PLACEHOLDER = /\{\{[^{}]*\}\}/;
const WORD = new RegExp(`[${toClass(LETTERS, DIGITS, OTHER_NUMBERS)}]`, 'u');
// A record shorter than this can turn up in any prompt by chance.
const SHORTEST_RECORD = 12;

function holds(text: string, part: string): boolean {
  for (let at = text.indexOf(part); at >= 0 && part; at = text.indexOf(part, at + 1)) {
    if (!WORD.test(text[at - 1] ?? '') && !WORD.test(text[at + part.length] ?? '')) return true;
  }
  return false;
}

export const noLeak: Check = {
  id: 'no-leak',
  inspect({ arm, method, start }) {
    const fixed = [arm.system, arm.prompt].flatMap((template) => template?.split(PLACEHOLDER) ?? []);
    const own = fixed
      .map((part) => part.trim())
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
    const flag = method.questions.unanswerableWhen?.column;
    const flagSent = [arm.system, arm.prompt].some((template) => flag && template?.includes(`{{${flag}}}`));
    // A list of the study's own tools is the same whatever the answer is.
    const listed = arm.tools?.offered.map(({ name }) => `- ${name}(`) ?? [];
    const withoutTools = (text: string): string =>
      listed.length === 0
        ? text
        : text.replace(/^- .*/gm, (line) => (listed.some((start) => line.startsWith(start)) ? '' : line));
    return {
      row(graded) {
        const { question, context, reference, originalReference } = graded.question;
        const { texts, holdsAnswerKey } = graded.request;
        if (holdsAnswerKey || flagSent) {
          return 'the request holds the reference or the answerable flag';
        }
        const hidden = arm.access === 'closed-book' && context && context.length >= SHORTEST_RECORD;
        if (hidden && !question.includes(context) && texts.some((text) => text.includes(context))) {
          return 'the request of a closed-book arm holds the record';
        }
        // Another tool's prompt template is unknown, so its words cannot be told from a leak.
        if (start?.source) return undefined;

        const aliases = [reference ?? originalReference ?? []].flat();
        const example = question.length >= SHORTEST_RECORD && own.find((part) => part.includes(question));
        if (example && aliases.some((alias) => holds(example.replaceAll(question, ''), alias))) {
          return 'the prompt holds this question with its reference';
        }
        // Without the question, the record and the prompt's own words, what is left came from other columns.
        if (!arm.columns?.length && arm.kind !== 'openai') return undefined;
        const known = [context ?? '', question, ...own].filter(Boolean).sort((a, b) => b.length - a.length);
        const rest = texts
          .map(withoutTools)
          .map((text) => known.reduce((left, part) => left.replace(part, '\n'), text))
          .join('\n');
        const told = (alias: string): boolean => holds(lowerCase(rest), lowerCase(alias));
        // A column that lists the reference among other choices is the question's options.
        const choices = Object.values(graded.question.fields ?? {}).some(
          (cell) =>
            Array.isArray(cell) && cell.length > 1 && aliases.some((alias) => asText(cell).includes(alias)),
        );
        return !choices && aliases.some(told) ? 'the request holds the reference' : undefined;
      },
      end: ({ rows }) => `the first request of ${rowsText(rows)} searched`,
    };
  },
};
