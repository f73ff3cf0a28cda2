import { canonical } from '../../digest/canonical.js';
import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import {
  type FoundRow,
  type FoundRun,
  groupedBy,
  type ReadOptions,
  readTime,
  type SourceFile,
  type System,
} from './found.js';
import { damagedSource } from './json.js';
import { readMessages } from './messages.js';
import { Tests } from './promptfoo-tests.js';
import { collectSampling, findSecrets, publicName } from './scrub.js';

type Fields = Record<string, unknown>;

export const PROMPTFOO_RESULTS = 'a promptfoo results file';
const PROVIDER_ERROR = 2;
/** Before promptfoo flagged its grading model's failures, it gave these as the reason of a failed assertion. */
const GRADER_FAILED =
  /^(?:API (?:call |response )?error|Could not extract JSON from|\S+ produced malformed response)/;

// The Node package writes the summary alone, and the command line wraps it.
const findSummary = (output: Fields): Fields => (isRecord(output.results) ? output.results : output);

export const isPromptfooResult = (value: unknown): value is Fields =>
  isRecord(value) && typeof value.success === 'boolean' && isRecord(value.prompt) && 'vars' in value;

export function isPromptfoo(value: unknown): value is Fields {
  const { results, version, stats } = findSummary(asRecord(value));
  return Array.isArray(results) && (isPromptfooResult(results[0]) || (Boolean(version) && isRecord(stats)));
}

/** The grader's own failure, in any assertion or set of them. promptfoo counts it as a wrong answer. */
function hasGraderError(grading: unknown): boolean {
  const { metadata, pass, reason, componentResults } = asRecord(grading);
  if (asRecord(metadata).graderError === true || (pass === false && GRADER_FAILED.test(asText(reason))))
    return true;
  return asList(componentResults).some(hasGraderError);
}

function readRow(result: Fields, tests: Tests): FoundRow {
  const response = asRecord(result.response);
  const tokens = asRecord(response.tokenUsage);
  // `error` also holds the reason of a failed assertion, which is a wrong answer and no error.
  const failed =
    response.error ||
    result.failureReason === PROVIDER_ERROR ||
    (result.error && !result.gradingResult && response.output == null);
  const scores = { assertions: result.success, score: result.score, ...asRecord(result.namedScores) };
  const noScores = Object.fromEntries(Object.keys(scores).map((name) => [name, null]));
  return {
    ...tests.of(result),
    messages: readMessages(asText(asRecord(result.prompt).raw)),
    answer: asText(response.output),
    scores: hasGraderError(result.gradingResult) ? noScores : scores,
    ms: asNumber(result.latencyMs),
    finishReason: asString(response.finishReason),
    model: asString(asRecord(response.raw).model) ?? asString(asRecord(result.provider).id),
    usage: { input: asNumber(tokens.prompt), output: asNumber(tokens.completion) },
    // A provider's own prompt cache also counts under `cached`, but never for every token.
    cached: response.cached === true || (Number(tokens.cached) > 0 && tokens.cached === tokens.total),
    error: failed ? asText(response.error ?? result.error ?? 'The provider failed.') : undefined,
  };
}

function readSystem(result: Fields, summary: Fields, config: Fields): System {
  const { id, label } = asRecord(result.provider);
  const prompt = asRecord(result.prompt);
  const column = asRecord(asList(summary.prompts)[Number(result.promptIdx)]);
  const template = asText(column.raw ?? prompt.label ?? prompt.display).replace(`[${asText(id)}] `, '');
  const configured = asList(config.providers)
    .map(asRecord)
    .filter((provider) => provider.id === id && (provider.label || '') === (label || ''));
  const parameters = collectSampling(configured.length === 1 ? configured[0]?.config : undefined);
  if (asString(label)) parameters.label = publicName(asText(label));
  // A label made from a file starts with the file's path.
  return { model: asString(id), prompt: template.replace(/^\S+\.\w+(?=: |$)/, publicName), parameters };
}

