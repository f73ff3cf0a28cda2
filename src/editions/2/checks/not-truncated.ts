import { asList, asRecord, isRecord, parseBareJson } from '../../../digest/json.js';
import { notTruncated as first } from '../../1/checks/not-truncated.js';
import { safeName } from '../../1/checks/wording.js';
import type { Check, Graded, RunContext } from '../../edition.js';

type Schema = Record<string, unknown>;

/** Enough for any schema, and an end for one that refers to itself. */
const MOST_BRANCHINGS = 16;

function followReference({ $ref }: Schema, root: Schema): unknown[] {
  if (typeof $ref !== 'string' || !$ref.startsWith('#')) return [];
  const keys = $ref.split('/').slice(1);
  return [keys.reduce((inner: unknown, key) => asRecord(inner)[key], root)];
}

/** A schema, and all that it refers to or offers as alternatives. */
function listBranches(schema: unknown, root: Schema): Schema[] {
  const found = new Set([asRecord(schema)]);
  for (const part of found) {
    const inner = [part.anyOf, part.oneOf, part.allOf, followReference(part, root)].flatMap(asList);
    if (found.size < MOST_BRANCHINGS) for (const branch of inner.filter(isRecord)) found.add(branch);
  }
  return [...found];
}

/** A letter, a code of fixed length or one of a list fills its bound and is whole. */
function isStoppedAt(text: string, schema: Schema): boolean {
  const { maxLength, minLength } = schema;
  if (typeof maxLength !== 'number' || maxLength <= 1 || minLength === maxLength) return false;
  if (['enum', 'const', 'pattern', 'format'].some((key) => key in schema)) return false;
  return text.length >= maxLength && [...text].length === maxLength;
}

/** The `maxLength` at which some string stops. A server that enforces it closes the string and reports no cut. */
function findReachedBound(value: unknown, schema: unknown, root: Schema): unknown {
  if (!isRecord(schema)) return undefined;
  for (const part of listBranches(schema, root)) {
    if (typeof value === 'string' && isStoppedAt(value, part)) return part.maxLength;
    const inner = Array.isArray(value)
      ? value.map((item) => [item, part.items])
      : Object.entries(asRecord(value)).map(([key, item]) => [item, asRecord(part.properties)[key]]);
    const found = inner.map(([item, held]) => findReachedBound(item, held, root)).find(Boolean);
    if (found) return found;
  }
  return undefined;
}

function findCutString({ row, request, answer }: Graded, { arm, grader }: RunContext): string | undefined {
  if (arm.answerIn === 'text' || answer.unreadable) return undefined;
  const last = row.turns ? grader.edition.readRequest(row.protocol, row.request) : request;
  const schema = row.protocol === 'program' ? arm.schema : last.schema;
  if (!isRecord(schema) || !JSON.stringify(schema).includes('"maxLength"')) return undefined;
  const bound = findReachedBound(parseBareJson(answer.whole) ?? answer.fields, schema, schema);
  return bound ? `a string stops at its maxLength of ${bound}` : undefined;
}

export const notTruncated: Check = {
  ...first,
  inspect(context) {
    const inspection = first.inspect(context);
    const budget = context.arm.maxOutputTokens;
    return {
      ...inspection,
      row(graded, index) {
        const { finish = '', isCutOff, usage, hiddenOutput = 0 } = graded.reply;
        const found = inspection.row?.(graded, index);
        if (found) return found;
        if (isCutOff) return `finish reason ${safeName(finish)}`;
        // Some servers keep thinking outside the budget.
        if (budget && (usage.output ?? 0) - hiddenOutput === budget)
          return `used all ${budget} output tokens`;
        return findCutString(graded, context);
      },
    };
  },
};
