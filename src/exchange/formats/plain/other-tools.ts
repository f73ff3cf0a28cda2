import { getCell, type Table } from '../../../dataset/index.js';
import { TercetError } from '../../../schema/error.js';

/** Tools without a reader of their own: the paths that tell them, and the options that read them. */
const TOOLS: { name: string; paths: string[]; how: string }[] = [
  {
    name: "lighteval's details",
    paths: ['doc.query', 'model_response'],
    how: '--question doc.query --response model_response.text --scorer metric.METRIC',
  },
  {
    name: "lighteval's older details",
    paths: ['full_prompt', 'predictions', 'metrics'],
    how: '--question example --reference gold --response predictions --scorer metrics.METRIC',
  },
  {
    name: "the output of OpenAI's Batch API",
    paths: ['custom_id', 'response.body'],
    how: '--id custom_id --response response.body, into a study that has the questions',
  },
  {
    name: 'the samples of Every Eval Ever',
    paths: ['sample_id', 'input.raw', 'evaluation.is_correct'],
    how: '--question input.raw --reference input.reference --response output.raw --scorer evaluation.is_correct',
  },
];

/** A guess at the columns of these files would be wrong, so their user is told which to name. */
export function refuseOtherTool({ rows: [row] }: Table, file: string): void {
  const tool = row && TOOLS.find(({ paths }) => paths.every((path) => getCell(row, path) !== undefined));
  if (!tool) return;
  const [metric = 'METRIC'] = Object.keys(row.cells.metric ?? row.cells.metrics ?? {});
  const how = tool.how.replace('METRIC', /^[\w@:=-]+$/.test(metric) ? metric : 'NAME');
  throw new TercetError({
    code: 'unknown-format',
    what: `The file looks like ${tool.name}, for which tercet has no reader of its own.`,
    where: file,
    fix: `Import it as a plain file, with --arm NAME ${how}.`,
  });
}
