import { type Cell, type Cells, isCells } from './table.js';

/** The same text whichever system saved it. */
export function tidyText(text: string): string {
  const lines = text.includes('\r') ? text.replace(/\r\r?\n|\r/g, '\n') : text;
  // Fixed-width exports pad with NUL.
  return (lines.includes('\0') ? lines.replaceAll('\0', '') : lines).trim();
}

/** A cell as text: passages are joined by an empty line, and any other structure stays JSON. */
export function cellToText(cell: Cell | undefined): string {
  if (typeof cell === 'string') return tidyText(cell);
  if (cell === undefined || cell === null) return '';
  if (Array.isArray(cell)) return cell.map(cellToText).filter(Boolean).join('\n\n');
  if (!isCells(cell)) return String(cell);
  const keys = Object.keys(cell).filter((key) => key !== 'type');
  if (keys.length === 0) return '';
  return keys.length === 1 && keys[0] === 'text' ? cellToText(cell.text) : JSON.stringify(cell);
}

export interface Chat {
  /** The last thing that the user says. */
  asked: string;
  /** The assistant's reply to it, if the chat goes on. */
  replied?: string;
  /** Whether a system prompt or earlier turns come with it. */
  hasMore: boolean;
}

const isMessage = (cell: Cell): cell is Cells =>
  isCells(cell) && typeof cell.role === 'string' && 'content' in cell;

export function readChat(cell: Cell | undefined): Chat | undefined {
  if (typeof cell !== 'object' || cell === null) return undefined;
  const messages = Array.isArray(cell) ? cell : [cell];
  if (messages.length === 0 || !messages.every(isMessage)) return undefined;
  let last = messages.findLastIndex(({ role }) => role === 'user' || role === 'human');
  if (last < 0) last = messages.findLastIndex(({ role }) => role !== 'assistant');
  const reply = messages[last + 1];
  return {
    asked: cellToText(messages[last]?.content),
    replied: reply && cellToText(reply.content),
    hasMore: last > 0,
  };
}

const ANSWER_KEYS = ['text', 'value', 'answer', 'answers', 'spans', 'aliases'];

/** The accepted answers in a cell, or undefined when it is a structure that holds none. */
export function readAnswers(cell: Cell | undefined): string[] | undefined {
  let parts: Cell[];
  if (Array.isArray(cell)) parts = cell;
  else if (isCells(cell)) {
    parts = ANSWER_KEYS.filter((key) => key in cell).map((key) => cell[key] ?? null);
    if (parts.length === 0) return undefined;
  } else {
    const text = cellToText(cell);
    return text === '' ? [] : [text];
  }
  const found = parts.map(readAnswers);
  return found.every((answers) => answers !== undefined) ? [...new Set(found.flat())] : undefined;
}

const YES = new Set('yes y true t 1 1.0 x ✓ ✔ ja j wahr oui vrai si sí sim verdadero vero waar'.split(' '));
const NO = new Set('no n false f 0 0.0 nein falsch non faux não falso nee onwaar'.split(' '));

/** Yes or no, as people and their spreadsheets write it. */
export function readFlag(text: string): boolean | undefined {
  const word = text.toLowerCase();
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}
