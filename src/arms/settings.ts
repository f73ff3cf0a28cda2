import { hashValue } from '../digest/sha256.js';
import { type ArmOf, isModelArm, isOpenAiApi, type ModelArm } from '../schema/arm.js';
import { TercetError } from '../schema/error.js';
import type { ArmSettings } from '../schema/run.js';
import { type ArmContext, getArm, locateArm, locateStudy } from './context.js';
import { SECRET_NAME } from './env.js';
import { resolveEvidenceGate } from './evidence-gate/settings.js';
import { publicEndpoint } from './http/endpoint.js';
import { checkParameters, collectParameters, findOutputBudget } from './model/parameters.js';
import { Requests } from './model/requests.js';
import { BUILT_IN, CHOICES, findPlaceholders } from './model/template.js';
import { publicPath } from './paths.js';
import { hashVariables, parseCommandLine, publicCommand, publicWord } from './program/command-line.js';
import { findModule, hashFiles, listedFiles, withImports } from './sources.js';
import { isStrict, wasStrict } from './strict.js';
import { planTools, type ToolPlan } from './tools/offer.js';

type Part = Partial<ArmSettings>;

/** Refuses a column that would tell the arm the answer, or that there is none. */
function refuseLeaks(context: ArmContext, names: string[], key: string): void {
  const { columns, unanswerableWhen } = context.study.dataset;
  const telling = ['reference', 'answerable', 'originalReference'];
  telling.push(
    ...[columns?.reference, columns?.answerable, unanswerableWhen?.column].flatMap((name) => name ?? []),
  );
  const leak = names.find((name) => telling.includes(name));
  if (leak === undefined) return;
  throw new TercetError({
    code: 'leaking-column',
    what: `"${leak}" would tell the arm the reference, or whether the question is answerable.`,
    where: locateArm(context, key),
    fix: 'Remove it.',
  });
}

function templateColumns(context: ArmContext, access: string, templates: Record<string, string>): string[] {
  return Object.entries(templates).flatMap(([key, template]) => {
    const names = findPlaceholders(template);
    const columns = names.filter(
      (name) => !BUILT_IN.includes(name) && !(context.hasChoices && name === CHOICES),
    );
    refuseLeaks(context, columns, key);
    if (access === 'context' || !names.includes('context')) return columns;
    throw new TercetError({
      code: 'leaking-column',
      what: `{{context}} would give the record to an arm with \`access: ${access}\`.`,
      where: locateArm(context, key),
      fix: 'Remove it, or set `access: context`.',
    });
  });
}

function resolveTools(
  context: ArmContext,
  { tools, access, offered, validates }: ToolPlan,
): ArmSettings['tools'] {
  const { dir, where } = locateStudy(context);
  const { via, maxSteps, budget, stateCosts, only, think, maxLength } = access;
  const module = tools.module ? findModule(tools.module, dir, `${where}, tools.module`) : undefined;
  const files = [
    ...(module ? withImports(module.file) : []),
    ...listedFiles(tools.sources, dir, `${where}, tools.sources`),
  ];
  return {
    via,
    offered,
    maxSteps,
    budget,
    stateCosts,
    only,
    ...(via === 'json' && { think, maxLength }),
    argumentCheck: validates ? 'json-schema' : undefined,
    seed: tools.seed,
    offerColumn: tools.offerColumn,
    resultsColumn: tools.resultsColumn,
    // Canned results may be long or private. Each one that a model saw is in the rows.
    behaviour: hashValue(offered.map(({ name }) => tools.declare[name])),
    export: module?.name,
    sources: hashFiles(files, dir),
  };
}

function columnList(named: string[], plan?: ToolPlan): string[] | undefined {
  const forTools = plan
    ? [
        plan.tools.offerColumn,
        plan.tools.resultsColumn,
        ...plan.offered.map(({ name }) => plan.tools.declare[name]?.column),
      ]
    : [];
  const columns = [...new Set([...named, ...forTools.flatMap((name) => name ?? [])])].sort();
  return columns.length > 0 ? columns : undefined;
}

