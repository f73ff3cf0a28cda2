import { isModelArm } from '../schema/arm.js';
import { TercetError } from '../schema/error.js';
import { type ArmContext, getArm, locateArm } from './context.js';
import type { Responder } from './responder.js';

export { listRequestCautions } from './cautions.js';
export type { ArmContext } from './context.js';
export { loadEnv } from './env.js';
export { estimateTokens } from './estimate.js';
export { openChat } from './http/chat-client.js';
export { type Client, readUsage } from './http/client.js';
export { preflight, preflightEndpoint } from './preflight.js';
export { type ArmInput, type Asking, type BatchAsking, type Responder, Unfinished } from './responder.js';
export { NEWEST_REVISION } from './revision.js';
export { resolveSettings } from './settings.js';
export { preflightTools } from './tools/preflight.js';

/** Makes an arm ready to ask. It loads a module's code, and makes no call. */
export async function openArm(context: ArmContext): Promise<Responder> {
  const { gate } = getArm(context);
  if (!gate) return openUngated(context);
  return (await import('./evidence-gate/gated.js')).openWithEvidenceGate(context, gate, () =>
    openUngated(context),
  );
}

async function openUngated(context: ArmContext): Promise<Responder> {
  const arm = getArm(context);
  if (isModelArm(arm)) return (await import('./model/responder.js')).openModel(context, arm);
  if (arm.kind === 'command') return (await import('./program/command.js')).openCommand(context, arm);
  if (arm.kind === 'module') return (await import('./program/module.js')).openModule(context, arm);
  throw new TercetError({
    code: 'imported-arm',
    what: 'An imported arm cannot be run.',
    where: locateArm(context),
    fix: 'Add its runs with `tercet import`.',
  });
}
