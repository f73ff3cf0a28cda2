import { asRecord, asText } from '../../digest/json.js';
import type { ArmOf } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import { type ArmContext, locateArm } from '../context.js';
import { lendSignal, TimedOut, withDeadline } from '../deadline.js';
import { findSecrets } from '../env.js';
import { withoutLocalPaths } from '../paths.js';
import type { ArmFunction, ArmHelpers } from '../public.js';
import { redactor } from '../redact.js';
import type { Responder } from '../responder.js';
import { Retrier, type Tried } from '../retry.js';
import { planTools } from '../tools/offer.js';
import type { ToolSession } from '../tools/toolbox.js';
import { loadModule } from './load.js';
import { classifyError, TIMEOUT_SECONDS, TOO_SLOW, toExchange, toRequest, toStorable } from './reply.js';

async function loadArmFunction(context: ArmContext, arm: ArmOf<'module'>): Promise<ArmFunction> {
  const where = locateArm(context, 'module');
  const { exports, chosen, name } = await loadModule(arm.module, context.dir, where);
  const functions = Object.values(exports).filter((value) => typeof value === 'function');
  const found = name
    ? chosen
    : (chosen ?? exports.answer ?? (functions.length === 1 ? functions[0] : undefined));
  if (typeof found === 'function') return found as ArmFunction;
  throw new TercetError({
    code: 'bad-module',
    what: name
      ? `The module exports no function "${name}".`
      : "The module's default export is not a function.",
    where,
    fix: 'Write: export default async function ({ question, context }) { return "the answer"; }',
  });
}

export async function openModule(context: ArmContext, arm: ArmOf<'module'>): Promise<Responder> {
  const answer = await loadArmFunction(context, arm);
  const plan = planTools(context, arm);
  const toolbox = plan && (await (await import('../tools/toolbox.js')).openToolbox(context, plan));
  const retrier = new Retrier(arm, locateArm(context));
  const redact = redactor(findSecrets(process.env));
  const timeoutMs = (arm.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
  const options = arm.options ?? {};

  return {
    async ask(asked, asking) {
      // What the tools read from the dataset reaches the module only through a call.
      const fields = Object.entries(asked.fields ?? {}).filter(
        ([name]) => !plan || arm.columns?.includes(name),
      );
      const request = toRequest(asked, Object.fromEntries(fields));
      let session: ToolSession | undefined;

      async function call(): Promise<Tried<unknown>> {
        const tools = toolbox?.session(asked, asking);
        session = tools;
        try {
          const given = await withDeadline(timeoutMs, asking.signal, (deadline) => {
            const helpers: ArmHelpers = lendSignal({ run: asking.run, options }, deadline);
            if (tools) {
              helpers.tools = tools.offered;
              helpers.callTool = async (name, args = {}) =>
                (await tools.call(name, structuredClone(args))).result;
            }
            return answer(
              Object.values(request).some((part) => typeof part === 'object')
                ? structuredClone(request)
                : { ...request },
              helpers,
            );
          });
          if (typeof given === 'string') return { value: redact.value(given) };
          const { answer: said, error, retry } = asRecord(given);
          // Beside an answer, `error` may be one of the module's own keys.
          if (error && (said ?? '') === '')
            throw { ...asRecord(error), retry, message: asRecord(error).message ?? error };
          // The copy is what will be stored, whatever the module does with its object afterwards.
          const json = JSON.stringify(given) ?? 'null';
          return { value: toStorable(JSON.parse(json), json, redact) };
        } catch (error) {
          const message = redact.message(
            withoutLocalPaths(`The module failed: ${asText(asRecord(error).message ?? error)}`, context.dir),
          );
          if (!(error instanceof TimedOut)) return { fault: { ...classifyError(error, 'module'), message } };
          const advice = { code: 'timed-out', fix: TOO_SLOW };
          return { fault: { kind: 'passing', lost: 'timeout', message, advice } };
        }
      }

      const exchange = toExchange(request, await retrier.run(asked.id, asking, call));
      if (session) exchange.calls = session.calls;
      return exchange;
    },
    close: async () => undefined,
  };
}
