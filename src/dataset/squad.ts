import { type Cell, type Cells, isCells } from './table.js';

function hasList<Key extends string>(
  value: Cell | undefined,
  key: Key,
): value is Cells & Record<Key, Cell[]> {
  return isCells(value) && Array.isArray(value[key]);
}

/** Whether these are SQuAD's articles, or its paragraphs alone. */
export function isSquad(items: Cell[]): boolean {
  return items.some(
    (item) =>
      hasList(item, 'qas') ||
      (hasList(item, 'paragraphs') && item.paragraphs.some((inner) => hasList(inner, 'qas'))),
  );
}

/** One row a question, with its paragraph's and article's values beside its own. */
export function* squadRows(items: Cell[], above: Cells = {}, place = ''): Generator<[string, Cell]> {
  for (const [index, item] of items.entries()) {
    if (hasList(item, 'paragraphs')) {
      const { paragraphs, id: _, ...article } = item;
      yield* squadRows(paragraphs, article, `article ${index + 1}, `);
    } else if (hasList(item, 'qas')) {
      const { qas, id: _, ...paragraph } = item;
      for (const [number, qa] of qas.entries()) {
        const where = `${place}paragraph ${index + 1}, question ${number + 1}`;
        yield [where, isCells(qa) ? { ...above, ...paragraph, ...qa } : qa];
      }
    } else if (!isCells(item) || !('header' in item)) {
      // MRQA files start with a header; anything else is a broken entry, which the caller names.
      yield [`${place}item ${index + 1}`, item];
    }
  }
}
