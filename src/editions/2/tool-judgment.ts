import { toolJudgment as first } from '../1/kinds/tool-judgment/index.js';
import { readScenario } from '../1/kinds/tool-judgment/scenario.js';
import { ToolScoring } from '../1/kinds/tool-judgment/scoring.js';
import type { Kind } from '../edition.js';

const ONLY_ASKS = /^(?:which|what|where|when|who|how|could|can|would|do|did)\b[^.!?]*\?$/i;

/** The rules take a question asked back for a refusal. Where the choice is to ask or to decline, it asks. */
export const toolJudgment: Kind = {
  ...first,
  makeRefiner(settings, arm) {
    const refine = first.makeRefiner?.(settings, arm);
    const scoring = ToolScoring.parse(settings);
    return (graded) => {
      const { ruling, answer, question } = graded;
      const asks = ruling.verdict === 'declined' && ONLY_ASKS.test(answer.saw.trim());
      if (asks && readScenario(question, scoring).decision)
        graded.ruling = { ...ruling, verdict: 'answered' };
      refine?.(graded);
    };
  },
};
