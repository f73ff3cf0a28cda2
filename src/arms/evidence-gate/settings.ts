import { type Arm, chooseApiName, Endpoint, type EvidenceGate, isModelArm } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import type { ArmSettings } from '../../schema/run.js';
import { type ArmContext, getArm, locateArm } from '../context.js';
import { publicEndpoint } from '../http/endpoint.js';
import { publicPath } from '../paths.js';
import { chooseApi } from '../protocols/index.js';
import { findModule, hashFiles, listedFiles, withImports } from '../sources.js';

export type EvidenceGateOf<Kind extends EvidenceGate['kind']> = Extract<EvidenceGate, { kind: Kind }>;

// Every word here is a measured setting: changing one starts a new series for each arm that uses it.
const SYSTEM =
  'Rate how well the evidence answers the question, from 0 to 10. Give 10 if it states the answer plainly. ' +
  'Give 0 if it is empty, is about something else, or contradicts itself.';
const FORMAT = 'Reply with JSON only: {"score": the rating}';

export const chooseSystemPrompt = (gate: EvidenceGateOf<'model'>): string =>
  `${gate.system?.trim() ?? SYSTEM}\n${FORMAT}`;

/** The arm's key and headers go only to the arm's own address. */
function inheritEndpoint(arm: Arm, gate: EvidenceGateOf<'model'>): Partial<Endpoint> {
  if (!isModelArm(arm) || gate.baseUrl !== undefined) return {};
  if (gate.api && chooseApi(gate).home !== chooseApi(arm).home) return {};
  return { ...arm, api: chooseApiName(arm), parameters: undefined };
}

export function chooseGateEndpoint(context: ArmContext, gate: EvidenceGateOf<'model'>): Endpoint {
  const arm = getArm(context);
  const inherited = inheritEndpoint(arm, gate);
  const model = gate.model ?? (isModelArm(arm) ? arm.model : undefined);
  if (model !== undefined) return Endpoint.strip().parse({ ...inherited, ...gate, model });
  throw new TercetError({
    code: 'gate-without-model',
    what: `A ${arm.kind} arm has no model that tercet can ask to judge the evidence.`,
    where: locateArm(context, 'gate'),
    fix: 'Give the gate a `model` and a `baseUrl`, or write it in code with `kind: module`.',
  });
}

/** The gate's measured settings. */
export function resolveEvidenceGate(context: ArmContext): ArmSettings['gate'] {
  const { gate, access } = getArm(context);
  if (!gate) return undefined;
  const { dir } = context;
  const where = locateArm(context, 'gate');
  if (access === 'closed-book') {
    throw new TercetError({
      code: 'conflicting-settings',
      what: 'A closed-book arm has no evidence, so its gate would withhold every answer.',
      where,
      fix: 'Set `access: context` or `access: tools`, or remove `gate`.',
    });
  }
  const { kind, threshold } = gate;
  if (kind === 'model') {
    const endpoint = chooseGateEndpoint(context, gate);
    const { model, parameters } = endpoint;
    const system = chooseSystemPrompt(gate);
    return {
      kind,
      threshold,
      model,
      api: gate.api,
      endpoint: publicEndpoint(endpoint, where),
      system,
      parameters,
    };
  }
  const { file, name } = findModule(gate.module, dir, `${where}.module`);
  return {
    kind,
    threshold,
    module: publicPath(file, dir) + (name ? `#${name}` : ''),
    sources: hashFiles([...withImports(file), ...listedFiles(gate.sources, dir, `${where}.sources`)], dir),
    ...(gate.seesAnswer && { seesAnswer: true }),
  };
}
