import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { ROOT } from '../support/needs.js';

/** Written by Inspect itself: three questions, three epochs, and 2, 2 and 1 right. */
export const MOCK = join(ROOT, 'test/fixtures/imports/mock');

export function inspectLog(change = (_log) => {}) {
  const log = JSON.parse(readFileSync(`${MOCK}.json`, 'utf8'));
  change(log);
  return log;
}

export const modelEvent = (sample) => sample.events.find(({ event }) => event === 'model');

/** A log in the layout of a .eval file, with deflate. */
export function inspectArchive({ samples, ...header }, headerName = 'header.json') {
  const entries = [
    [headerName, header],
    ...samples.map((one) => [`samples/${one.id}_epoch_${one.epoch}.json`, one]),
  ];
  return Buffer.from(
    zipSync(Object.fromEntries(entries.map(([name, value]) => [name, Buffer.from(JSON.stringify(value))]))),
  );
}

export const CAPITALS = [
  ['France', 'Paris'],
  ['Peru', 'Lima'],
  ['Kenya', 'Nairobi'],
  ['Japan', 'Tokyo'],
];

/** Run n is wrong on question n alone. */
export const replyIn = (run: number, index: number): string =>
  index === run ? 'Atlantis' : CAPITALS[index][1];

export const answers = (run: number, more = (_index: number) => ({})) =>
  CAPITALS.map(([country, capital], index) => ({
    id: `q${index}`,
    question: `What is the capital of ${country}?`,
    reference: capital,
    response: replyIn(run, index),
    ...more(index),
  }));

export const csv = (rows): string =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');

export function promptfoo({
  version = 3,
  repeats = 3,
  providers = ['openai:chat:small'],
  prompts = ['Capital of {{country}}?'],
} = {}) {
  const tests = CAPITALS.map(([country, capital]) => ({
    vars: { country },
    assert: [{ type: 'icontains', value: capital }],
  }));
  const columns = providers.flatMap((provider) => prompts.map((raw) => ({ provider, raw, label: raw })));
  const results = tests.flatMap((test, index) =>
    Array.from({ length: repeats }).flatMap((_, repeat) =>
      columns.map(({ provider, raw }, promptIdx) => {
        const success = index !== repeat;
        const text = raw.replace('{{country}}', test.vars.country);
        return {
          provider: { id: provider },
          vars: test.vars,
          response: { output: replyIn(repeat, index), cached: false },
          success,
          score: success ? 1 : 0.4,
          latencyMs: 300 + repeat,
          error: success ? undefined : 'Expected output to contain it',
          gradingResult: { pass: success, componentResults: [{ assertion: test.assert[0] }] },
          ...(version === 2
            ? { prompt: { raw: text, display: raw } }
            : {
                prompt: { raw: text, label: raw },
                testCase: test,
                promptIdx,
                testIdx: index * repeats + repeat,
              }),
        };
      }),
    ),
  );
  const stats = { successes: results.length, failures: 0 };
  return {
    results: { version, prompts: version === 3 ? columns : undefined, results, stats },
    config: { providers, tests },
  };
}

export const lmEvalSamples = (run: number, filters = ['none']) =>
  filters.flatMap((filter, place) =>
    answers(run).map(({ question, reference, response }, index) => ({
      doc_id: index,
      doc: { question, answer: reference },
      target: reference,
      arguments: { gen_args_0: { arg_0: `Q: ${question}\nA:`, arg_1: { until: ['\n'] } } },
      resps: [[` ${response}`]],
      filtered_resps: [place === 0 ? response : '[invalid]'],
      filter,
      metrics: ['exact_match'],
      exact_match: Number(place === 0 && response === reference),
    })),
  );

export const lmEvalResults = (run: number, config = {}) => ({
  results: { capitals: {} },
  configs: { capitals: {} },
  'n-samples': { capitals: { effective: CAPITALS.length } },
  config,
  date: 1_770_000_000 + run,
  model_name: 'lab/small',
});

/** The files of a HELM run folder, by name. */
export function helmRun(trials: number, change = (_state) => {}) {
  const rows = Array.from({ length: trials }).flatMap((_, trial) =>
    answers(trial).map((row) => ({ ...row, trial })),
  );
  const states = rows.map(({ id, question, reference, response, trial }) => ({
    instance: {
      id,
      input: { text: question },
      references: [{ output: { text: reference }, tags: ['correct'] }],
      split: 'test',
    },
    train_trial_index: trial,
    request: { model: 'lab/small', prompt: question, max_tokens: 5 },
    result: {
      success: true,
      cached: false,
      request_time: 0.4,
      completions: [{ text: response, tokens: [{}] }],
    },
  }));
  states.forEach(change);
  const stats = rows.map(({ id, reference, response, trial }) => ({
    instance_id: id,
    train_trial_index: trial,
    stats: [
      { name: { name: 'num_references' }, mean: 1 },
      { name: { name: 'exact_match' }, mean: Number(reference === response) },
    ],
  }));
  return {
    'helm/scenario_state.json': {
      adapter_spec: { method: 'generation', model: 'lab/small' },
      request_states: states,
    },
    'helm/per_instance_stats.json': stats,
    'helm/run_spec.json': { name: 'capitals:model=lab_small' },
  };
}
