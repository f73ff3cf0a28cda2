import { type ArmReport, RUNS_TO_PASS } from '../../claims/report.js';
import type { History } from '../../ledger/history.js';
import type { CheckId } from '../../schema/check.js';

/** How a tool makes three runs, and which of its settings mend a void one. */
interface Settings {
  repeat: string;
  budget: string;
  cache: string;
  retry: string;
  score: string;
}

const TOOLS: Record<string, Settings> = {
  'Inspect AI': {
    repeat: 'Run `inspect eval` with `--epochs 3`, and import the log. Each epoch is a run.',
    budget: "Inspect's `--max-tokens`, or the sample's token or time limit",
    cache: 'without `--cache`, or `cache` in `generate()`',
    retry: 'Finish the log with `inspect eval-retry`',
    score: 'Score the log again with `inspect score`',
  },
  promptfoo: {
    repeat: 'Run `promptfoo eval --repeat 3 --no-cache`, and import the results. Each repeat is a run.',
    budget: "`max_tokens` in the provider's `config`",
    cache: 'with `--no-cache`',
    retry: 'Mend what the error names, run `promptfoo eval` again',
    score: "Mend what stopped promptfoo's grader, such as a rate limit (`--max-concurrency`), run it again",
  },
  'lm-evaluation-harness': {
    repeat:
      'Run `lm_eval --log_samples` three times, each with its own `--seed`. Each samples file is a run.',
    budget: '`max_gen_toks` in `--gen_kwargs`',
    cache: 'without `--use_cache`',
    retry: 'Run `lm_eval --log_samples` again, to its end',
    score: 'Run `lm_eval` again without `--predict_only`',
  },
  HELM: {
    repeat:
      'Run `helm-run` with `--num-train-trials 3`, or three times with `--disable-cache`. Each trial is a run.',
    budget: "`max_tokens` in HELM's run spec",
    cache: 'with `--disable-cache`',
    retry: 'Mend what the error names, run `helm-run` again',
    score: 'Run `helm-run` again, so that it computes the metric for every instance',
  },
};

const OWN_HARNESS: Settings = {
  repeat:
    'Run your harness three times, and import each file with the same --arm. Each file is a run, unless --run-column parts it.',
  budget: "your harness's limit on output tokens",
  cache: 'with its cache off',
  retry:
    'Have your harness answer every question once, and give each row its score. For many runs in one file, give --run-column',
  score: 'Give every row its grade',
};

const getSettings = (tool: string): Settings => (Object.hasOwn(TOOLS, tool) && TOOLS[tool]) || OWN_HARNESS;

/** What mends a check that an imported run failed. Undefined where the usual advice holds. */
export function adviseOnCheck(tool: string, check: CheckId, isUnscored: boolean): string | undefined {
  const { budget, cache, retry, score } = getSettings(tool);
  const again = 'and import the new results';
  const amend = 'in study.yaml, raise `version` and run `tercet regrade`';
  const fixes: Partial<Record<CheckId, string>> = {
    complete: `${retry}, ${again}.`,
    'no-errors': isUnscored
      ? `${score}, ${again}. Or use tercet's grader, with --regrade.`
      : `${retry}, ${again}.`,
    'no-blanks': `If reasoning used up the budget, raise ${budget}, ${again}.`,
    'not-truncated': `Raise ${budget}, ${again}.`,
    'time-floor': `Run it again ${cache}. If it truly is this fast, lower the arm's \`minMsPerRow\` ${amend}.`,
    'tool-policy': 'Import it as another --arm, with --access tools or --access context.',
    'one-model': "Pin the model to one version, and import each model's results as an --arm of their own.",
    fresh:
      `Run it again ${cache}. ` +
      `If it always gives the same answers, set the arm's \`deterministic: true\` ${amend}.`,
  };
  return fixes[check];
}

export const lacksRuns = ({ runs }: ArmReport): boolean =>
  runs.filter(({ status }) => status === 'clean').length < RUNS_TO_PASS;

/** How the tools behind these arms make the runs that they lack. */
export function adviseOnRuns(history: History, arms: ArmReport[]): string[] {
  const tools = arms
    .filter(lacksRuns)
    .flatMap(({ id }) => history.liveRuns(id).at(-1)?.start.source?.tool ?? []);
  return [...new Set(tools.map((tool) => `To make three runs: ${getSettings(tool).repeat}`))];
}
