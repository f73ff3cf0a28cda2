import {
  type ArmOf,
  chooseApiName,
  type Endpoint,
  isModelArm,
  isOpenAiApi,
  type ModelArm,
} from '../schema/arm.js';
import { TercetError } from '../schema/error.js';
import { type ArmContext, getArm, locateArm } from './context.js';
import { loadEnv } from './env.js';
import { chooseGateEndpoint } from './evidence-gate/settings.js';
import { resolveTarget } from './http/endpoint.js';
import { checkParameters } from './model/parameters.js';
import { findRoot } from './paths.js';
import { planLaunch } from './program/launch.js';
import { resolveSettings } from './settings.js';

export const isBatch = (arm: ModelArm): boolean =>
  (arm.transport ?? (arm.batch ? 'batch' : 'direct')) === 'batch';

/** Throws where the endpoint cannot be called as it stands. It makes no call. */
export function preflightEndpoint(endpoint: Endpoint, where: string): void {
  checkParameters(endpoint, where);
  resolveTarget(endpoint, where);
}

function refuseConflicts(context: ArmContext, arm: ModelArm | ArmOf<'module'>): void {
  const refuse = (key: string, what: string, fix: string): never => {
    throw new TercetError({ code: 'conflicting-settings', what, where: locateArm(context, key), fix });
  };
  if (arm.tools && arm.access !== 'tools') {
    refuse(
      'tools',
      `An arm with \`access: ${arm.access}\` gets no tools.`,
      'Set `access: tools`, or remove `tools`.',
    );
  }
  if (arm.kind === 'module') return;
  const api = chooseApiName(arm);
  if (arm.kind !== 'openai' && api !== arm.kind) {
    refuse(
      'api',
      `An arm of \`kind: ${arm.kind}\` cannot use \`api: ${api}\`.`,
      'Remove `api`, or set `kind: openai`.',
    );
  }
  if (!isOpenAiApi(api) && (isBatch(arm) || arm.batch)) {
    const key = arm.batch ? 'batch' : 'transport';
    refuse(key, `tercet has no batches for the ${api} API.`, `Remove \`${key}\`.`);
  }
  if (api === 'anthropic' && arm.responseFormat === 'object') {
    refuse(
      'responseFormat',
      'The anthropic API has no JSON mode without a schema.',
      'Use `schema` or `none`.',
    );
  }
  if (arm.stream && isBatch(arm)) refuse('stream', 'A batch cannot be streamed.', 'Remove `stream`.');
  if (arm.schema && arm.answerIn === 'text') {
    refuse('schema', 'An answer in text has no schema.', 'Set `answerIn: json`, or remove `schema`.');
  }
  if (arm.access === 'tools' && isBatch(arm)) {
    refuse(
      'transport',
      'A tool loop takes several turns, and a batch gives one.',
      'Use `transport: direct`.',
    );
  }
  if (arm.batch?.folder && !isBatch(arm)) {
    refuse(
      'batch.folder',
      'A direct arm writes no batch files.',
      'Set `transport: batch`, or remove `batch`.',
    );
  }
}

/** Throws where the arm cannot run as it stands. It makes no call and runs none of the user's code. */
export function preflight(context: ArmContext): void {
  loadEnv(findRoot(context.dir));
  resolveSettings(context);
  const arm = getArm(context);
  if (arm.gate?.kind === 'model')
    preflightEndpoint(chooseGateEndpoint(context, arm.gate), locateArm(context, 'gate'));
  if (arm.kind === 'command') planLaunch(arm, context.dir, locateArm(context));
  if (isModelArm(arm) || arm.kind === 'module') refuseConflicts(context, arm);
  if (isModelArm(arm) && !arm.batch?.folder) preflightEndpoint(arm, locateArm(context));
}