/** The nth result of a test belongs to the nth repeat. A test that is listed twice is two questions. */
function groupRepeats(results: Fields[], tests: Tests): FoundRow[][] {
  const read = results.map((result) => ({ result, row: readRow(result, tests) }));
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
  const { successes, failures, errors } = asRecord(findSummary(output).stats);
  const counted = [successes, failures, errors].reduce(
    (sum: number, count) => sum + (asNumber(count) ?? 0),
    0,
  );
  if (counted > results.length) return `the file holds ${results.length} of its ${counted} results`;
  const filtered = Object.keys(asRecord(output.runtimeOptions)).some((name) => name.startsWith('filter'));
  const missing = filtered ? 0 : tests.unanswered(results);
  return missing > 0 ? `no result answers ${missing} of the configured tests` : undefined;
}

function findResults(summary: Fields, where: string): Fields[] {
  const { version = 3 } = summary;
  if (version !== 2 && version !== 3) {
    throw new TercetError({
      code: 'unknown-format',
      what: `The file is ${PROMPTFOO_RESULTS} of version ${asText(version)}, and tercet reads versions 2 and 3.`,
      where,
      fix: 'Write it again with `promptfoo eval --output results.json`.',
    });
  }
  const results = asList(summary.results);
  if (results.length === 0) throw damagedSource(PROMPTFOO_RESULTS, 'it holds no results', where);
  if (results.every(isPromptfooResult)) return results;
  throw damagedSource(PROMPTFOO_RESULTS, 'a result lacks its prompt, variables or verdict', where);
}

export function readPromptfoo(output: Fields, file: SourceFile, { note }: ReadOptions): FoundRun[] {
  const summary = findSummary(output);
  const config = asRecord(output.config);
  const tests = new Tests(config);
  // Results are written as they finish, so their order says nothing.
  const order = (key: string, a: Fields, b: Fields): number =>
    (asNumber(a[key]) ?? 0) - (asNumber(b[key]) ?? 0);
  const results = findResults(summary, file.path).sort(
    (a, b) => order('promptIdx', a, b) || order('testIdx', a, b),
  );
  const untested = results.filter(({ gradingResult }) => asRecord(gradingResult).reason === 'No assertions');
  if (untested.length > 0) {
    note(
      `${file.path}: ${untested.length} of ${results.length} results pass only because they have no assertion.`,
    );
  }
  const ungraded = results.filter(({ gradingResult }) => hasGraderError(gradingResult));
  if (ungraded.length > 0) {
    const count = `${ungraded.length} of ${results.length} results`;
    note(
      `${file.path}: promptfoo's own grader failed on ${count}. They have no grade, and are not wrong answers.`,
    );
  }
  const shared = {
    file: file.path,
    sha256: file.sha256,
    tool: 'promptfoo',
    version: asString(asRecord(output.metadata).promptfooVersion),
    title: asString(config.description),
    access: 'closed-book' as const,
    at: readTime(summary.timestamp),
    partial: shortfall(results, output, tests),
    cannotShow: { 'tool-policy': 'promptfoo does not record what tools a provider used' },
    secrets: findSecrets([config, results.map(({ vars }) => vars)]),
  };
  const columns = groupedBy(results, ({ provider, prompt, promptIdx }) => {
    const { label, display } = asRecord(prompt);
    return canonical([asRecord(provider).id, asRecord(provider).label, label ?? display, promptIdx]);
  });
  const seen = new Set<string>();
  return [...columns.values()].flatMap((own, index) => {
    const system = readSystem(own[0] ?? {}, summary, config);
    // Two columns may differ in a setting that is not kept, and must not become repeats of one arm.
    if (seen.has(canonical(system))) system.parameters = { ...system.parameters, column: index + 1 };
    seen.add(canonical(system));
    const label = asString(system.parameters?.label);
    return groupRepeats(own, tests).map((rows, repeat) => {
      return { ...shared, system, label, part: `column ${index + 1}, repeat ${repeat + 1}`, rows };
    });
  });
}
