import { asText } from '../../digest/json.js';
import { listChoices } from '../../schema/choices.js';
import type { ArmInput } from '../responder.js';

// A quote after the braces is a sample of JSON, not a column.
const PLACEHOLDER = /\{\{\s*([^\s{}"'](?:[^{}\n]*[^\s{}])?)\s*\}\}/g;

/** Stands for the descriptions of tools that differ by question, or that only a module knows. */
export const TOOL_LIST = '$tools';
/** The options, lettered. In a study that has none, it is a column like any other. */
export const CHOICES = 'choices';
export const BUILT_IN = ['id', 'question', 'context', TOOL_LIST];

export function findPlaceholders(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map((match) => match[1] ?? '');
}

/** Makes text safe to add to a template. */
export const literal = (text: string): string => text.replace(/\{(?=\{)/g, '{ ');

export type Render = (asked: ArmInput, toolList?: string) => string;

/** The template is split once, so what a question holds is never expanded. */
export function compile(template: string): Render {
  const parts = template.split(PLACEHOLDER);
  return (asked, toolList = '') => {
    let text = parts[0] ?? '';
    for (let at = 1; at < parts.length; at += 2) {
      const name = parts[at] ?? '';
      if (name === 'id' || name === 'question' || name === 'context') text += asked[name] ?? '';
      else if (name === CHOICES && asked.choices) text += listChoices(asked.choices);
      else text += name === TOOL_LIST ? toolList : asText(asked.fields?.[name]);
      text += parts[at + 1];
    }
    return text;
  };
}
