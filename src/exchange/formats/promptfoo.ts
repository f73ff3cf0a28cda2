import { canonical } from '../../digest/canonical.js';
import { asText, listOf, numberOf, recordOf, stringOf } from '../../grade/reply/reply.js';
import { isRecord, parseJson } from '../../schema/basics.js';
import { TercetError } from '../../schema/error.js';
import {
  type FoundRow,
  type FoundRun,
  groupedBy,
  type Message,
  type ReadOptions,
  type SourceFile,
  type System,
  timeOf,
} from './found.js';
import { damagedSource } from './json.js';
import { Tests } from './promptfoo-tests.js';
import { publicName, samplingOf, secretsIn } from './scrub.js';

type Fields = Record<string, unknown>;

export const PROMPTFOO_RESULTS = 'a promptfoo results file';
const PROVIDER_ERROR = 2;

// The Node package writes the summary alone, and the command line wraps it.
const summaryOf = (output: Fields): Fields => (isRecord(output.results) ? output.results : output);

export const isPromptfooResult = (value: unknown): value is Fields =>
  isRecord(value) && typeof value.success === 'boolean' && isRecord(value.prompt) && 'vars' in value;

export function isPromptfoo(value: unknown): value is Fields {
  const { results, version, stats } = summaryOf(recordOf(value));
  return Array.isArray(results) && (isPromptfooResult(results[0]) || (Boolean(version) && isRecord(stats)));
}

function messagesOf(prompt: string): Message[] {
  const chat = listOf(prompt.startsWith('[') ? parseJson(prompt) : undefined).map(recordOf);
  if (chat.length === 0 || !chat.every(({ role }) => role)) return [{ role: 'user', content: prompt }];
  return chat.map(({ role, content }) => ({ role: asText(role), content: asText(content) }));
}

function rowOf(result: Fields, tests: Tests): FoundRow {
  const response = recordOf(result.response);
  const tokens = recordOf(response.tokenUsage);
  // `error` also holds the reason of a failed assertion, which is a wrong answer and no error.
  const failed =
    response.error ||
    result.failureReason === PROVIDER_ERROR ||
    (result.error && !result.gradingResult && response.output == null);
  return {
    ...tests.of(result),
    messages: messagesOf(asText(recordOf(result.prompt).raw)),
    answer: asText(response.output),
    scores: { assertions: result.success, score: result.score, ...recordOf(result.namedScores) },
    ms: numberOf(result.latencyMs),
    finishReason: stringOf(response.finishReason),
    model: stringOf(recordOf(response.raw).model) ?? stringOf(recordOf(result.provider).id),
    usage: { input: numberOf(tokens.prompt), output: numberOf(tokens.completion) },
    // A provider's own prompt cache also counts under `cached`, but never for every token.
    cached: response.cached === true || (Number(tokens.cached) > 0 && tokens.cached === tokens.total),
    error: failed ? asText(response.error ?? result.error ?? 'The provider failed.') : undefined,
  };
}

function systemOf(result: Fields, summary: Fields, config: Fields): System {
  const { id, label } = recordOf(result.provider);
  const prompt = recordOf(result.prompt);
  const column = recordOf(listOf(summary.prompts)[Number(result.promptIdx)]);
  const template = asText(column.raw ?? prompt.label ?? prompt.display).replace(`[${asText(id)}] `, '');
  const configured = listOf(config.providers)
    .map(recordOf)
    .filter((provider) => provider.id === id && (provider.label || '') === (label || ''));
  const parameters = samplingOf(configured.length === 1 ? configured[0]?.config : undefined);
  if (stringOf(label)) parameters.label = publicName(asText(label));
  // A label made from a file starts with the file's path.
  return { model: stringOf(id), prompt: template.replace(/^\S+\.\w+(?=: |$)/, publicName), parameters };
}

