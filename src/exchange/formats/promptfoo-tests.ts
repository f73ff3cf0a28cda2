import { findColumn } from '../../dataset/index.js';
import { NAMES } from '../../dataset/names.js';
import { canonical } from '../../digest/canonical.js';
import { asList, asRecord, asText, isRecord } from '../../digest/json.js';
import { sha256, short } from '../../digest/sha256.js';
import { type FoundRow, groupedBy, toReference } from './found.js';
import { isSecretName, publicName, withoutHome } from './scrub.js';

type Fields = Record<string, unknown>;
export type Test = Pick<FoundRow, 'id' | 'question' | 'reference' | 'criteria' | 'labels'>;

/** Assertions whose value is the right answer, or a list of right answers. */
const NAMES_ANSWER = /^(?:equals|i?contains(?:-any)?|starts-with|similar|factuality|levenshtein)$/;

/** Without promptfoo's own variables, and those that change from one call to the next. */
function readVars(vars: unknown): Fields {
  const own = Object.entries(asRecord(vars));
  return Object.fromEntries(own.filter(([name]) => !/^_|^sessionId$/.test(name) && !isSecretName(name)));
}

/** One variable's text, or a line for each. A variable that only holds the right answer is left out. */
function findQuestion(vars: Fields, prompt: string): string {
  const names = Object.keys(vars).sort();
  const key = names.length > 1 ? findColumn(names, NAMES.reference) : undefined;
  const shown = names.filter((name) => name !== key);
  const value = (name: string): string => {
    const text = asText(vars[name]);
    return text.startsWith('file://') ? publicName(text) : text;
  };
  const text = shown.map((name) => (shown.length > 1 ? `${name}: ` : '') + value(name)).join('\n');
  return text.trim() || prompt;
}

function readExpectations(assertions: Fields[], vars: Fields): Pick<Test, 'reference' | 'criteria'> {
  const filled = (value: unknown): string => {
    const text = asText(value).replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name) => asText(vars[name] ?? whole));
    return text.startsWith('file://') ? publicName(text) : withoutHome(text);
  };
  const answers = assertions.filter(
    ({ type, value }) => NAMES_ANSWER.test(asText(type)) && !asText(value).startsWith('file://'),
  );
  const key = findColumn(Object.keys(vars), NAMES.reference);
  const given = answers.length === 1 ? answers[0]?.value : key === undefined ? [] : vars[key];
  return {
    reference: toReference([given].flat().map(filled)),
    criteria: assertions.map(({ type, value }) => `${asText(type)} ${filled(value)}`.trim()).join('; '),
  };
}

/** Knows a result's test again. Version 2 results lack theirs, so it is looked up in the configuration. */
export class Tests {
  private readonly configured: Map<string, Fields[]>;

  constructor(config: Fields) {
    this.configured = groupedBy(asList(config.tests).filter(isRecord), ({ vars }) =>
      canonical(readVars(vars)),
    );
  }

  of(result: Fields): Test {
    const vars = readVars(asRecord(result.testCase).vars ?? result.vars);
    const applied = asList(asRecord(result.gradingResult).componentResults)
      .map((component) => asRecord(component).assertion)
      .filter(isRecord);
    const candidates = this.configured.get(canonical(vars)) ?? [];
    const isApplied = (assertion: unknown): boolean =>
      applied.some((one) => canonical(one) === canonical(assertion));
    const test = asRecord(
      result.testCase ?? candidates.find(({ assert }) => asList(assert).some(isApplied)) ?? candidates[0],
    );
    const assertions = asList(test.assert).map(asRecord);
    const expected = readExpectations(assertions, vars);
    return {
      id: `t-${short(sha256(canonical([vars, expected.criteria, test.description ?? ''])))}`,
      question: findQuestion(vars, asText(test.description ?? asRecord(result.prompt).raw)),
      labels: { ...vars, ...asRecord(test.metadata) },
      ...(assertions.length > 0 ? expected : readExpectations(applied, vars)),
    };
  }

  /** How often the configuration lists this very test. */
  copiesOf(result: Fields): number {
    const listed = this.configured.get(canonical(readVars(result.vars))) ?? [];
    return listed.length > 1 && new Set(listed.map(canonical)).size === 1 ? listed.length : 1;
  }

  /** How many configured tests have no result. Zero where the results cannot be traced to them. */
  unanswered(results: Fields[]): number {
    const answered = new Set(results.map(({ vars }) => canonical(readVars(vars))));
    return [...answered].every((vars) => this.configured.has(vars))
      ? this.configured.size - answered.size
      : 0;
  }
}
