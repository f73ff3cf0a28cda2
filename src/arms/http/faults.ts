import type { IncomingHttpHeaders } from 'node:http';
import { asList, asRecord, asText } from '../../digest/json.js';
import { describeError } from '../../schema/error.js';
import type { Api } from '../protocols/api.js';
import type { Redactor } from '../redact.js';
import type { Fault } from '../retry.js';

const CONTINUE = 'Then run again: the answers so far are kept.';
const ADVICE = {
  key: {
    code: 'bad-key',
    fix: `Check the key that \`apiKeyEnv\` names, and its access to this model. ${CONTINUE}`,
  },
  quota: { code: 'no-quota', fix: `Check the account's billing and quota. ${CONTINUE}` },
  model: {
    code: 'unknown-model',
    fix: 'Check `model`, and that `baseUrl` is the root of the API, often ending in /v1.',
  },
  tools: {
    code: 'no-native-tools',
    fix: 'Set `tools: { via: json }` on an arm with tools, and `answerIn: json` in place of `tool-call`.',
  },
  responses: { code: 'needs-responses-api', fix: 'Set `api: responses`.' },
  forced: {
    code: 'no-forced-tools',
    fix: 'Set `answerIn: json`, which sends a JSON schema, in place of `tool-call`. For Claude, use `kind: anthropic`.',
  },
  account: {
    code: 'no-quota',
    fix: `Check the account's billing, and that the API serves your region. ${CONTINUE}`,
  },
  moved: { code: 'redirected', fix: 'Set `baseUrl` to the new address. A key never follows a redirect.' },
  proxy: { code: 'proxy-refused', fix: `Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY. ${CONTINUE}` },
  down: { code: 'server-down', fix: `Start the server, or correct \`baseUrl\`. ${CONTINUE}` },
  tls: {
    code: 'bad-certificate',
    fix: 'Check that `baseUrl` has the right scheme. For a private authority, set NODE_EXTRA_CA_CERTS.',
  },
};

const QUOTA =
  /insufficient_quota|credit_balance|billing_(hard_limit|not_active)|credit balance is too low|billing_error|reached your specified .{0,20}usage limits/i;
const WANTS_RESPONSES = /(use|only supported in) \/?v1\/responses|use the Responses API/i;
const NO_FORCING = /forced tool (use|choice)|forces tool use|tool_choice.{0,60}not (supported|compatible)/i;
const BAD_KEY =
  /invalid_api_key|authentication_error|(invalid|incorrect|valid) api.key|api.key (not valid|expired)/i;
const NO_MODEL_CODE = /model_not_found|DeploymentNotFound/;
const BAD_MODEL = /(unknown|invalid|no such) model|not a valid model/;
const MISSING_MODEL = /\bmodel\b(?: \S+)? (was )?(not found|does not exist)/;
const NO_MODEL = new RegExp(`${NO_MODEL_CODE.source}|${BAD_MODEL.source}|${MISSING_MODEL.source}`, 'i');
const NO_TOOLS =
  /does not support tools|support tool use|requires --(jinja|enable-auto-tool-choice|tool-call-parser)/i;
const NAMED_STATUS: [RegExp, number][] = [
  [/rate.?limit/i, 429],
  [/permission_error/, 403],
  [/not_found_error/, 404],
  [/request_too_large/, 413],
  [/invalid_(request|prompt)|context_length|content_(filter|policy)|BadRequest/i, 400],
];

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const exact = Number.parseFloat(String(headers['retry-after-ms']));
  if (exact >= 0) return exact;
  const given = headers['retry-after']?.trim();
  if (!given) return undefined;
  const ms = Number.isNaN(Number(given)) ? Date.parse(given) - Date.now() : Number(given) * 1000;
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}

/** Some providers name the wait only in their message. */
function waitInWords(said: string): number | undefined {
  const [, amount, unit] = /(?:try again|retry) (?:in|after) (\d+(?:\.\d+)?) ?(ms|s)/i.exec(said) ?? [];
  return amount === undefined ? undefined : Number(amount) * (unit === 'ms' ? 1 : 1000);
}

/** Google names it among an error's details. */
function waitInDetails(details: unknown): number | undefined {
  const delay = asList(details).find((detail) => asRecord(detail).retryDelay);
  const seconds = Number.parseFloat(asText(asRecord(delay).retryDelay));
  return seconds >= 0 ? seconds * 1000 : undefined;
}

/** The error that a body holds, whatever its status. */
function findError(body: unknown, api: Api): unknown {
  const record = asRecord(Array.isArray(body) ? body[0] : body);
  return record.object === 'error' ? record : record.error || api.findInnerError?.(record);
}

/** A request that this model will never take, and the setting that mends it. */
function findRefusedSetting(said: string, { name }: Api): Fault['advice'] {
  if (name === 'chat' && WANTS_RESPONSES.test(said)) return ADVICE.responses;
  return NO_FORCING.test(said) ? ADVICE.forced : undefined;
}

