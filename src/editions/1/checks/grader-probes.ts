import { countedQuestions } from '../../../grading/question-set.js';
import { probeGrader } from '../grading/probes.js';
import type { Check } from './check.js';

export const graderProbes: Check = {
  id: 'grader-probes',
  title: 'The grader gets known answers right',
  voids:
    "the grader misjudges a right, wrong, declining, empty or tool-call answer made from this study's own references",
  why: 'A grader that fails answers whose verdict is known cannot be trusted with the others.',
  fix: "Mend the named references or the study's `grader`, and run `regrade`. `tercet check` tries the probes first.",
  inspect({ set }) {
    let sourceGraded = false;
    return {
      row({ ruling }) {
        sourceGraded ||= ruling.grader === 'source';
        return undefined;
      },
      end({ grader }, offend) {
        if (sourceGraded)
          return { unsupported: "the grades are the source's own, and its grader cannot be probed" };
        const counted = countedQuestions(set);
        const { probes, failures } = probeGrader(counted, grader);
        for (const { row, found } of failures) offend(found, row);
        return `${probes - failures.length} of ${probes} probes graded as expected`;
      },
    };
  },
};
