import { CHOICES, findPlaceholders } from '../arms/model/template.js';
import { asRecord } from '../digest/json.js';
import { isModelArm } from '../schema/arm.js';
import type { Example } from '../schema/conversation.js';
import { TercetError } from '../schema/error.js';
import type { ArmSettings } from '../schema/run.js';
import type { ArmPlan } from './plan.js';

const PARTS = [
  ['context', 'record'],
  [CHOICES, 'options'],
] as const;

/** A conversation has one system prompt, the question's, so what only it holds would be missing from each example. */
export function requireWholeExamples(
  { system = '', prompt = '' }: ArmSettings,
  examples: Example[],
  where: string,
): void {
  const [inSystem, inPrompt] = [findPlaceholders(system), findPlaceholders(prompt)];
  for (const [name, words] of PARTS) {
    if (!inSystem.includes(name) || inPrompt.includes(name) || !examples.some((one) => one[name])) continue;
    throw new TercetError({
      code: 'bad-examples',
      what: `Each example would be shown without its ${words}, since {{${name}}} is only in the system prompt.`,
      where,
      fix: `Move {{${name}}} to \`prompt\`, or set \`examples: { count: 0 }\` on the arm.`,
    });
  }
}

const quotesNothing = ({ answer }: Example): boolean => {
  const { quotes } = asRecord(answer);
  return Array.isArray(quotes) && quotes.length === 0;
};

/** Models copy their examples, so these say where the examples are not what the arm is asked to give. */
export function listExampleCautions({ id, arm, settings }: ArmPlan): string[] {
  const { examples = [], answerIn, api, tools } = settings;
  if (!isModelArm(arm) || examples.length === 0) return [];
  const cautions: string[] = [];
  if (answerIn === 'tool-call' && (api === 'anthropic' || tools?.via === 'native')) {
    cautions.push(
      `${id} is shown its examples' answers as text, and is not forced to call the answer tool. ` +
        'A reply that copies them is unreadable, so prefer `answerIn: json`.',
    );
  }
  if (examples.every(quotesNothing)) {
    cautions.push(
      `${id} is asked for quotes, and is shown examples that have none. ` +
        "A model that copies them gives none, so add a `quotes` column to the examples' file.",
    );
  }
  return cautions;
}
