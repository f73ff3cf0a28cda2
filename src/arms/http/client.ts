import type { Endpoint } from '../../schema/arm.js';
import type { Exchange, Usage } from '../../schema/row.js';
import { Pace } from '../limiter.js';
import { findOutputBudget } from '../model/parameters.js';
import { readReply } from '../replies.js';
import type { Asking } from '../responder.js';
import { type Fault, Retrier, type Tried } from '../retry.js';
import { resolveTarget } from './endpoint.js';
import { classifyFault, connectionFault, findCacheHit, type Received } from './faults.js';
import { Transport } from './transport.js';

export type Protocol = 'chat' | 'responses';
export type Body = Record<string, unknown>;

export const PATHS = { chat: '/chat/completions', responses: '/responses' };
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

/** Whether the server wants `max_completion_tokens` in place of the `max_tokens` that it got. */
export function wantsNewBudgetKey({ status, message }: Fault, request: Body): boolean {
  return (
    (status === 400 || status === 422) &&
    'max_tokens' in request &&
    /max_tokens/.test(message) &&
    /max_completion_tokens|unsupported|not supported|unrecognized|unknown/i.test(message)
  );
}

export function withNewBudgetKey(body: Body): Body {
  const { max_tokens, ...rest } = body;
  return max_tokens === undefined ? body : { ...rest, max_completion_tokens: max_tokens };
}

/** Calls to one endpoint, with retries, limits and redaction. `model` and `parameters` fill what a body lacks. */
export function openClient(endpoint: Endpoint, where: string, protocol: Protocol = 'chat'): Client {
  const target = resolveTarget(endpoint, where);
  const { redact } = target;
  const transport = new Transport(target);
  const retrier = new Retrier(endpoint, where);
  const tokens = endpoint.tokensPerMinute ? new Pace(endpoint.tokensPerMinute) : undefined;
  const timeoutMs = (endpoint.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
  let newBudgetKey = false;

  async function post(request: Body, signal: AbortSignal): Promise<Tried<Received>> {
    try {
      const value = await transport.post(PATHS[protocol], JSON.stringify(request), timeoutMs, signal);
      const fault = classifyFault(value, protocol, redact);
      return fault ? { fault } : { value };
    } catch (error) {
      return { fault: connectionFault(error, redact) };
    }
  }

  async function send(body: object, asking: Asking, id: string): Promise<Exchange> {
    const whole: Body = { model: endpoint.model, ...endpoint.parameters, ...body };
    const request = newBudgetKey ? withNewBudgetKey(whole) : whole;
    const booked = tokens ? guessTokens(JSON.stringify(request)) + (findOutputBudget(request) ?? 0) : 0;
    const tried = await retrier.run(
      id,
      asking,
      () => post(request, asking.signal),
      tokens && (() => tokens.book(booked)),
    );
    const { at, ms, fault } = tried;
    if (!fault) {
      const reply = redact.value(tried.value.body);
      const usage = readUsage(protocol, reply);
      if (usage) tokens?.correct((usage.input ?? 0) + (usage.output ?? 0) - booked);
      return { at, ms, protocol, request, reply, usage, cacheHit: findCacheHit(tried.value.headers) };
    }
    const { status, message } = fault;
    if (!wantsNewBudgetKey(fault, request))
      return { at, ms, protocol, request, reply: null, error: { status, message } };
    newBudgetKey = true;
    asking.attempt({ id, at, ms, status, error: `${message} Switched to max_completion_tokens.`, waitMs: 0 });
    return send(body, asking, id);
  }

  return { send, close: async () => transport.close() };
}
