import { lowerCase } from '../../1/portable/unicode.js';

/** The reasons that say that a model came to its own end. Servers keep inventing others, and none is trusted. */
const WHOLE = new Set([
  'stop',
  'stop_sequence',
  'end',
  'end_turn',
  'endoftext',
  'eos',
  'eos_token',
  'complete',
  'completed',
  'done',
  'finished',
  'tool_call',
  'tool_calls',
  'tool_use',
  'function_call',
]);

/** No reason at all is no sign of a cut, and nor is the `unknown` by which a harness says that it got none. */
export function isCutOff(finish: string | undefined, isProgram = false): boolean {
  if (finish === undefined || WHOLE.has(finish)) return false;
  const word = lowerCase(finish).replaceAll('-', '_');
  return !WHOLE.has(word) && !(isProgram && word === 'unknown');
}
