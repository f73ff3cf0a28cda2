import { isTooDeepJson, MOST_DEPTH } from '../../../digest/depth.js';
import { stripReasoning } from '../../1/rules/text/reasoning.js';
import type { Edition, Reply } from '../../edition.js';

/** The rules take memory in proportion to an answer's length. */
const MOST_CHARACTERS = 500_000;

function findExcess(text: string): string | undefined {
  if (text.length <= 2 * MOST_DEPTH) return undefined;
  const visible = stripReasoning(text);
  if (visible.length > MOST_CHARACTERS) return `the answer is over ${MOST_CHARACTERS} characters long`;
  return isTooDeepJson(visible) ? `the answer is nested over ${MOST_DEPTH} deep` : undefined;
}

const findUnreadable = ({ unreadable, text, calls }: Reply): string | undefined =>
  unreadable ?? findExcess(text) ?? calls.map((call) => findExcess(call.arguments)).find(Boolean);

/** An answer that is too long or too deep never reaches a grader. */
export function limitAnswers(readAnswer: Edition['readAnswer']): Edition['readAnswer'] {
  return (reply, arm) => {
    const unreadable = findUnreadable(reply);
    if (!unreadable) return readAnswer(reply, arm);
    return { saw: '', whole: reply.text || unreadable, fields: {}, unreadable };
  };
}
