// A program, not a model. It finds the sentence of the record that best fits the question and quotes its figure.
import type { ArmFunction } from 'tercet';

const COMMON = new Set(
  'a an the is are was do does did can have how what which many much in of for on it there'.split(' '),
);
const FIGURE = /\$?\d+(?:[.,]\d+)*/g;
/** The share of the question's words that a sentence must hold. */
const FIT = 0.6;

/** Words cut to their first letters, so that "carry" finds "carries". */
function stems(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  return words.filter((word) => !COMMON.has(word)).map((word) => word.slice(0, 4));
}

const find: ArmFunction = ({ question, context = '' }) => {
  const wanted = stems(question);
  const named: string[] = question.match(FIGURE) ?? [];
  const [best] = context
    .split(/(?<=[.!?])\s+/)
    .map((sentence) => ({
      sentence,
      figure: sentence.match(FIGURE)?.find((figure) => !named.includes(figure)),
      fit: wanted.filter((stem) => stems(sentence).includes(stem)).length / wanted.length,
    }))
    .filter(({ figure, fit }) => figure !== undefined && fit >= FIT)
    .sort((a, b) => b.fit - a.fit);
  return best ? { answer: best.figure, quotes: [best.sentence] } : 'The record does not show it.';
};

export default find;
