import type { Check } from '../../edition.js';

export const graderProbes: Check = {
  id: 'grader-probes',
  inspect({ set, grader }) {
    let sourceGraded = false;
    return {
      row({ ruling }) {
        sourceGraded ||= ruling.grader === 'source';
        return undefined;
      },
      end(_, offend) {
        if (sourceGraded)
          return { unsupported: "the grades are the source's own, and its grader cannot be probed" };
        const counted = set.questions.filter((_, index) => !set.commitments[index]?.excluded);
        const { probes, failures, awaited } = grader.edition.probe(counted, grader);
        for (const { row, found } of failures) offend(found, row);
        return { measured: `${probes - failures.length} of ${probes} probes graded as expected`, awaited };
      },
    };
  },
};
