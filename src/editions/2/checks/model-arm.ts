import type { RunContext } from '../../edition.js';

/** Edition 1's checks know an arm whose requests tercet writes only as `openai`. */
export function asModelArm(context: RunContext): RunContext {
  const { arm } = context;
  const isNewKind = ['anthropic', 'gemini'].includes(arm.kind);
  return isNewKind ? { ...context, arm: { ...arm, kind: 'openai' } } : context;
}
