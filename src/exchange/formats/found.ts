import { asNumber } from '../../digest/json.js';
import type { JsonObject } from '../../schema/basics.js';
import type { Turn } from '../../schema/conversation.js';
import type { ReferenceAs } from '../../schema/dataset.js';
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
  /** Its place in a plain file, for messages. */
  where?: string;
  /** Absent where the file has only ids, for a study that has the questions. */
  question?: string;
  /** The system prompt and the turns before the question, where the source's dataset has them. */
  history?: Turn[];
  context?: string;
  /** In the order that this reply was shown. The reference is then a letter. */
  choices?: string[];
  /** The number that the file's reference gives to the first option, where it numbers them. */
  firstOption?: number;
  /** The question as a study holds it that was imported before options were kept apart. */
  inline?: Pick<FoundRow, 'question' | 'reference'>;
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
  retrieved?: string[];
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
  /** The source has several scores and puts none first, so where they disagree the user must choose. */
  unranked?: boolean;
  /** One of several samples that a file lists for each question. */
  sampled?: boolean;
  /** What a table of many arms or runs calls this one's. */
  named?: { arm?: string; run?: string };
  /** The source kept scores and no replies, so each `answer` is empty. */
  unreplied?: boolean;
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
  arm?: string;
  scorer?: string;
  /** The scores to keep as scores, and those that the study keeps already. */
  score?: string[];
  kept?: string[];
  groupBy?: string;
  /** These say how to read a plain file. */
  columns?: Partial<
    Record<'id' | 'question' | 'reference' | 'context' | 'answerable' | 'response', string>
  > & {
    choices?: string[];
  };
  armColumn?: string;
  runColumn?: string;
  decimalMark?: 'comma' | 'point';
  referenceAs?: ReferenceAs;
  referenceAfter?: string;
  responseAs?: 'from-0' | 'from-1' | 'text';
  replyLists?: 'runs' | 'text';
  /** The study's edition, where it has one already. */
  edition?: number;
  /** Hashes of the files whose runs the study has. Such a file need not be readable to be recognised. */
  imported?: Set<string>;
  /** Receives remarks for the user. */
  note(text: string): void;
}

/** A date, or seconds or milliseconds since 1970, as stored times are written. */
export function readTime(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  // 01/02/2025 is in January or in February.
  if (/^\d\d?[/.-]\d\d?[/.-]/.test(String(value))) return undefined;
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

/** The sum of those that are numbers. Undefined where none is. */
export function sumKnown(values: unknown[]): number | undefined {
  const numbers = values.flatMap((value) => asNumber(value) ?? []);
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value) : undefined;
}
