import { relative, resolve } from 'node:path';
import type { ArmContext } from '../arms/index.js';
import { readQuestions } from '../dataset/index.js';
import { quoted } from '../dataset/wording.js';
import { sameValue } from '../digest/canonical.js';
import { asList, asRecord, asText, parseJson } from '../digest/json.js';
import type { Edition } from '../editions/edition.js';
import { describeMove } from '../editions/index.js';
import type { Example, Examples, Turn } from '../schema/conversation.js';
import { TercetError } from '../schema/error.js';
import type { Question } from '../schema/question.js';
import type { ArmSettings } from '../schema/run.js';
import type { Study } from '../schema/study.js';
import type { LoadedStudy } from '../store/workspace.js';
import { requireWholeExamples } from './example-faults.js';

/** A question to be shown with its answer. `working` is its reference as the file has it, where that is more. */
type Shown = Question & { file: string; working?: string };

const ANSWER_KEYS = ['answer', 'final_answer', 'finalAnswer'];

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.?!:]+$|\s+/g, '');

const listSpoken = ({ history }: Question): Turn[] | undefined => {
  const turns = history?.filter(({ role }) => role !== 'system');
  return turns?.length ? turns : undefined;
};

/** Many questions share their words, and differ in their options, record or earlier turns. */
function isSameQuestion(example: Question, question: Question): boolean {
  const describe = (one: Question): unknown[] => [
    one.context && plain(one.context),
    one.choices?.map(plain).sort(),
    listSpoken(one)?.map(({ content }) => plain(content)),
  ];
  const others = describe(question);
  return describe(example).every((part, at) => !part || !others[at] || sameValue(part, others[at]));
}

function refuseQuestions(examples: Shown[], questions: Question[]): void {
  const texts = examples.map(({ question }) => plain(question));
  for (const question of questions) {
    const text = plain(question.question);
    const place = examples.findIndex((one, at) => texts[at] === text && isSameQuestion(one, question));
    if (place < 0) continue;
    throw new TercetError({
      code: 'example-is-question',
      what: `Example ${place + 1} is also the question ${quoted(question.id)}: ${quoted(question.question)}.`,
      where: examples[place]?.file,
      fix: 'An arm would be shown its answer. Take it out of the examples, or out of the dataset.',
    });
  }
}

async function readExamples(
  { root, dir, study, file: yaml }: LoadedStudy,
  { path, count }: Examples,
  key: string[],
  edition: number,
): Promise<Shown[]> {
  const refuse = (what: string, fix: string): TercetError =>
    yaml.error(key, { code: 'bad-examples', what, fix });
  if (path === undefined) throw refuse('The examples have no file.', 'Write { path: dev.csv, count: 5 }.');
  if (study.kind === 'tool-judgment')
    throw refuse('A study of tool judgment has no answers to show as examples.', 'Remove `examples`.');
  const whole = resolve(dir, path);
  const file = relative(root, whole).startsWith('..') ? path : relative(root, whole);
  const settings = { ...study.dataset, sample: undefined, sheet: undefined, edition };
  const { questions } = await readQuestions(whole, settings, file);
  if (count !== undefined && count > questions.length)
    throw refuse(`${count} examples are asked for, and ${file} has ${questions.length}.`, 'Lower `count`.');
  const { questions: worked } = await readQuestions(whole, { ...settings, referenceAfter: '' }, file);
  return questions.slice(0, count).map((question, index) => {
    const [working] = [worked[index]?.reference ?? []].flat();
    return { ...question, file, working: working === [question.reference].flat()[0] ? undefined : working };
  });
}

function writeAnswer({ reference }: Shown, { access }: ArmSettings, { grader }: Study): string {
  const refusal = access === 'context' ? 'The record does not show it.' : 'I cannot tell.';
  return [reference ?? []].flat()[0] ?? grader.refusals?.[0] ?? refusal;
}

