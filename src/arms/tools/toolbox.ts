import { asRecord, asText, isRecord } from '../../digest/json.js';
import { sha256 } from '../../digest/sha256.js';
import { describeError, TercetError } from '../../schema/error.js';
import type { ToolUse } from '../../schema/row.js';
import type { CannedResult, ToolSettings } from '../../schema/tools.js';
import { type ArmContext, locateArm, locateStudy } from '../context.js';
import { lendSignal, withDeadline } from '../deadline.js';
import { findSecrets } from '../env.js';
import { breach } from '../json-schema.js';
import { pause } from '../limiter.js';
import { withoutLocalPaths } from '../paths.js';
import type { ToolFunction } from '../public.js';
import { redactor } from '../redact.js';
import type { ArmInput, Asking } from '../responder.js';
import { interrupted } from '../retry.js';
import { Canned, type CannedOutcome } from './canned.js';
import { readCell, resultsInColumn, toolsInColumn } from './columns.js';
import { type Offered, offeredAs, requireKnown, type ToolPlan } from './offer.js';
import { compileParameters, findBreach } from './validate.js';

const TOOL_TIMEOUT_MS = 300_000;

type Defined = ToolSettings & { run?: ToolFunction };

/** One question's use of its tools. */
export interface ToolSession {
  offered: Offered[];
  /** Every call so far, in the order made. */
  calls: ToolUse[];
  /** With `objection`, the server has turned the call down, and it is not carried out. */
  call(name: string, args: unknown, objection?: string): Promise<ToolUse>;
}

export interface Toolbox {
  session(asked: ArmInput, asking: Asking): ToolSession;
}

async function loadDefinitions(context: ArmContext, { tools }: ToolPlan): Promise<Map<string, Defined>> {
  const defined = new Map<string, Defined>(Object.entries(tools.declare));
  if (!tools.module) return defined;
  const where = `${locateStudy(context).where}, tools.module`;
  const { loadModule } = await import('../program/load.js');
  const { exports, chosen } = await loadModule(tools.module, locateStudy(context).dir, where);
  let found = 0;
  for (const [name, given] of Object.entries(isRecord(chosen) ? chosen : exports)) {
    const tool = typeof given === 'function' ? { run: given } : asRecord(given);
    // A bare function that study.yaml does not describe is a helper, unless it is in the default export.
    const isHelper = typeof given === 'function' && !isRecord(chosen) && !defined.has(name);
    if (typeof tool.run !== 'function' || isHelper) continue;
    defined.set(name, { ...tool, ...defined.get(name) } as Defined);
    found++;
  }
  if (found > 0) return defined;
  throw new TercetError({
    code: 'bad-module',
    what: 'The module exports no tool.',
    where,
    fix: 'Write: export default { lookup: { description, parameters, run(args) { … } } }',
  });
}

/** The tools on offer for one question. `known` is every tool of the study. */
function listOfferedTools(
  asked: ArmInput,
  { tools, access }: ToolPlan,
  known: Map<string, Offered>,
): Offered[] {
  const listed = tools.offerColumn ? toolsInColumn(asked, tools.offerColumn) : [...known.values()];
  const names = listed.filter((tool) => typeof tool === 'string');
  requireKnown(names, [...known.keys()], readCell(asked, tools.offerColumn ?? ''));
  return listed
    .flatMap((tool) => (typeof tool === 'string' ? (known.get(tool) ?? []) : tool))
    .filter(({ name }) => access.only?.includes(name) ?? true);
}

/** From 0 up to 1, and the same for every arm, whatever the order in which questions are asked. */
const draw = (...parts: (string | number)[]): number =>
  Number.parseInt(sha256(JSON.stringify(parts)).slice(0, 12), 16) / 2 ** 48;

