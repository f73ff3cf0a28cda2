import type { JsonObject } from '../../schema/basics.js';
import type { Reference } from '../../schema/question.js';
import type { ToolUse, Usage } from '../../schema/row.js';
import type { ArmSettings, Source } from '../../schema/run.js';

export interface Message {
  role: string;
  content: string;
}

/** One reply, as any reader gives it. Nothing of a source is kept unless a reader copies it here. */
export interface FoundRow {
  id: string;
  /** Absent where the file has only ids, for a study that has the questions. */
  question?: string;
  context?: string;
  /** Null for an unanswerable question, and absent where the source has none. */
  reference?: Reference;
  /** What the source tested instead of a reference, in words. */
  criteria?: string;
  /** Labels of the question. Only the one that the study groups by is kept. */
  labels?: Record<string, unknown>;
  messages?: Message[];
  answer: string;
  /** By the name of the source's scorer or metric. */
  scores: Record<string, unknown>;
  at?: string;
  ms?: number;
  finishReason?: string;
  model?: string;
  usage?: Usage;
  /** The id and time of this very call, where the source also records which calls a cache answered. */
  stamp?: string;
  calls?: ToolUse[];
  cached?: boolean;
  error?: string;
}

/** What was measured. Runs of one system are one arm. */
export interface System {
  model?: string;
  prompt?: string;
  parameters?: JsonObject;
}

export interface FoundRun extends Omit<Source, 'grader'> {
  /** For messages only. */
  file: string;
  /** The task or description, as a new study's title. */
  title?: string;
  /** Runs of different tasks never share a study. */
  task?: string;
  /** The source's own name for the arm. */
  label?: string;
  system: System;
  access: ArmSettings['access'];
  groupBy?: string;
  at?: string;
  /** A later log with the same key continues this one. */
  attempt?: string;
  rows: FoundRow[];
  /** Values from the source's settings that must not turn up in any text. */
  secrets: string[];
}

/** A file that was read and hashed. */
export interface SourceFile {
  path: string;
  sha256: string;
}

export interface ReadOptions {
  scorer?: string;
  columns?: Partial<Record<'id' | 'question' | 'reference' | 'context' | 'answerable' | 'response', string>>;
  /** Receives remarks for the user. */
  note(text: string): void;
}

/** A date, or seconds or milliseconds since 1970, as stored times are written. */
export function readTime(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const number = Number(value);
  // A time with no zone is read as UTC, so that every machine reads it alike.
  const zoned = String(value).replace(/^(\d{4}-\d\d-\d\d)[T ]([\d:.]+)$/, '$1T$2Z');
  const ms = Number.isNaN(number) ? Date.parse(zoned) : number < 1e11 ? number * 1000 : number;
  return ms > 1e12 && ms < 1e13 ? new Date(ms).toISOString() : undefined;
}

/** Accepted answers, without empty ones. Undefined where none is left. */
export function toReference(answers: string[]): Reference | undefined {
  const kept = [...new Set(answers.map((answer) => answer.trim()).filter(Boolean))];
  return kept.length > 1 ? kept : kept[0];
}

export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
