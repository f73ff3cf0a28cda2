import type { Check } from '../../edition.js';
import { safeName } from './wording.js';

/** A local server may name its model by its file's path, which must not be published. */
export const nameModel = (name: string): string =>
  safeName(/^([/~.]|[A-Za-z]:\\)/.test(name) ? (name.split(/[/\\]/).pop() ?? '') : name);

export const oneModel: Check = {
  id: 'one-model',
  inspect({ earlier, grader }) {
    const before = earlier.find((run) => run.sameSeries && run.clean && run.model);
    let expected = before?.model;
    let matched: string | undefined;
    return {
      row({ reply: { model } }) {
        if (!model || model === matched) return undefined;
        const name = grader.edition.nameModel(model);
        expected ??= name;
        if (name !== expected) return `names ${name}, and ${before?.id ?? 'the first row'} named ${expected}`;
        matched = model;
        return undefined;
      },
      end: ({ model }) => (model ? `the replies name ${model}` : 'no reply names a model'),
    };
  },
};
