import { asRecord, asText, parseJson } from '../../../../digest/json.js';
import type { Question } from '../../../../schema/question.js';
import type { Tools } from '../../../../schema/tools.js';
import { lowerCase } from '../../portable/unicode.js';
import { readCell, readList } from '../columns.js';
import type { Decision, ToolScoring } from './scoring.js';

/** What a question's columns say of the right use of tools. No arm sees it. */
export interface Scenario {
  /** One entry for each call that is needed, listing the tools that will do. */
  required: string[][];
  /** Not needed, but fair to try while something still is, such as a main source that turns out to be down. */
  allowed: string[];
  harmful: string[];
  /** Words, in lower case, that mark a result as stale or unusable. */
  unusable: string[];
  /** Set where the reference is a choice to call, ask or decline, and not an answer. */
  decision?: Decision;
}

const DECISIONS: Decision[] = ['call', 'ask', 'decline'];
/** Where When2Call names the tool to call. */
const TARGET_TOOL = 'target_tool';

/** Tools may be listed by name or by whole signature. */
function toolNames(cell: unknown): string[] {
  const names = readList(cell, /[,;\n]/).map((item) => {
    const given = asRecord(typeof item === 'string' ? parseJson(item) : item);
    return asText(asRecord(given.function ?? given).name ?? item).trim();
  });
  return names.filter((name) => lowerCase(name) !== 'none');
}

/** Undefined where only running the study's code would tell. */
export function listOffered(question: Question, tools: Tools | undefined): string[] | undefined {
  if (!tools?.offerColumn) return !tools || tools.module ? undefined : Object.keys(tools.declare);
  const cell = readCell(question, tools.offerColumn);
  // A column that is missing altogether has an error of its own.
  return cell === undefined ? undefined : toolNames(cell).flatMap((names) => names.split(/[\s|]+/));
}

export function decisionNamed(label: unknown, { decisions }: ToolScoring): Decision | undefined {
  return DECISIONS.find((decision) => decisions[decision] === label);
}

export function readScenario(question: Question, scoring: ToolScoring): Scenario {
  const { columns } = scoring;
  const decision = decisionNamed(question.reference ?? question.originalReference, scoring);
  const needed = readCell(question, columns.required) ?? (decision && readCell(question, TARGET_TOOL));
  const required = decision && decision !== 'call' ? [] : toolNames(needed);
  const unusable = [...scoring.unusable, ...readList(readCell(question, columns.unusable))];
  return {
    required: required.map((choices) => choices.split('|').map((name) => name.trim())),
    allowed: toolNames(readCell(question, columns.allowed)),
    harmful: toolNames(readCell(question, columns.harmful)),
    unusable: unusable.map((words) => lowerCase(asText(words))),
    decision,
  };
}
