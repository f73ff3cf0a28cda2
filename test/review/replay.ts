import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { takeSample } from '../../src/editions/2/review/order.js';
import { measureReviewed } from '../../src/editions/2/review/rates.js';
import type { Basis, Interval, MeasuredArm, Metric } from '../../src/editions/edition.js';
import { listBlindItems, recordDraw } from '../../src/review/draw.js';
import { sealLabels } from '../../src/review/seal.js';
import { prepareSheet, readSheet } from '../../src/review/sheet.js';
import { runStudies } from '../../src/run/run-studies.js';
import { withStudies } from '../../src/run/session.js';
import { type GatedStudy, gatePlan } from '../../src/run/standing.js';
import type { Label } from '../../src/schema/review.js';
import { readRows } from '../editions/rules/measure.js';

export const DATASETS = { FinanceBench: 'financebench/answers.jsonl', EVOUNA: 'evouna/nq.jsonl' };
const SIZE = 50;

interface Answer {
  response: string;
  label: Label;
}

/** How often each interval held the share that people called correct. */
export interface Coverage {
  arm: string;
  byGrader: boolean;
  /** The review that was really drawn, filled in and sealed; then the share of many further draws. */
  bySheet: boolean;
  byDraws: number;
}

const toLines = (rows: unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Each system of a dataset becomes an arm that repeats its recorded answers. Gives them, by arm and question. */
function writeStudy(root: string, data: string, path: string): Map<string, Map<string, Answer>> {
  const questions = new Map<string, object>();
  const arms = new Map<string, Map<string, Answer>>();
  for (const row of readRows(data, path)) {
    const [id = '', system = ''] = String(Reflect.get(row, 'id')).split('/');
    const arm = system.replace(/[^\w-]/g, '-');
    questions.set(id, { id, question: row.question, reference: row.reference });
    if (row.response.trim()) arms.set(arm, (arms.get(arm) ?? new Map()).set(id, row));
  }
  // A blank or missing answer would void a run, so its question is left out for every arm.
  for (const id of questions.keys()) {
    if ([...arms.values()].every((answers) => answers.has(id))) continue;
    for (const map of [questions, ...arms.values()]) map.delete(id);
  }
  const folder = join(root, 'content/replay');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'questions.jsonl'), toLines([...questions.values()]));
  const settings = [...arms].map(([arm, answers]) => {
    const said = JSON.stringify(Object.fromEntries([...answers].map(([id, { response }]) => [id, response])));
    writeFileSync(
      join(folder, `${arm}.mjs`),
      `const said = ${said};\nexport default ({ id }) => said[id];\n`,
    );
    return [arm, { kind: 'module', module: `${arm}.mjs`, deterministic: true, minMsPerRow: 0 }];
  });
  const study = { dataset: 'questions.jsonl', arms: Object.fromEntries(settings) };
  writeFileSync(join(folder, 'study.yaml'), JSON.stringify(study));
  return arms;
}

/** Draws, writes the sheet, fills it with the people's labels and seals it. */
async function reviewBySheet(gated: GatedStudy, arms: Map<string, Map<string, Answer>>): Promise<void> {
  const { plan } = gated;
  const path = join(plan.root, 'sheet.jsonl');
  const write = await prepareSheet(path);
  await recordDraw(gated, SIZE);
  const items = await listBlindItems(await gatePlan(plan, 'author'));
  write(items);
  const rows = readFileSync(path, 'utf8').trim().split('\n');
  const filled = items.map(({ question, answer }, at) => {
    const given = [...arms.values()].map((answers) => answers.get(question.id));
    return {
      ...JSON.parse(rows[at] ?? ''),
      label: given.find((one) => one?.response.trim() === answer)?.label,
    };
  });
  writeFileSync(path, toLines(filled));
  await sealLabels(
    plan,
    { by: "the dataset's labellers", kind: 'person' },
    (await readSheet(path, () => true)).marks,
  );
}

/** Only the seed differs between these draws, as it would had the runs been made again. */
function drawAgain(
  gated: GatedStudy,
  arm: MeasuredArm,
  answers: Map<string, Answer>,
  seed: string,
): Interval {
  const { plan, roster, rounds } = gated;
  const basis = rounds.find((round) => round.arm === arm.id)?.basis as Basis;
  const rows = takeSample(basis, seed, new Set(), SIZE).map((row) => {
    const { label } = answers.get(plan.set.questions[row.index]?.id ?? '') ?? {};
    return { ...row, item: '', label, voters: [], isUnanimous: true };
  });
  const input = { ...plan, roster, rounds, arms: [arm], withhold: () => undefined };
  const metric = arm.metrics.find(({ id }) => id === 'correct') as Metric;
  return measureReviewed({ input, arm, basis, draw: { seq: 0, size: SIZE, rows } }, metric, '')
    ?.draft as Interval;
}

/** Replays a dataset's systems in a new workspace at `root`, and reviews them with its people's labels. */
export function replay(root: string, data: string, path: string, draws: number): Promise<Coverage[]> {
  const arms = writeStudy(root, data, path);
  return withStudies(root, 'replay', async (plans) => {
    await runStudies(plans);
    const coverage: Coverage[] = [];
    for (const plan of plans) {
      await reviewBySheet(await gatePlan(plan, 'author'), arms);
      const gated = await gatePlan(plan, 'public');
      for (const arm of gated.measured) {
        const answers = arms.get(arm.id) ?? new Map<string, Answer>();
        const truth = [...answers.values()].filter(({ label }) => label === 'correct').length / answers.size;
        const holds = ({ lower = 1, upper = 0 }: Partial<Interval> = {}): boolean =>
          lower <= truth && truth <= upper;
        const claim = (metric: string) => gated.report.claims.find(({ id }) => id === `${arm.id}.${metric}`);
        const again = Array.from({ length: draws }, (_, at) =>
          drawAgain(gated, arm, answers, `${arm.id} ${at}`),
        );
        coverage.push({
          arm: arm.id,
          byGrader: holds(claim('correct')),
          bySheet: holds(claim('reviewed_correct')),
          byDraws: again.filter(holds).length / draws,
        });
      }
    }
    return coverage;
  });
}
