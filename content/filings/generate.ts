// Writes questions.jsonl: `npx tsx content/filings/generate.ts`. The seed fixes every byte.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SEED = 148;
const FILINGS = 37;
const QUESTIONS_EACH = 4;
const UNANSWERABLE = 46;
const ITEMS_EACH = 5;

/** Each line item, with its range as a share of revenue. */
const ITEMS = {
  revenue: [1, 1],
  'cost of sales': [0.52, 0.74],
  'operating cash flow': [0.16, 0.24],
  'capital spending': [0.05, 0.11],
  debt: [0.34, 0.49],
  cash: [0.12, 0.15],
  'net income': [0.06, 0.14],
  'research spending': [0.04, 0.09],
  inventory: [0.25, 0.32],
} as const;
type Item = keyof typeof ITEMS;

const DIFFERENCES: [name: string, from: Item, less: Item][] = [
  ['gross profit', 'revenue', 'cost of sales'],
  ['free cash flow', 'operating cash flow', 'capital spending'],
  ['net debt', 'debt', 'cash'],
];

const STARTS =
  'Brax Cald Dorv Fenn Gald Harv Jorn Kelv Lorn Marl Norv Orl Pell Quen Rask Tarn Velm Wend'.split(' ');
const ENDS = 'ick ora ith amer ovia undy erra'.split(' ');
const TRADES = 'Freight Foods Optics Mills Marine Paper Tools Glass Water Motors'.split(' ');

export interface Row {
  id: string;
  question: string;
  context: string;
  reference: string | null;
  answerable: boolean;
  company: string;
  type: 'lookup' | 'calculation';
}

export function generate(): Row[] {
  // Park and Miller's generator: its products stay exact in a double.
  let state = SEED;
  const random = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const shuffled = <T>(list: readonly T[]): T[] =>
    list
      .map((item) => ({ item, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)] as T;

  const names = shuffled(STARTS.flatMap((start) => ENDS.map((end) => start + end)));
  const gaps = shuffled(
    Array.from({ length: FILINGS }, (_, index) => (index < UNANSWERABLE - FILINGS ? 2 : 1)),
  );

  return gaps.flatMap((unanswerable, filing) => {
    const company = `${names[filing]} ${pick(TRADES)}`;
    const year = 2021 + Math.floor(random() * 4);
    // One difference can be worked out, and another lacks one of its two parts.
    const [whole, broken] = shuffled(DIFFERENCES) as [(typeof DIFFERENCES)[0], (typeof DIFFERENCES)[0]];
    const [half, lacking] = shuffled([broken[1], broken[2]]) as [Item, Item];
    const needed: Item[] = [whole[1], whole[2], half];
    const others = shuffled(Object.keys(ITEMS) as Item[]).filter(
      (item) => ![...needed, lacking].includes(item),
    );
    const shown = shuffled([...needed, ...others.splice(0, ITEMS_EACH - needed.length)]);

    const revenue = 320 + random() * 660;
    const figures = new Map<Item, number>();
    for (const item of shown) {
      const [least, most] = ITEMS[item];
      let figure = Math.round(revenue * (least + random() * (most - least)));
      while ([...figures.values()].includes(figure)) figure++;
      figures.set(item, figure);
    }
    const lines = shown.map(
      (item) => `${item[0]?.toUpperCase()}${item.slice(1)} was $${figures.get(item)} million.`,
    );
    const context = `${company}, annual report for ${year}. ${lines.join(' ')}`;

    // Both kinds of question come from these two templates, so the wording gives nothing away.
    const ask = (what: string, figure: number | undefined, type: Row['type']): Omit<Row, 'id'> => ({
      question: `What was ${company}'s ${what} in ${year}?`.replace(/s's /, "s' "),
      context,
      reference: figure === undefined ? null : `$${figure} million`,
      answerable: figure !== undefined,
      company,
      type,
    });
    const lookup = (item: Item): Omit<Row, 'id'> => ask(item, figures.get(item), 'lookup');
    const calculation = ([name, from, less]: (typeof DIFFERENCES)[0]): Omit<Row, 'id'> => {
      const [a, b] = [figures.get(from), figures.get(less)];
      return ask(`${name} (${from} minus ${less})`, a && b && a - b, 'calculation');
    };
    const some = (count: number, lookups: Item[], sum: (typeof DIFFERENCES)[0]): Omit<Row, 'id'>[] => {
      const rows = shuffled(lookups).slice(0, count).map(lookup);
      // A quarter of each kind are calculations.
      return random() < count / 4 ? [calculation(sum), ...rows.slice(1)] : rows;
    };
    const rows = [
      ...some(QUESTIONS_EACH - unanswerable, shown, whole),
      ...some(unanswerable, [lacking, ...others], broken),
    ];
    return shuffled(rows).map((row, index) => ({
      id: `f${String(filing + 1).padStart(2, '0')}-${index + 1}`,
      ...row,
    }));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const lines = generate().map((row) => `${JSON.stringify(row)}\n`);
  writeFileSync(new URL('questions.jsonl', import.meta.url), lines.join(''));
}
