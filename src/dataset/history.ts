import type { Turn } from '../schema/conversation.js';
import { TercetError } from '../schema/error.js';
import { cellToText } from './cell-text.js';
import { isTurn, type Message, readMessages, unprintList } from './chats.js';
import { type Columns, findColumn, getCell, givenColumn } from './columns.js';
import type { Reading } from './reading.js';
import type { Cell, Row, Table } from './table.js';
import { quoted } from './wording.js';

const SYSTEM = ['systemprompt', 'systemmessage', 'systeminstruction', 'systeminstructions', 'sysprompt'];
const HISTORY = ['history', 'chathistory', 'conversationhistory', 'messagehistory', 'previousturns'];
/** Beside a column of questions, these hold the whole chat: the question too, and often its answer. */
const WHOLE_CHAT = ['messages', 'conversations', 'conversation'];

/** Messages, or pairs of what the user said and what the assistant replied. Undefined where it is neither. */
function readEarlier(cell: Cell | undefined): Message[] | undefined {
  const list = unprintList(cell);
  if (cellToText(list) === '') return [];
  const isPair = (item: Cell): item is Cell[] => Array.isArray(item) && item.length === 2;
  if (!Array.isArray(list) || !list.every(isPair)) return readMessages(list);
  return list.flatMap(([said, replied]) => [
    { role: 'user', content: cellToText(said) },
    { role: 'assistant', content: cellToText(replied) },
  ]);
}

const findQuestion = (messages: Message[], question: string): number =>
  messages.findLastIndex(({ role, content }) => role === 'user' && content === question);

/** A column called `system` may as well name a product or an organ, so it must hold sentences. */
function guessSystem({ rows }: Table, free: string[]): string | undefined {
  const bare = findColumn(free, ['system']);
  const texts = bare === undefined ? [] : rows.flatMap((row) => cellToText(getCell(row, bare)) || []);
  const sentences = texts.filter((text) => /\s\S+\s+\S+\s|\s\S+[.!?:]$|[。，]/.test(text.slice(0, 200)));
  return findColumn(free, SYSTEM) ?? (2 * sentences.length > texts.length ? bare : undefined);
}

function guessHistory({ rows }: Table, free: string[], question: string): string | undefined {
  const own = findColumn(free, HISTORY);
  if (own !== undefined && rows.some((row) => readEarlier(getCell(row, own))?.length)) return own;
  const whole = findColumn(free, WHOLE_CHAT);
  const holdsQuestion = (row: Row): boolean =>
    findQuestion(readMessages(getCell(row, whole ?? '')) ?? [], cellToText(getCell(row, question))) >= 0;
  return whole !== undefined && rows.every(holdsQuestion) ? whole : undefined;
}

/** The columns of system prompts and of earlier turns, given or guessed. An empty name turns a guess off. */
export function findHistoryColumns(
  table: Table,
  columns: Columns,
  settings: Reading,
  file: string,
): Pick<Columns, 'system' | 'history'> {
  const { system, history } = settings.columns ?? {};
  const { groupBy, clusterBy, unanswerableWhen } = settings;
  const taken = [...Object.values(columns).flat(), groupBy, clusterBy, unanswerableWhen?.column];
  const free = table.columns.filter((column) => !taken.includes(column));
  const found = {
    system: system
      ? givenColumn(table, system, 'columns.system', file)
      : (system ?? guessSystem(table, free)),
    history: history
      ? givenColumn(table, history, 'columns.history', file)
      : (history ?? guessHistory(table, free, columns.question)),
  };
  return Object.fromEntries(Object.entries(found).filter(([, column]) => column));
}

function refuseHistory(what: string, where: string): TercetError {
  return new TercetError({
    code: 'unsupported-dialogue',
    what,
    where,
    fix:
      'Write each earlier turn as { "role": "user" or "assistant", "content": TEXT }. ' +
      'To ask the last message alone, set `columns: { history: "" }`.',
  });
}

/** One system prompt, then the turns in order. Undefined where nothing comes before the question. */
export function gatherHistory(messages: Message[]): Turn[] | undefined {
  const turns = messages.filter(isTurn).filter(({ content }) => content !== '');
  const prompts = new Set(turns.filter(({ role }) => role === 'system').map(({ content }) => content));
  const spoken = turns.filter(({ role }) => role !== 'system');
  if (prompts.size > 0) spoken.unshift({ role: 'system', content: [...prompts].join('\n\n') });
  return spoken.length > 0 ? spoken : undefined;
}

/** Makes the function that reads what comes before a row's question. */
export function historyReader(
  columns: Columns,
  settings: Reading,
  file: string,
): (row: Row, question: string) => Turn[] | undefined {
  const { system, history } = columns;
  const isWhole = history !== undefined && findColumn([history], HISTORY) === undefined;
  const cutBefore = (messages: Message[], question: string, anywhere: boolean): Message[] => {
    const place = findQuestion(messages, question);
    return place >= 0 && (anywhere || place === messages.length - 1) ? messages.slice(0, place) : messages;
  };
  const isWanted = ({ role }: Message): boolean =>
    settings.columns?.[role === 'system' ? 'system' : 'history'] !== '';

  return (row, question) => {
    const chat = readMessages(getCell(row, columns.question));
    if (!chat && system === undefined && history === undefined) return undefined;
    const where = `${file}, ${row.where}`;
    const earlier = history === undefined ? [] : readEarlier(getCell(row, history));
    if (!earlier) throw refuseHistory(`${quoted(history ?? '')} holds no list of turns.`, where);
    const messages = [
      ...(system === undefined ? [] : [{ role: 'system', content: cellToText(getCell(row, system)) }]),
      ...cutBefore(earlier, question, isWhole),
      ...cutBefore(chat ?? [], question, true),
    ].filter(isWanted);
    const odd = messages.find((message) => !isTurn(message));
    if (!odd || settings.isAnswered) return gatherHistory(messages);
    const what = odd.role === 'tool' ? 'uses a tool' : `has the role ${quoted(odd.role)}`;
    throw refuseHistory(
      `An earlier turn ${what}. An arm is sent only what a user and an assistant said.`,
      where,
    );
  };
}
