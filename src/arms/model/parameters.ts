import { asNumber, asRecord } from '../../digest/json.js';
import type { ArmOf } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import { TercetError } from '../../schema/error.js';
import { SECRET_NAME } from '../env.js';

const BUDGET_KEYS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];

/** What the arm adds to each request, under the API's own names. */
export function collectParameters(arm: ArmOf<'openai'>): JsonObject {
  const effort =
    arm.api === 'responses' && arm.reasoningEffort
      ? { reasoning: { ...asRecord(arm.parameters?.reasoning), effort: arm.reasoningEffort } }
      : { reasoning_effort: arm.reasoningEffort };
  const named = { temperature: arm.temperature, top_p: arm.topP, seed: arm.seed, stop: arm.stop, ...effort };
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  return { ...arm.parameters, ...(Object.fromEntries(given) as JsonObject) };
}

/** The output budget, where `parameters` sets one. */
export function findOutputBudget(parameters: Record<string, unknown> = {}): number | undefined {
  return BUDGET_KEYS.map((key) => asNumber(parameters[key])).find((budget) => budget !== undefined);
}

function objection(key: string, value: unknown): string | undefined {
  if (key === 'model') return 'Set `model` on the arm instead.';
  if (key === 'messages' || key === 'input') return 'Use `system` and `prompt` instead.';
  if ((key === 'stream' || key === 'background') && value) return 'Remove it: tercet stores whole replies.';
  if (key === 'n' && value !== 1) return 'Remove it, and raise `runs` for more samples.';
  if (SECRET_NAME.test(key) && /api|auth|secret|passw/i.test(key)) {
    return 'Parameters are published. Pass a key through `apiKeyEnv` or `headers`.';
  }
  return undefined;
}

export function checkParameters(parameters: JsonObject = {}, where: string, maxOutputTokens?: number): void {
  for (const [key, value] of Object.entries(parameters)) {
    const twice = BUDGET_KEYS.includes(key) && value !== (maxOutputTokens ?? value);
    const fix = twice ? 'Remove it, or `maxOutputTokens`: they disagree.' : objection(key, value);
    if (!fix) continue;
    throw new TercetError({
      code: 'bad-parameter',
      what: `The request parameter "${key}" cannot be set like this.`,
      where: `${where}.parameters.${key}`,
      fix,
    });
  }
}
