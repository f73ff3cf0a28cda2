import { asList, asNumber, asRecord, asString, isRecord } from '../../digest/json.js';
import type { Edition } from '../edition.js';

// The first key that is present wins. They are those of LangChain, LlamaIndex, Haystack and the usual indexes.
const TEXT_KEYS = 'text page_content pageContent content contents passage chunk chunk_text snippet'.split(
  ' ',
);
const SOURCE_KEYS = 'source file_name filename file_path file path url uri title document doc_id'.split(' ');
const PAGE_KEYS = 'page_label page_number pageNumber page'.split(' ');
/** Keys under which a passage's own object, or its metadata, may lie. */
const INNER_KEYS = 'node document kwargs payload _source text_resource metadata meta loc'.split(' ');
const DEEPEST = 3;

type Fields = Record<string, unknown>;

interface Passage {
  text: string;
  origin: { source?: string; page?: string };
}

/** An object and those within it, the outermost first. */
function listLayers(passage: Fields): Fields[] {
  const layers = [passage];
  for (let depth = 0, last = layers; depth < DEEPEST; depth++) {
    last = last.flatMap((layer) => INNER_KEYS.map((key) => layer[key]).filter(isRecord));
    layers.push(...last);
  }
  return layers;
}

function findValue(
  layers: Fields[],
  keys: string[],
  read: (value: unknown) => string | undefined,
): string | undefined {
  for (const layer of layers) {
    for (const key of keys) {
      const found = read(layer[key]);
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

/** A string, `{ text }`, or a list of those as OpenAI's vector stores give. */
function readText(value: unknown): string | undefined {
  const parts = (Array.isArray(value) ? value : [value]).map((part) => (isRecord(part) ? part.text : part));
  return parts.length > 0 && parts.every((part) => typeof part === 'string') ? parts.join('\n') : undefined;
}

const readLabel = (value: unknown): string | undefined => asString(value) ?? asNumber(value)?.toString();

function readPassage(given: unknown): Passage | undefined {
  // A search "with scores" gives pairs.
  const item = Array.isArray(given) && given.length === 2 && typeof given[1] === 'number' ? given[0] : given;
  if (typeof item === 'string') return { text: item, origin: {} };
  const layers = listLayers(asRecord(item));
  const text = findValue(layers, TEXT_KEYS, readText);
  if (text === undefined) return undefined;
  const source = findValue(layers, SOURCE_KEYS, readLabel);
  return { text, origin: { source, page: findValue(layers, PAGE_KEYS, readLabel) } };
}

/** What a program says it retrieved. A fault names no key or text of the reply, since a ledger may hold it. */
function readPassages({ retrieved, passages: alias }: Fields = {}): { passages: Passage[]; fault?: string } {
  // A number under the older name is only a count.
  const given = retrieved ?? (typeof alias === 'number' ? undefined : alias) ?? [];
  if (!Array.isArray(given)) return { passages: [], fault: '"retrieved" is not a list of passages' };
  const all = asList(given).map(readPassage);
  const passages = all.filter((passage): passage is Passage => Boolean(passage?.text));
  const unread = all.indexOf(undefined);
  if (unread < 0) return { passages };
  const fault = `passage ${unread + 1} of "retrieved" is neither text nor an object such as {source, page, text}`;
  return { passages, fault };
}

const hasPassages = (extras?: Fields): boolean => (extras?.retrieved ?? extras?.passages) !== undefined;

/** A passage may be an object that names its source and page. One of any other shape makes its row unreadable. */
export function withPassages(edition: Edition): Edition {
  return {
    ...edition,
    readReply(protocol, raw) {
      const reply = edition.readReply(protocol, raw);
      if (!hasPassages(reply.extras)) return reply;
      const { passages } = readPassages(reply.extras);
      const retrieved = passages.map(({ text }) => text);
      return { ...reply, retrieved, origins: passages.map(({ origin }) => origin) };
    },
    readAnswer(reply, arm) {
      const answer = edition.readAnswer(reply, arm);
      const fault = hasPassages(reply.extras) && readPassages(reply.extras).fault;
      return fault ? { ...answer, unreadable: fault } : answer;
    },
  };
}
