import { isRecord } from '../digest/json.js';

export const REDACTED = '[redacted]';
const MAX_MESSAGE = 600;

export interface Redactor {
  /** For errors: one short line, with no secret. */
  message(text: string): string;
  /** For replies: the same value, unless a string in it holds a secret. */
  value(value: unknown): unknown;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function listForms(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    json,
    json.replaceAll('/', '\\/'),
    json.replace(/[<>&+=']|[^ -~]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
    encodeURIComponent(Buffer.from(secret).toString()),
    secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ];
}

function buildPattern(secrets: string[]): RegExp | undefined {
  const forms = [...new Set(secrets.flatMap(listForms))].sort((a, b) => b.length - a.length);
  return forms.length > 0 ? new RegExp(forms.map(escapeRegExp).join('|'), 'g') : undefined;
}

// A dummy key such as "anything" or "1234" may be part of a real answer, and an answer must stay as it came.
const isDistinctive = (secret: string): boolean =>
  secret.length >= 6 && !/^([A-Za-z][a-z]{0,10}|[A-Z]{1,7}|\d{1,7})$/.test(secret);

function replaceEverywhere(value: unknown, pattern: RegExp): unknown {
  if (typeof value === 'string') return value.replace(pattern, REDACTED);
  if (Array.isArray(value)) return value.map((item) => replaceEverywhere(item, pattern));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key.replace(pattern, REDACTED),
      replaceEverywhere(item, pattern),
    ]),
  );
}

/** `harmless` values, such as an API's version, are hidden in errors and left alone in answers. */
export function redactor(secrets: string[], harmless: string[] = []): Redactor {
  const inErrors = buildPattern([...secrets, ...harmless].filter((secret) => secret.length >= 4));
  const inAnswers = buildPattern(secrets.filter(isDistinctive));
  return {
    message(text) {
      const line = (inErrors ? text.replace(inErrors, REDACTED) : text)
        .slice(0, MAX_MESSAGE * 8)
        // Some servers echo both ends of a key around a row of stars.
        .replace(/[\w-]{2,}\*{3,}[\w-]*/g, REDACTED)
        .replace(/(?<=:\/\/)[^\s/@]+@/g, '')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim();
      return line.length > MAX_MESSAGE ? `${line.slice(0, MAX_MESSAGE)}…` : line;
    },
    value: (value) =>
      inAnswers && (JSON.stringify(value) ?? '').search(inAnswers) >= 0
        ? replaceEverywhere(value, inAnswers)
        : value,
  };
}
