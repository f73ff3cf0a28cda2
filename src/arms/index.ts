import { TercetError } from '../schema/error.js';
import { type ArmContext, armOf, placeOf } from './context.js';
import type { Responder } from './responder.js';

export type { ArmContext } from './context.js';
export { loadEnv } from './env.js';
export { estimateTokens } from './estimate.js';
export { type Client, openClient as openChat, usageOf } from './http/client.js';
export { measure } from './measure.js';
export { preflight, preflightEndpoint } from './preflight.js';
export { type Asked, type Asking, type BatchAsking, type Responder, Unfinished } from './responder.js';
export { preflightTools } from './tools/preflight.js';

/** Makes an arm ready to ask. It loads a module's code, and makes no call. */
export async function openArm(context: ArmContext): Promise<Responder> {
  const { gate } = armOf(context);
  if (!gate) return openUngated(context);
  return (await import('./gate/gated.js')).openGated(context, gate, () => openUngated(context));
}

async function openUngated(context: ArmContext): Promise<Responder> {
  const arm = armOf(context);
  if (arm.kind === 'openai') return (await import('./model/responder.js')).openModel(context, arm);
  if (arm.kind === 'command') return (await import('./program/command.js')).openCommand(context, arm);
  if (arm.kind === 'module') return (await import('./program/module.js')).openModule(context, arm);
  throw new TercetError({
    code: 'imported-arm',
    what: 'An imported arm cannot be run.',
    where: placeOf(context),
    fix: 'Add its runs with `tercet import`.',
  });
}