function chooseFaultKind(status: number, said: string, isJson: boolean): Pick<Fault, 'kind' | 'advice'> {
  if (status === 402 || QUOTA.test(said)) return { kind: 'fatal', advice: ADVICE.quota };
  if (said.includes('FAILED_PRECONDITION')) return { kind: 'fatal', advice: ADVICE.account };
  if (NO_TOOLS.test(said)) return { kind: 'fatal', advice: ADVICE.tools };
  if (status === 407) return { kind: 'fatal', advice: ADVICE.proxy };
  if (status === 429) return { kind: 'rate-limit' };
  if (status >= 300 && status < 400) return { kind: 'fatal', advice: ADVICE.moved };
  if (status < 300 || status >= 500 || [408, 409, 425, 498, 499].includes(status)) return { kind: 'passing' };
  if (status === 403 && /moderation|flagged/i.test(said)) return { kind: 'final' };
  if (status === 404 || status === 405 || NO_MODEL.test(said)) return { kind: 'fatal', advice: ADVICE.model };
  if (status === 401 || status === 403 || BAD_KEY.test(said)) return { kind: 'fatal', advice: ADVICE.key };
  // A page of HTML comes from something in the way, and says nothing of the question.
  return { kind: isJson || status === 413 || !/<html|<!doctype/i.test(said) ? 'final' : 'passing' };
}

export interface Received {
  status: number;
  headers: IncomingHttpHeaders;
  /** Undefined where `text` is not JSON. */
  body: unknown;
  text: string;
  /** `body` is `text`, since the JSON is nested too deep to be walked. */
  isTooDeep?: true;
}

/** The server took the call, and no whole reply came. */
export class LostReply extends Error {
  constructor(
    readonly lost: Fault['lost'],
    message: string,
  ) {
    super(message);
  }
}

/** What is wrong with a response, if anything. */
export function classifyFault(
  received: Received,
  api: Api,
  redact: Redactor,
  source = `HTTP ${received.status}`,
): Fault | undefined {
  const { headers, body, text } = received;
  const isOk = received.status >= 200 && received.status < 300;
  const error = findError(body, api);
  if (isOk && !error && (received.isTooDeep || api.isReply(asRecord(body)))) return undefined;

  const { code, type, status: named, message, details } = asRecord(error);
  const names = [code, type, named].map(asText).join(' ');
  const inner = Number(code) >= 400 && Number(code) < 600 ? Number(code) : undefined;
  const status = isOk
    ? (inner ?? NAMED_STATUS.find(([name]) => name.test(names))?.[1] ?? received.status)
    : received.status;
  const said = asText(message ?? error ?? asRecord(body).message ?? asRecord(body).detail);
  let { kind, advice } = chooseFaultKind(
    status,
    `${names} ${said || text.slice(0, 200)}`,
    body !== undefined,
  );
  if (isOk && kind === 'passing' && BAD_KEY.test(names)) [kind, advice] = ['fatal', ADVICE.key];
  const setting = status >= 400 && status < 500 && kind !== 'rate-limit' && findRefusedSetting(said, api);
  if (setting) [kind, advice] = ['fatal', setting];
  if (headers['x-should-retry'] === 'true' && kind === 'final') kind = 'passing';

  // A body that is no error may hold half an answer, and attempts are no place for one.
  const title = /<title>([^<]*)/i.exec(text.slice(0, 4000))?.[1];
  const other = /^\s*</.test(text)
    ? `a page of HTML${title ? ` titled "${title}"` : ''}`
    : !isOk
      ? text
      : body === undefined
        ? 'a body that is not JSON'
        : 'a body with no answer in it';
  const label = [code, type, named].find((name) => typeof name === 'string' && !said.includes(name));
  const moved = headers.location ? ` to ${headers.location.replace(/[?#].*/, '')}` : '';
  const heading = `${source}${status === received.status ? '' : ` holding error ${status}`}${moved}`;
  return {
    kind,
    advice,
    status,
    lost:
      status === 504 || status === 524 ? 'timeout' : isOk && kind === 'passing' && error ? 'cut' : undefined,
    waitMs:
      retryAfterMs(headers) ??
      (kind === 'rate-limit' ? (waitInDetails(details) ?? waitInWords(said)) : undefined),
    message: redact.message(`${heading}: ${said || other || 'no body'}${label ? ` (${label})` : ''}`),
  };
}

/** A call that got no whole response. */
export function connectionFault(error: unknown, redact: Redactor): Fault {
  const code = asText(asRecord(error).code);
  const said = describeError(error);
  const message = redact.message(
    `The connection failed: ${said.includes(code) ? said : `${said} (${code})`}`,
  );
  if (error instanceof LostReply) return { kind: 'passing', message, lost: error.lost };
  if (/CERT|SSL|SELF_SIGNED|UNABLE_TO_VERIFY|EPROTO/.test(code))
    return { kind: 'fatal', message, advice: ADVICE.tls };
  if (code === 'PROXY_REFUSED') return { kind: 'fatal', message, advice: ADVICE.proxy };
  const isDown = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CONNECT_TIMEOUT/.test(code);
  return isDown ? { kind: 'down', message, advice: ADVICE.down } : { kind: 'passing', message };
}

/** The header by which a gateway says that its cache answered. */
export function findCacheHit(headers: IncomingHttpHeaders): string | undefined {
  for (const name in headers) {
    if (name === 'x-litellm-cache-key') return name;
    if (!/cache(-status)?$/.test(name)) continue;
    const hit = /^(semantic )?hit\b/i.exec(String(headers[name]));
    if (hit) return `${name}: ${hit[0]}`;
  }
  return undefined;
}
