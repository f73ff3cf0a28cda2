import { canonical } from '../../digest/canonical.js';
import { sha256, short } from '../../digest/sha256.js';
import { asText, listOf, recordOf } from '../../grade/reply/reply.js';
import { isRecord } from '../../schema/basics.js';
import { findColumn } from '../../store/dataset/index.js';
import { NAMES } from '../../store/dataset/names.js';
import { type FoundRow, groupedBy, referenceOf } from './found.js';
import { isSecretName, publicName, withoutHome } from './scrub.js';

type Fields = Record<string, unknown>;
export type Test = Pick<FoundRow, 'id' | 'question' | 'reference' | 'criteria' | 'labels'>;

/** Assertions whose value is the right answer, or a list of right answers. */
const NAMES_ANSWER = /^(?:equals|i?contains(?:-any)?|starts-with|similar|factuality|levenshtein)$/;

/** Without promptfoo's own variables, and those that change from one call to the next. */
function varsOf(vars: unknown): Fields {
  const own = Object.entries(recordOf(vars));
  return Object.fromEntries(own.filter(([name]) => !/^_|^sessionId$/.test(name) && !isSecretName(name)));
}

/** One variable's text, or a line for each. A variable that only holds the right answer is left out. */
function questionOf(vars: Fields, prompt: string): string {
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

function expectationsOf(assertions: Fields[], vars: Fields): Pick<Test, 'reference' | 'criteria'> {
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
    reference: referenceOf([given].flat().map(filled)),
    criteria: assertions.map(({ type, value }) => `${asText(type)} ${filled(value)}`.trim()).join('; '),
  };
}

/** Knows a result's test again. Version 2 results lack theirs, so it is looked up in the configuration. */
export class Tests {
  private readonly configured: Map<string, Fields[]>;

  constructor(config: Fields) {
    this.configured = groupedBy(listOf(config.tests).filter(isRecord), ({ vars }) => canonical(varsOf(vars)));
  }

  of(result: Fields): Test {
    const vars = varsOf(recordOf(result.testCase).vars ?? result.vars);
    const applied = listOf(recordOf(result.gradingResult).componentResults)
      .map((component) => recordOf(component).assertion)
      .filter(isRecord);
    const candidates = this.configured.get(canonical(vars)) ?? [];
    const isApplied = (assertion: unknown): boolean =>
      applied.some((one) => canonical(one) === canonical(assertion));
    const test = recordOf(
      result.testCase ?? candidates.find(({ assert }) => listOf(assert).some(isApplied)) ?? candidates[0],
    );
    const assertions = listOf(test.assert).map(recordOf);
    const expected = expectationsOf(assertions, vars);
    return {
      id: `t-${short(sha256(canonical([vars, expected.criteria, test.description ?? ''])))}`,
      question: questionOf(vars, asText(test.description ?? recordOf(result.prompt).raw)),
      labels: { ...vars, ...recordOf(test.metadata) },
      ...(assertions.length > 0 ? expected : expectationsOf(applied, vars)),
    };
  }

  /** How often the configuration lists this very test. */
  copiesOf(result: Fields): number {
    const listed = this.configured.get(canonical(varsOf(result.vars))) ?? [];
    return listed.length > 1 && new Set(listed.map(canonical)).size === 1 ? listed.length : 1;
  }

  /** How many configured tests have no result. Zero where the results cannot be traced to them. */
  unanswered(results: Fields[]): number {
    const answered = new Set(results.map(({ vars }) => canonical(varsOf(vars))));
    return [...answered].every((vars) => this.configured.has(vars))
      ? this.configured.size - answered.size
      : 0;
  }
}