/** The nth result of a test belongs to the nth repeat. A test that is listed twice is two questions. */
function repeatsOf(results: Fields[], tests: Tests): FoundRow[][] {
  const read = results.map((result) => ({ result, row: rowOf(result, tests) }));
  const groups = [...groupedBy(read, ({ row }) => row.id).values()];
  const even = groups.every(({ length }) => length === groups[0]?.length);
  const repeats: FoundRow[][] = [];
  for (const group of groups) {
    for (const [index, { result, row }] of group.entries()) {
      const each = Math.ceil(group.length / (even ? 1 : tests.copiesOf(result)));
      const copy = Math.floor(index / each);
      repeats[index % each] ??= [];
      repeats[index % each]?.push(copy > 0 ? { ...row, id: `${row.id}-${copy + 1}` } : row);
    }
  }
  return repeats;
}

function shortfall(results: Fields[], output: Fields, tests: Tests): string | undefined {
  const { successes, failures, errors } = recordOf(summaryOf(output).stats);
  const counted = [successes, failures, errors].reduce(
    (sum: number, count) => sum + (numberOf(count) ?? 0),
    0,
  );
  if (counted > results.length) return `the file holds ${results.length} of its ${counted} results`;
  const filtered = Object.keys(recordOf(output.runtimeOptions)).some((name) => name.startsWith('filter'));
  const missing = filtered ? 0 : tests.unanswered(results);
  return missing > 0 ? `no result answers ${missing} of the configured tests` : undefined;
}

function resultsOf(summary: Fields, where: string): Fields[] {
  const { version = 3 } = summary;
  if (version !== 2 && version !== 3) {
    throw new TercetError({
      code: 'unknown-format',
      what: `The file is ${PROMPTFOO_RESULTS} of version ${asText(version)}, and tercet reads versions 2 and 3.`,
      where,
      fix: 'Write it again with `promptfoo eval --output results.json`.',
    });
  }
  const results = listOf(summary.results);
  if (results.length === 0) throw damagedSource(PROMPTFOO_RESULTS, 'it holds no results', where);
  if (results.every(isPromptfooResult)) return results;
  throw damagedSource(PROMPTFOO_RESULTS, 'a result lacks its prompt, variables or verdict', where);
}

export function readPromptfoo(output: Fields, file: SourceFile, { note }: ReadOptions): FoundRun[] {
  const summary = summaryOf(output);
  const config = recordOf(output.config);
  const tests = new Tests(config);
  // Results are written as they finish, so their order says nothing.
  const order = (key: string, a: Fields, b: Fields): number =>
    (numberOf(a[key]) ?? 0) - (numberOf(b[key]) ?? 0);
  const results = resultsOf(summary, file.path).sort(
    (a, b) => order('promptIdx', a, b) || order('testIdx', a, b),
  );
  const untested = results.filter(({ gradingResult }) => recordOf(gradingResult).reason === 'No assertions');
  if (untested.length > 0) {
    note(
      `${file.path}: ${untested.length} of ${results.length} results pass only because they have no assertion.`,
    );
  }
  const shared = {
    file: file.path,
    sha256: file.sha256,
    tool: 'promptfoo',
    version: stringOf(recordOf(output.metadata).promptfooVersion),
    title: stringOf(config.description),
    access: 'closed-book' as const,
    at: timeOf(summary.timestamp),
    partial: shortfall(results, output, tests),
    cannotShow: { 'tool-policy': 'promptfoo does not record what tools a provider used' },
    secrets: secretsIn([config, results.map(({ vars }) => vars)]),
  };
  const columns = groupedBy(results, ({ provider, prompt, promptIdx }) => {
    const { label, display } = recordOf(prompt);
    return canonical([recordOf(provider).id, recordOf(provider).label, label ?? display, promptIdx]);
  });
  const seen = new Set<string>();
  return [...columns.values()].flatMap((own, index) => {
    const system = systemOf(own[0] ?? {}, summary, config);
    // Two columns may differ in a setting that is not kept, and must not become repeats of one arm.
    if (seen.has(canonical(system))) system.parameters = { ...system.parameters, column: index + 1 };
    seen.add(canonical(system));
    const label = stringOf(system.parameters?.label);
    return repeatsOf(own, tests).map((rows, repeat) => {
      return { ...shared, system, label, part: `column ${index + 1}, repeat ${repeat + 1}`, rows };
    });
  });
}
