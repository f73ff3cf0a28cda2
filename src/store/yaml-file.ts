import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { decode } from '../dataset/decode.js';
import { readBytes } from '../dataset/read-table.js';
import { isRecord } from '../digest/json.js';
import { findConflict } from '../ledger/conflict.js';
import { describeError, type Problem, TercetError } from '../schema/error.js';
import { suggestName } from './nearest.js';

export type Path = readonly PropertyKey[];

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a set of keys',
  record: 'a set of keys',
};

/** The fix for each of zod's issues. It runs during parsing, when the schema at fault is known. */
function suggestFix(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    return suggestName(issue.keys[0] ?? '', Object.keys(issue.inst.shape));
  }
  if (issue.code === 'invalid_value') return suggestName(String(issue.input), issue.values.map(String));
  if (
    issue.code === 'invalid_union' &&
    issue.discriminator &&
    issue.inst instanceof z.ZodDiscriminatedUnion
  ) {
    const values = [...(issue.inst._zod.propValues[issue.discriminator] ?? [])].filter(Boolean).map(String);
    return suggestName(String(isRecord(issue.input) && issue.input[issue.discriminator]), values);
  }
  if (issue.code === 'invalid_type') return `Give it ${KINDS[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return `Make it ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
  }
  if (issue.code === 'too_big' && issue.origin === 'number') return `Make it at most ${issue.maximum}.`;
  return undefined;
}

export async function readText(path: string, where: string): Promise<string> {
  return decode(await readBytes(path, where), undefined, where, []);
}

/** A settings file whose errors name the line. */
export class YamlFile {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    text: string,
    readonly where: string,
  ) {
    const conflict = findConflict(text);
    if (conflict) {
      throw new TercetError({
        code: 'git-conflict',
        what: 'This file has a git conflict.',
        where: `${where}, line ${conflict}`,
        fix: 'Run `tercet merge`, which keeps the arms and the runs of both branches. Settle any other conflict by hand.',
      });
    }
    this.document = parseDocument(text, { lineCounter: this.lines, merge: true, prettyErrors: false });
    const [error] = this.document.errors;
    if (error) throw this.invalid(error.message, error.pos[0]);
  }

  static async read(path: string, where: string): Promise<YamlFile> {
    return new YamlFile(await readText(path, where), where);
  }

  private invalid(message: string, offset?: number): TercetError {
    return new TercetError({
      code: 'invalid-yaml',
      what: `This is not valid YAML: ${message.replace(/\.$/, '')}.`,
      where: offset === undefined ? this.where : `${this.where}, line ${this.lines.linePos(offset).line}`,
      fix: 'Indent with spaces, name each key once, and put quotes around text that holds ": " or starts with "{".',
    });
  }

  /** Keeps a value such as `1.10` or `007` as it was typed. `*` stands for every key or item. */
  keepText(path: string[], node: unknown = this.document.contents): void {
    const [step, ...rest] = path;
    if (step === undefined) {
      if (isScalar(node) && typeof node.value === 'number') node.value = node.source;
    } else if (isMap(node) || isSeq(node)) {
      const all = isMap(node) ? node.items.map(({ value }) => value) : node.items;
      for (const child of step === '*' ? all : [node.get(step, true)]) this.keepText(rest, child ?? null);
    }
  }

  value(): unknown {
    try {
      return this.document.toJS() ?? {};
    } catch (error) {
      throw this.invalid(describeError(error));
    }
  }

  /** The file, and the line of a key or of the nearest one above it. */
  place(path: Path): string {
    let node: unknown = this.document.contents;
    let offset: number | undefined;
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marked = pair?.key ?? node;
      if (isNode(marked)) offset = marked.range?.[0];
    }
    const line = offset === undefined ? '' : `, line ${this.lines.linePos(offset).line}`;
    return `${this.where}${line}${path.length > 0 ? ` (${path.map(String).join('.')})` : ''}`;
  }

  error(path: Path, problem: Omit<Problem, 'where'>): TercetError {
    return new TercetError({ ...problem, where: this.place(path) });
  }

  parse<Schema extends z.ZodType>(schema: Schema, value: unknown = this.value()): z.output<Schema> {
    const parsed = schema.safeParse(value, { error: suggestFix });
    if (parsed.success) return parsed.data;
    const { issues } = parsed.error;
    // A misspelt key is also a missing one, and its spelling is the more useful news.
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
    const { path } = issue;
    const message = (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message;
    const fix = /[.?]$/.test(message) ? message : `${message}.`;
    if (issue.code === 'unrecognized_keys') {
      const [key = ''] = issue.keys;
      throw this.error([...path, key], { code: 'unknown-key', what: `There is no key "${key}" here.`, fix });
    }
    const found = path.reduce<unknown>((part, step) => Object(part)[step], value);
    const name =
      path.length > 0 ? `"${String(path.findLast((step) => typeof step === 'string'))}"` : 'The file';
    if (issue.code === 'invalid_key')
      throw this.error(path, { code: 'bad-name', what: `${name} cannot be a name.`, fix });
    if (found === undefined || found === null) {
      throw this.error(path, { code: 'missing-key', what: `${name} is missing or empty.`, fix });
    }
    // A value may be a credential, so only a short one is repeated.
    const isPlain = typeof found !== 'object' && String(found).length <= 16 && !/:.*@/.test(String(found));
    const shown = isPlain ? JSON.stringify(found) : 'this';
    throw this.error(path, { code: 'bad-value', what: `${name} cannot be ${shown}.`, fix });
  }
}
