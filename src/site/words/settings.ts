import { isRecord } from '../../digest/json.js';
import type { StudyFacts } from '../model/types.js';
import { capitalised, listed } from './format.js';
import { armName } from './lookup.js';

const spell = (key: string): string =>
  key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
const quoteAll = (value: unknown): string =>
  listed(
    [value].flat().map((one) => `“${one}”`),
    'or',
  );

function writeValue(value: unknown): string {
  if (Array.isArray(value) || typeof value === 'string') return quoteAll(value);
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .map(([key, one]) => `${spell(key)} ${writeValue(one)}`)
    .join(', ');
}

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && Object.keys(value ?? {}).length === 0;

/** A kind's own settings, as sentences. One that has none here is spelled out from its key. */
export function describeScoring(study: StudyFacts): string[] {
  const { kind, scoring = {} } = study.method ?? {};
  const named = kind === 'ceiling' ? 'what each question needs' : 'the state of each question’s evidence';
  const sentences: Record<string, (value: unknown) => string> = {
    column: (value) => `The column ${quoteAll(value)} says ${named}.`,
    columns: (value) =>
      `The right use of tools is read from the columns ${listed(Object.values(value ?? {}).map(quoteAll))}.`,
    none: (value) => `A question marked ${quoteAll(value)} needs no tool.`,
    computable: (value) =>
      `One marked ${quoteAll(value)} needs work and not information, so a right answer without a tool raises no suspicion.`,
    givenBy: (value) => `The tools that meet each need: ${writeValue(value)}.`,
    credits: (value) => `Points earned: ${writeValue(value)}.`,
    penalties: (value) => `Points lost: ${writeValue(value)}.`,
    decisions: (value) => `The labels of the right first move: ${writeValue(value)}.`,
    unusable: (value) => `A tool that returns ${quoteAll(value)} has given nothing usable.`,
    sweep: (value) =>
      `Other thresholds are worked out for ${quoteAll([value].flat().map((id) => armName(study, `${id}`)))}.`,
    beside: (value) =>
      `The results are shown beside figures from ${listed(Object.keys(value ?? {}).map(quoteAll))}.`,
    within: (value) =>
      isEmpty(scoring.beside) ? '' : `A rate further than ${value} from those gets a warning.`,
  };
  const order = Object.keys(sentences);
  const keys = [
    ...order.filter((key) => Object.hasOwn(scoring, key)),
    ...Object.keys(scoring).filter((key) => !order.includes(key)),
  ];
  return keys
    .filter((key) => !isEmpty(scoring[key]))
    .map((key) =>
      order.includes(key)
        ? sentences[key]?.(scoring[key])
        : `${capitalised(spell(key))}: ${writeValue(scoring[key])}.`,
    )
    .filter((sentence): sentence is string => Boolean(sentence));
}
