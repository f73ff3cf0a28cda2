import { isTooDeep, MOST_DEPTH } from '../../digest/depth.js';
import { asRecord } from '../../digest/json.js';
import type { Endpoint } from '../../schema/arm.js';
import type { Exchange, Usage } from '../../schema/row.js';
import { Pace } from '../limiter.js';
import { findOutputBudget } from '../model/parameters.js';
import type { Api, Body } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';
import { readReply } from '../replies.js';
import type { Asking } from '../responder.js';
import { type Fault, Retrier, type Tried } from '../retry.js';
import { resolveTarget } from './endpoint.js';
import { classifyFault, connectionFault, findCacheHit, type Received } from './faults.js';
import { Transport } from './transport.js';

export const TIMEOUT_SECONDS = 600;

export interface Client {
  send(body: object, asking: Asking, id: string): Promise<Exchange>;
  close(): Promise<void>;
}

/** A rough count, for limits and estimates. */
export const guessTokens = (text: string): number => Math.ceil(text.length / 4);

export function readUsage(protocol: Exchange['protocol'], reply: unknown): Usage | undefined {
  const { usage } = readReply(protocol, reply);
  return usage.input === undefined && usage.output === undefined ? undefined : usage;
}

/** A body that is too deep to be written out again is kept as the text that it came in. */
export function keepStorable(received: Received): Received {
  const { text, body } = received;
  return text.length > 2 * MOST_DEPTH && isTooDeep(body)
    ? { ...received, body: text, isTooDeep: true }
    : received;
}

const isRefusal = ({ status }: Fault): boolean => status === 400 || status === 422;

/** Whether the server wants `max_completion_tokens` in place of the `max_tokens` that it got. */
export function wantsNewBudgetKey(fault: Fault, request: Body): boolean {
  return (
    isRefusal(fault) &&
    'max_tokens' in request &&
    /max_tokens/.test(fault.message) &&
    /max_completion_tokens|unsupported|not supported|unrecognized|unknown/i.test(fault.message)
  );
}

export function withNewBudgetKey(body: Body): Body {
  const { max_tokens, ...rest } = body;
  return max_tokens === undefined ? body : { ...rest, max_completion_tokens: max_tokens };
}

/** What servers of chat completions disagree on. Each is found out from a refusal, and changes no answer. */
const ADAPTATIONS = [
  { isWanted: wantsNewBudgetKey, adapt: withNewBudgetKey, note: 'Switched to max_completion_tokens.' },
  {
    isWanted: (fault: Fault, request: Body) =>
      isRefusal(fault) && 'stream_options' in request && /stream_options/.test(fault.message),
    adapt: ({ stream_options, ...rest }: Body): Body => rest,
    note: 'Left out stream_options.',
  },
];

/** Calls to one endpoint, with retries, limits and redaction. Bodies are in the API's own shape. */
export function openClient(endpoint: Endpoint, where: string, api: Api = chooseApi(endpoint)): Client {
  const target = resolveTarget(endpoint, where);
  const { redact } = target;
  const transport = new Transport(target);
  const retrier = new Retrier(endpoint, where);
  const tokens = endpoint.tokensPerMinute ? new Pace(endpoint.tokensPerMinute) : undefined;
  const timeoutMs = (endpoint.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
  const { stream = false } = endpoint;
  const path = api.locate(endpoint.model, stream);
  const protocol = api.name;
  const adopted = new Set<(typeof ADAPTATIONS)[number]>();

  async function postStreamed(json: string, signal: AbortSignal): Promise<Received> {
    const { readStream } = await import('./stream.js');
    return transport.postStreamed(path, json, timeoutMs, signal, (response) =>
      readStream(response, api.startFold()),
    );
  }

  async function post(request: Body, signal: AbortSignal): Promise<Tried<Received & { refused?: Fault }>> {
    try {
      const json = JSON.stringify(request);
      const value = keepStorable(
        await (stream ? postStreamed(json, signal) : transport.post(path, json, timeoutMs, signal)),
      );
      const fault = classifyFault(value, api, redact);
      if (!fault) return { value };
      // The server did its work, and it was the model's call that failed.
      return api.readRefusedCall?.(asRecord(value.body))
        ? { value: { ...value, refused: fault } }
        : { fault };
    } catch (error) {
      return { fault: connectionFault(error, redact) };
    }
  }

  async function send(body: object, asking: Asking, id: string): Promise<Exchange> {
    let request = (stream ? { ...body, ...api.streaming } : body) as Body;
    for (const { adapt } of adopted) request = adapt(request);
    const booked = tokens ? guessTokens(JSON.stringify(request)) + (findOutputBudget(request) ?? 0) : 0;
    const tried = await retrier.run(
      id,
      asking,
      () => post(request, asking.signal),
      tokens && (() => tokens.book(booked)),
    );
    const { at, ms, fault } = tried;
    if (!fault) {
      const { body: given, headers, refused } = tried.value;
      const reply = redact.value(given);
      if (refused)
        return {
          at,
          ms,
          protocol,
          request,
          reply,
          error: { status: refused.status, message: refused.message },
        };
      const usage = readUsage(protocol, reply);
      if (usage) tokens?.correct((usage.input ?? 0) + (usage.output ?? 0) - booked);
      return { at, ms, protocol, request, reply, usage, cacheHit: findCacheHit(headers) };
    }
    const { status, message } = fault;
    const wanted = protocol === 'chat' && ADAPTATIONS.find(({ isWanted }) => isWanted(fault, request));
    if (!wanted) return { at, ms, protocol, request, reply: null, error: { status, message } };
    adopted.add(wanted);
    asking.attempt({ id, at, ms, status, error: `${message} ${wanted.note}`, waitMs: 0 });
    return send(body, asking, id);
  }

  return { send, close: async () => transport.close() };
}