export async function openToolbox(context: ArmContext, plan: ToolPlan): Promise<Toolbox> {
  const { tools, access } = plan;
  const defined = await loadDefinitions(context, plan);
  const known = new Map([...defined].map(([name, tool]) => [name, offeredAs(name, tool)]));
  if (!tools.offerColumn) requireKnown(access.only, [...known.keys()], locateArm(context, 'tools.only'));
  const where = `${locateStudy(context).where}, tools`;
  // A module's schemas are first seen here, which is still before any call.
  for (const tool of known.values()) {
    if (plan.validates && (access.only?.includes(tool.name) ?? true)) compileParameters(tool, where);
  }
  const checkArguments = (tool: Offered, args: unknown): string | undefined =>
    plan.validates ? findBreach(compileParameters(tool, where), args) : breach(args, tool.parameters);
  const redact = redactor(tools.module ? findSecrets(process.env) : []);

  function session(asked: ArmInput, asking: Asking): ToolSession {
    const offered = listOfferedTools(asked, plan, known);
    const own = tools.resultsColumn
      ? resultsInColumn(asked, tools.resultsColumn)
      : new Map<string, CannedResult[]>();
    const canned = new Canned(asked.id);
    const counts = new Map<string, number>();
    const calls: ToolUse[] = [];

    async function perform(name: string, args: Record<string, unknown>): Promise<CannedOutcome> {
      const tool = defined.get(name) ?? {};
      const earlier = counts.get(name) ?? 0;
      counts.set(name, earlier + 1);
      if (tool.delayMs) await pause(tool.delayMs, asking.signal);
      if (tool.failureRate && draw(tools.seed, asking.run, asked.id, name, earlier) < tool.failureRate) {
        return { error: tool.failure ?? 'The tool failed. It may work if tried again.' };
      }
      const found = canned.next([...(own.get(name) ?? []), ...(tool.results ?? [])], args);
      if (found) return found;
      const cell = tool.column === undefined ? '' : (asked.fields?.[tool.column] ?? '');
      if (cell !== '') return { result: cell };
      if (!tool.run) {
        const looksUp = tool.results || tool.column || tools.resultsColumn;
        return { result: tool.otherwise ?? (looksUp ? 'No result.' : 'Done.') };
      }
      try {
        const result = await withDeadline(TOOL_TIMEOUT_MS, asking.signal, (deadline) =>
          tool.run?.(structuredClone(args), lendSignal({ asked, run: asking.run, earlier }, deadline)),
        );
        return { result: String(redact.value(asText(result))) };
      } catch (error) {
        return { error: redact.message(withoutLocalPaths(describeError(error), locateStudy(context).dir)) };
      }
    }

    function refusal(
      tool: Offered | undefined,
      name: string,
      args: unknown,
      objection: string | undefined,
    ): [ToolUse['error'], string] | undefined {
      if (calls.length >= (access.budget ?? Number.POSITIVE_INFINITY)) {
        return ['over-budget', 'You have no tool calls left.'];
      }
      if (!tool) {
        const names = offered.map((other) => other.name).join(', ') || 'none';
        return ['unknown-tool', `There is no tool "${name}". Tools: ${names}.`];
      }
      const wrong =
        objection?.replace(/\.$/, '') ??
        (isRecord(args) ? checkArguments(tool, args) : 'they must be a JSON object');
      return wrong === undefined ? undefined : ['bad-arguments', `Bad arguments: ${wrong}.`];
    }

    async function call(name: string, args: unknown, objection?: string): Promise<ToolUse> {
      const tool = offered.find((other) => other.name === name);
      const refused = refusal(tool, name, args, objection);
      const use: ToolUse = { name, arguments: args, result: '' };
      calls.push(use);
      if (refused) return Object.assign(use, { error: refused[0], result: `Error: ${refused[1]}` });
      const began = performance.now();
      const { result, error } = await perform(name, asRecord(args));
      if (asking.signal.aborted) throw interrupted();
      use.result = error === undefined ? asText(result) : `Error: ${error}`;
      if (error !== undefined) use.error = 'failed';
      if (tool?.cost !== undefined) use.cost = tool.cost;
      use.ms = Math.round(performance.now() - began);
      return use;
    }

    return { offered, calls, call };
  }

  return { session };
}
