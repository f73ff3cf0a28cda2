import type { ModelArm } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ArmContext } from '../context.js';
import { listProperties, typeInWords } from '../json-schema.js';
import { ANSWER_TOOL } from '../replies.js';
import { isRevised } from '../revision.js';
import { type ToolPlan, toolList } from '../tools/offer.js';
import { CHOICES, findPlaceholders, literal, TOOL_LIST } from './template.js';

// Every word here is a measured setting: changing one starts a new series for each arm that uses it.
const SYSTEM = {
  'closed-book': 'Answer the question briefly. If you cannot tell, answer "I cannot tell."',
  context:
    'Answer the question briefly, using only the record. ' +
    'If the record does not show the answer, answer "The record does not show it."',
  tools:
    'Answer the question briefly. Use a tool when you need one. If you cannot tell, answer "I cannot tell."',
};
const CHOOSE = 'Where options are listed, the answer is the letter of the right one.';
const IN_JSON = 'Reply in JSON.';

/** The step of the JSON loop that says that no more tools are needed. */
export const NO_TOOL = 'none';
export const ANSWER_TOOL_DESCRIPTION = 'Give the final answer';

/** What the tool loop says between turns. */
export interface LoopWording {
  /** With `via: json`, before a tool's name and its result. */
  result?: string;
  /** With `via: json`, after a result. Without it a small model repeats its call up to the limit. */
  next?: string;
  /** Templates. With `via: json`, once the model needs no more tools; and at the step limit. */
  answer?: string;
  limit: string;
}

export interface Prompts {
  system: string;
  prompt: string;
  /** The shape to ask for, declared or not. */
  schema: JsonObject;
  wording?: LoopWording;
}

function defaultSchema(hasRecord: boolean): JsonObject {
  const properties: JsonObject = { answer: { type: 'string', description: 'the answer alone' } };
  if (hasRecord) {
    properties.quotes = {
      type: 'array',
      items: { type: 'string' },
      description: 'the words of the record that show it, copied exactly',
    };
    properties.calculation = { type: 'string', description: 'the arithmetic that gives it, or "" if none' };
  }
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

/** Some servers hold a model to a schema without showing it, so the prompt describes it. */
function formatInWords(answerIn: string, schema: JsonObject): string {
  if (answerIn === 'text') return '';
  const opening =
    answerIn === 'json'
      ? 'Give the answer as one JSON object'
      : `${ANSWER_TOOL_DESCRIPTION} by calling the tool "${ANSWER_TOOL}"`;
  const keys = listProperties(schema).map(
    ([name, part]) => `- ${name} (${typeInWords(part)})${part.description ? `: ${part.description}` : ''}`,
  );
  const isPlain = keys.length > 0 && !JSON.stringify(schema).includes('"$ref"');
  return literal(
    isPlain
      ? `${opening}, with these keys:\n${keys.join('\n')}`
      : `${opening}, following this JSON Schema:\n${JSON.stringify(schema)}`,
  );
}

function toolsInWords({ access, offered, fixed }: ToolPlan): string {
  const { budget } = access;
  const lines = [
    budget === undefined ? '' : `You may make at most ${budget} tool call${budget === 1 ? '' : 's'}.`,
    access.stateCosts ? 'Each tool call has a cost. Spend no more than you need.' : '',
  ];
  if (access.via === 'json') {
    const thought = access.think ? '"thought": a short reason, ' : '';
    lines.push(
      `To use a tool, reply {${thought}"tool": its name, "arguments": {...}}. ` +
        `When you are ready to answer, reply {${thought}"tool": "${NO_TOOL}"}.`,
      // The list comes last, since all before it is the same for every question and a server can cache it.
      `Tools:\n${fixed ? literal(toolList(offered, access)) : `{{${TOOL_LIST}}}`}`,
    );
  }
  return lines.filter(Boolean).join('\n');
}

/** The arm's prompt, with the question and the record added where it leaves them out. */
function userPrompt(arm: ModelArm, system: string, hasChoices = false): string {
  const used = findPlaceholders(`${system}\n${arm.prompt ?? ''}`);
  const lacksRecord = arm.access === 'context' && !used.includes('context');
  const record = lacksRecord ? 'Record:\n{{context}}' : '';
  const aside = ['context', 'id', ...(hasChoices ? [CHOICES] : [])];
  const asks = findPlaceholders(arm.prompt ?? '').some((name) => !aside.includes(name));
  if (asks) return paragraphs(record, arm.prompt);
  const isAlone = !arm.prompt && !record;
  return paragraphs(arm.prompt, record, isAlone ? '{{question}}' : 'Question: {{question}}');
}

/** Puts the options below the line that asks the question, unless a template has placed them. */
function addChoices(prompt: string, system = ''): string {
  if (findPlaceholders(`${system}\n${prompt}`).includes(CHOICES)) return prompt;
  const lines = prompt.split('\n');
  const asking = lines.findLastIndex((line) => findPlaceholders(line).includes('question'));
  return lines.toSpliced(asking < 0 ? lines.length : asking + 1, 0, `{{${CHOICES}}}`).join('\n');
}

const paragraphs = (...parts: (string | undefined)[]): string =>
  parts
    .map((part) => part?.trim())
    .filter(Boolean)
    .join('\n\n');

export function buildPrompts(context: ArmContext, arm: ModelArm, plan: ToolPlan | undefined): Prompts {
  const schema = arm.schema ?? context.defaults?.schema ?? defaultSchema(arm.access === 'context');
  const format = arm.describeFormat === false ? '' : formatInWords(arm.answerIn, schema);
  const { hasChoices } = context;
  const usual = context.defaults?.system ?? SYSTEM[arm.access];
  const own = arm.system ?? (hasChoices && !arm.prompt ? `${usual} ${CHOOSE}` : usual);
  const asking = userPrompt(arm, own, hasChoices);
  const prompt = hasChoices ? addChoices(asking, own) : asking;
  const viaJson = plan?.access.via === 'json';
  // By the end of a loop a small model has lost the question, and would go on writing steps.
  const manner = viaJson && arm.answerIn === 'text' ? ' in a plain sentence' : '';
  const ending = findPlaceholders(prompt).includes('question') ? ': {{question}}' : '.';
  const again = `Now answer the question${manner}${ending}`;
  const answer = hasChoices ? addChoices(again) : again;
  const limit = `You can use no more tools. ${answer}`;
  const wording: LoopWording = viaJson
    ? { result: 'Result of', next: `If you need no other call, reply {"tool":"${NO_TOOL}"}.`, answer, limit }
    : { limit };
  const system = paragraphs(own, format, plan && toolsInWords(plan));
  // OpenAI refuses its JSON mode to a prompt that lacks the word.
  const isJsonMode = arm.responseFormat === 'object' && (viaJson || arm.answerIn === 'json');
  const lacksWord = isJsonMode && isRevised(context, 'hostedRequests') && !/json/i.test(system + prompt);
  return {
    system: lacksWord ? paragraphs(system, IN_JSON) : system,
    prompt,
    schema,
    wording: plan && wording,
  };
}