/** The answer as this arm must give its own. A key beside the answer comes from the column of that name. */
function shapeAnswer(example: Shown, settings: ArmSettings, study: Study): Example['answer'] {
  const answer = writeAnswer(example, settings, study);
  const { working, fields = {}, answerable } = example;
  if (settings.answerIn === 'text') {
    const mark = answerable ? study.grader.answerAfter : undefined;
    if (mark === undefined || working?.includes(mark)) return working ?? answer;
    return [working, `${mark.trimEnd()} ${answer}`].filter(Boolean).join('\n');
  }
  const usual = {
    answer: {},
    ...(settings.access === 'context' && { quotes: { type: 'array' }, calculation: {} }),
  };
  const properties = Object.entries(asRecord(settings.schema?.properties ?? usual));
  const names = properties.map(([name]) => name);
  const key = ANSWER_KEYS.find((name) => names.includes(name)) ?? (names.length === 1 ? names[0] : 'answer');
  const implied = { quotes: [], calculation: '', solvable: answerable, answerable, reasoning: working };
  const values = properties.flatMap(([name, property]) => {
    const types = [asRecord(property).type ?? 'string'].flat();
    const given = name === key ? answer : (fields[name] ?? asRecord(implied)[name]);
    if (name === key && !answerable && types.includes('null')) return [[name, null]];
    if (given === undefined || typeof given !== 'string') return given === undefined ? [] : [[name, given]];
    if (types.includes('string')) return [[name, given]];
    const parsed = parseJson(given);
    return [
      [
        name,
        types.includes('array') && !Array.isArray(parsed) ? asList(given && [given]) : (parsed ?? given),
      ],
    ];
  });
  return Object.fromEntries(values.length > 0 ? values : [['answer', answer]]);
}

function showToArm(
  example: Shown,
  settings: ArmSettings,
  { study, armId }: ArmContext,
  edition: Edition,
): Example {
  const { id, question, choices, context, fields = {}, file } = example;
  const refuse = (what: string): TercetError =>
    new TercetError({
      code: 'bad-examples',
      what: `The example ${quoted(id)} cannot be shown to the arm ${armId}: ${what}.`,
      where: file,
      fix: 'Give the file a column of that name, with a value that fits, or set `examples: { count: 0 }` on the arm.',
    });
  const isTools = (name: string): boolean =>
    [study.tools?.offerColumn, study.tools?.resultsColumn].includes(name);
  const columns = (settings.columns ?? []).filter((name) => !isTools(name));
  const lacking = columns.find((name) => !Object.hasOwn(fields, name));
  if (lacking !== undefined && !settings.tools) throw refuse(`it has no ${quoted(lacking)}`);
  const answer = shapeAnswer(example, settings, study);
  if (settings.answerIn !== 'text') {
    const reply = edition.readReply('program', asText(answer));
    const { unreadable } = edition.readAnswer(reply, { ...settings, answerIn: 'json' });
    if (unreadable) throw refuse(`in its answer, ${unreadable}`);
  }
  return {
    id,
    question,
    choices,
    history: listSpoken(example),
    context: settings.access === 'context' ? context : undefined,
    fields:
      columns.length > 0
        ? Object.fromEntries(columns.map((name) => [name, fields[name] ?? null]))
        : undefined,
    answer,
  };
}

/** Reads the study's examples, and makes the function that adds an arm's own to its measured settings. */
export async function planExamples(
  loaded: LoadedStudy,
  questions: Question[],
  edition: Edition,
): Promise<(settings: ArmSettings, context: ArmContext) => ArmSettings> {
  const { study, file } = loaded;
  const common = study.dataset.examples ?? study.examples;
  const byArm = new Map<string, Shown[]>();
  const byFile = new Map<string, Shown[]>();
  for (const [id, arm] of Object.entries(study.arms)) {
    const wanted = { ...common, ...arm.examples };
    if (arm.kind === 'imported' || !(common ?? arm.examples) || wanted.count === 0) continue;
    const key = arm.examples
      ? ['arms', id, 'examples']
      : study.examples
        ? ['examples']
        : ['dataset', 'examples'];
    if (edition.number === 1) {
      const what = 'Edition 1 of the rules has no examples.';
      throw file.error(key, { code: 'older-edition', what, fix: describeMove(loaded.id) });
    }
    const name = JSON.stringify([wanted.path, wanted.count]);
    const examples = byFile.get(name) ?? (await readExamples(loaded, wanted, key, edition.number));
    if (!byFile.has(name)) refuseQuestions(examples, questions);
    byFile.set(name, examples);
    byArm.set(id, examples);
  }
  return (settings, context) => {
    const examples = byArm.get(context.armId)?.map((one) => showToArm(one, settings, context, edition));
    if (examples) requireWholeExamples(settings, examples, file.place(['arms', context.armId, 'system']));
    // The round trip drops what is undefined, so this equals what settings.json gives back.
    return examples ? { ...settings, examples: JSON.parse(JSON.stringify(examples)) } : settings;
  };
}