/** Given only where the revision `hostedRequests` changes it. */
function resolveStrict({ isHosted, strictSchema: schema }: Requests): boolean | undefined {
  return isHosted && schema && isStrict(schema) !== wasStrict(schema) ? isStrict(schema) : undefined;
}

/** What that revision changes in a tool loop. */
function resolveLoop({ isHosted, plan, arm }: Requests): object {
  if (!isHosted) return {};
  if (plan?.access.via === 'native') return { turns: 'whole', atLimit: 'tools-kept' };
  return (arm.responseFormat ?? 'schema') === 'schema' ? { stepRoot: 'object' } : {};
}

function resolveModel(context: ArmContext, arm: ModelArm): Part {
  checkParameters(arm, locateArm(context));
  const requests = new Requests(context, arm);
  const { api, plan } = requests;
  const { system, prompt, wording } = requests.prompts;
  const parameters = collectParameters(arm);
  const usesSchema = arm.answerIn === 'json' || plan?.access.via === 'json';
  const isOffline = arm.batch?.folder !== undefined;
  return {
    kind: isOpenAiApi(api.name) ? 'openai' : (api.name as ModelArm['kind']),
    endpoint: isOffline ? 'offline batch' : publicEndpoint(arm, locateArm(context)),
    api: api.name,
    system,
    prompt,
    responseFormat: usesSchema ? (arm.responseFormat ?? 'schema') : undefined,
    maxOutputTokens: arm.maxOutputTokens ?? findOutputBudget(parameters) ?? api.defaultBudget,
    strict: resolveStrict(requests),
    parameters: Object.keys(parameters).length > 0 ? parameters : undefined,
    columns: columnList(templateColumns(context, arm.access, { system, prompt }), plan),
    tools:
      plan && ({ ...resolveTools(context, plan), ...resolveLoop(requests), wording } as ArmSettings['tools']),
  };
}

/** Options as they may be published. */
function publicOptions(value: unknown, dir: string): unknown {
  if (typeof value === 'string') return publicWord(value, dir);
  if (Array.isArray(value)) return value.map((item) => publicOptions(item, dir));
  if (typeof value !== 'object' || value === null) return value;
  const kept = Object.entries(value).filter(
    ([name, item]) => !(typeof item === 'string' && SECRET_NAME.test(name) && name !== 'key'),
  );
  return Object.fromEntries(kept.map(([name, item]) => [name, publicOptions(item, dir)]));
}

function resolveProgram(context: ArmContext, arm: ArmOf<'command' | 'module'>): Part {
  const { dir } = context;
  refuseLeaks(context, arm.columns ?? [], 'columns');
  const listed = listedFiles(arm.sources, dir, locateArm(context, 'sources'));
  const options = publicOptions(arm.options, dir);
  if (arm.kind === 'command') {
    return {
      command: publicCommand(parseCommandLine(arm).words, dir).words,
      env: hashVariables(arm.env, dir),
      options,
      sources: hashFiles(listed, dir),
      columns: columnList(arm.columns ?? []),
    };
  }
  const { file, name } = findModule(arm.module, dir, locateArm(context, 'module'));
  const plan = planTools(context, arm);
  return {
    module: publicPath(file, dir) + (name ? `#${name}` : ''),
    options,
    sources: hashFiles([...withImports(file), ...listed], dir),
    columns: columnList(arm.columns ?? [], plan),
    tools: plan && resolveTools(context, plan),
  };
}

/** The arm's measured settings. It runs none of the user's code and reads no environment variable. */
export function resolveSettings(context: ArmContext): ArmSettings {
  const arm = getArm(context);
  const { kind, access, answerIn, model } = arm;
  const schema = answerIn === 'text' ? undefined : (arm.schema ?? context.defaults?.schema);
  const own =
    arm.kind === 'imported'
      ? { prompt: arm.prompt, parameters: arm.parameters }
      : isModelArm(arm)
        ? resolveModel(context, arm)
        : resolveProgram(context, arm);
  // The round trip drops what is undefined, so this equals what settings.json gives back.
  return JSON.parse(
    JSON.stringify({ kind, access, answerIn, model, schema, ...own, gate: resolveEvidenceGate(context) }),
  );
}
