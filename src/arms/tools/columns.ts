import { z } from 'zod';
import { asRecord, isRecord, parseJson } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import { ToolSignature } from '../../schema/question.js';
import { CannedResult } from '../../schema/tools.js';
import type { ArmInput } from '../responder.js';
import { type Offered, offeredAs } from './offer.js';

/** A CSV cell holds JSON as text. */
const unpacked = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;

export const readCell = (asked: ArmInput, column: string): string =>
  `question ${JSON.stringify(asked.id)}, column "${column}"`;

/** The tools that a question's column lists: names of the study's tools, or whole signatures. */
export function toolsInColumn(asked: ArmInput, column: string): (string | Offered)[] {
  const cell = unpacked(asked.fields?.[column]) ?? [];
  const entries = typeof cell === 'string' ? cell.split(/[\s,;|]+/).filter(Boolean) : [cell].flat();
  return entries.map(unpacked).map((entry) => {
    if (typeof entry === 'string') return entry;
    const signature = ToolSignature.safeParse(asRecord(entry).function ?? entry);
    if (signature.success) return offeredAs(signature.data.name, signature.data);
    throw new TercetError({
      code: 'bad-tool',
      what: 'This is not a list of tools.',
      where: readCell(asked, column),
      fix: 'List names, or objects with a name, a description and parameters.',
    });
  });
}

/** The canned results that a question's column holds. Each tool has an entry, a list of them, or just a result. */
export function resultsInColumn(asked: ArmInput, column: string): Map<string, CannedResult[]> {
  const cell = unpacked(asked.fields?.[column]) || {};
  const problem = (what: string): TercetError =>
    new TercetError({
      code: 'bad-tool-results',
      what,
      where: readCell(asked, column),
      fix: 'Write them by tool, as in {"lookup": "open at 9", "book": {"error": "Refused."}}.',
    });
  if (!isRecord(cell)) throw problem('These are not results by tool.');
  const isEntry = (value: unknown): boolean =>
    ['result', 'error', 'sequence'].some((key) => key in asRecord(value));
  return new Map(
    Object.entries(cell).map(([name, given]) => {
      const listed = [given].flat();
      const entries = z.array(CannedResult).safeParse(listed.some(isEntry) ? listed : [{ result: given }]);
      if (!entries.success)
        throw problem(`The results of "${name}" are not valid: ${entries.error.issues[0]?.message}.`);
      return [name, entries.data];
    }),
  );
}
