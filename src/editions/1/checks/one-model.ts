import { type Check, safeName } from './check.js';

/** A local server may name its model by its file's path, which must not be published. */
export const modelName = (name: string): string =>
  safeName(/^([/~.]|[A-Za-z]:\\)/.test(name) ? (name.split(/[/\\]/).pop() ?? '') : name);

export const oneModel: Check = {
  id: 'one-model',
  title: 'One model answered throughout',
  voids: 'the model that the replies name changed within the run or the series',
  why: 'Runs of two models have no common band: their spread is no longer noise.',
  fix: 'Pin the model to one version. If the provider changed it, begin again with `run --new-series --reason TEXT`.',
  inspect({ earlier }) {
    const before = earlier.find((run) => run.sameSeries && run.clean && run.model);
    let expected = before?.model;
    let matched: string | undefined;
    return {
      row({ reply: { model } }) {
        if (!model || model === matched) return undefined;
        const name = modelName(model);
        expected ??= name;
        if (name !== expected) return `names ${name}, and ${before?.id ?? 'the first row'} named ${expected}`;
        matched = model;
        return undefined;
      },
      end: ({ model }) => (model ? `the replies name ${model}` : 'no reply names a model'),
    };
  },
};
