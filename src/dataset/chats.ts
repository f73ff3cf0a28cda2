import { parseJson } from '../digest/json.js';
import type { Turn } from '../schema/conversation.js';
import { cellToText } from './cell-text.js';
import { getCell } from './columns.js';
import { printedRecord } from './printed-lists.js';
import { type Cell, type Cells, isCells, type Row, type Table } from './table.js';

/** A turn, or a message that no arm can be sent as text, such as a tool's. That keeps the file's own role. */
export type Message = { role: string; content: string };

const LONGEST_PRINTED = 2_000_000;
const SPEAKERS: [RegExp, Turn['role']][] = [
  [/^(?:system|developer)$/i, 'system'],
  [/^(?:user|human|prompter|example_user)$/i, 'user'],
  [/^(?:assistant|gpt|chatgpt|model|bot|ai|chatbot|example_assistant)$/i, 'assistant'],
];
/** The keys of who speaks and of what is said: OpenAI's, ShareGPT's, Gemini's, Cohere's and LangChain's. */
const FORMS = [
  ['role', 'content'],
  ['from', 'value'],
  ['role', 'parts'],
  ['role', 'message'],
  ['role', 'text'],
  ['type', 'content'],
  ['role', 'tool_calls'],
] as const;
const TOOL_PART = /^(?:tool_use|tool_result|function_?call|function_?response)$/i;

export const isTurn = (message: Message): message is Turn =>
  SPEAKERS.some(([, role]) => role === message.role);

function usesTool({ tool_calls, function_call, content, parts }: Cells): boolean {
  const isToolPart = (part: Cell | undefined): boolean =>
    isCells(part) && [part.type, ...Object.keys(part)].some((name) => TOOL_PART.test(String(name)));
  return cellToText(tool_calls ?? function_call) !== '' || [content ?? parts].flat().some(isToolPart);
}

function readMessage(cell: Cell): Message | undefined {
  if (!isCells(cell)) return undefined;
  const [who, what] = FORMS.find(([by, said]) => typeof cell[by] === 'string' && said in cell) ?? [];
  if (!who || !what) return undefined;
  // OpenAI's evals write their few-shot turns as system messages with these names.
  const speaker = String(/^example_(?:user|assistant)$/.test(String(cell.name)) ? cell.name : cell[who]);
  const role = SPEAKERS.find(([names]) => names.test(speaker))?.[1];
  if (!role && who === 'type' && speaker !== 'tool') return undefined;
  return { role: usesTool(cell) ? 'tool' : (role ?? speaker), content: cellToText(cell[what]) };
}

/** A list as it is, or as JSON or Python prints it in a cell of text. */
export function unprintList(cell: Cell | undefined): Cell | undefined {
  if (typeof cell !== 'string' || !/^\s*\[\s*[[({\]]/.test(cell)) return cell;
  return (parseJson(cell) as Cell | undefined) ?? printedRecord(cell.trim(), LONGEST_PRINTED) ?? cell;
}

/** A chat in any usual layout. Undefined where the cell is none. */
export function readMessages(cell: Cell | undefined): Message[] | undefined {
  const list = unprintList(cell);
  if (typeof list !== 'object') return undefined;
  const messages = [list].flat().map(readMessage);
  return messages.length > 0 && messages.every((message) => message !== undefined) ? messages : undefined;
}

/** Most APIs take one system prompt, before all else. With no user's turn, the last of them is what is asked. */
function putSystemFirst(messages: Message[]): Message[] {
  const isAsked = messages.some(({ role }) => role === 'user');
  const isOnlyExamples =
    isAsked && messages.at(-1)?.role === 'system' && messages.at(-2)?.role === 'assistant';
  const asking = isAsked && !isOnlyExamples ? undefined : messages.findLast(({ role }) => role === 'system');
  const cast = messages.map((message) => (message === asking ? { ...message, role: 'user' } : message));
  return cast.toSorted((a, b) => Number(b.role === 'system') - Number(a.role === 'system'));
}

/** The table with its questions' chats in one layout, and a reference that is the assistant's message as text. */
export function tidyChats(table: Table, question: string, reference: string | undefined): Table {
  const tidyRow = (row: Row): Row => {
    const asked = readMessages(getCell(row, question));
    if (!asked) return row;
    const tidied: Cells = { [question]: putSystemFirst(asked) };
    const [reply, ...more] = (reference && readMessages(getCell(row, reference))) || [];
    if (reference && reply?.role === 'assistant' && more.length === 0) tidied[reference] = reply.content;
    return {
      ...row,
      cells: { ...row.cells, ...tidied },
      written: row.written && { ...row.written, ...tidied },
    };
  };
  return { ...table, rows: table.rows.map(tidyRow) };
}
