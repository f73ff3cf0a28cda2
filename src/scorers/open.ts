import type { Asking, Client } from '../arms/index.js';
import { withoutLocalPaths } from '../arms/paths.js';
import { Child } from '../arms/program/child.js';
import { planLaunch } from '../arms/program/launch.js';
import { redactor } from '../arms/redact.js';
import { asRecord, asText, isRecord } from '../digest/json.js';
import type { ScoreRequest, Scoring } from '../editions/edition.js';
import { startThread } from '../sandbox/node/thread.js';
import { Sandbox } from '../sandbox/sandbox.js';
import type { Endpoint } from '../schema/arm.js';
import type { Judgment } from '../schema/row.js';
import type { ScorerOf } from '../schema/scorer.js';
import type { ScorerPlan } from './plan.js';

/** A reply to seal, or why there is none. */
export type Scored = Omit<Judgment, 'key' | 'scorer'> | { failed: string };

/** A scorer that is ready to ask. */
export interface OpenScorer {
  concurrency: number;
  /** How many answers `score` takes at once. */
  batch: number;
  /** The results end at the first failure. */
  score(requests: ScoreRequest[], signals: Pick<Asking, 'signal' | 'draining'>): Promise<Scored[]>;
  close(): Promise<void>;
}

export interface ScorerHost {
  dir: string;
  scoring: Scoring;
  openChat(endpoint: Endpoint, where: string): Client;
}

/** The row holds the input already, so only its id is stored again. */
const toSealed = ({ id }: ScoreRequest, at: string, reply: unknown): Scored => ({
  at,
  ms: null,
  request: { id },
  reply,
});

function openModule({ text }: ScorerPlan): OpenScorer {
  const sandbox = new Sandbox(startThread, text);
  return {
    concurrency: 1,
    batch: 200,
    async score(requests) {
      const at = new Date().toISOString();
      const results = await sandbox.score(requests.map(({ input }) => input));
      return results.map((result, index) => {
        if ('value' in result) return toSealed(requests[index] as ScoreRequest, at, result.value);
        return 'failed' in result ? result : { failed: result.unknown };
      });
    },
    close: async () => sandbox.close(),
  };
}

const looksLikeScore = (line: unknown): boolean =>
  typeof line === 'number' || (isRecord(line) && ('score' in line || 'error' in line));

function openCommand({ where }: ScorerPlan, scorer: ScorerOf<'command'>, dir: string): OpenScorer {
  const { launch, secrets } = planLaunch(scorer, dir, where);
  const clean = (text: string): string => redactor(secrets).message(withoutLocalPaths(text, dir));
  const idle: Child[] = [];
  return {
    concurrency: scorer.concurrency,
    batch: 1,
    async score([request], { signal }) {
      if (!request) return [];
      const at = new Date().toISOString();
      const child = idle.pop() ?? new Child(launch, looksLikeScore);
      const heard = await child.ask({ id: request.id, ...request.input }, signal);
      if (heard.ending) {
        const tail = clean((heard.ending.output ?? '').trim().split('\n').slice(-4).join('\n'));
        return [{ failed: `${heard.ending.what}${tail && `, and last printed: ${tail}`}` }];
      }
      idle.push(child);
      const { error, score, reason } = asRecord(heard.reply);
      if (error) return [{ failed: `reported: ${clean(asText(error))}` }];
      const reply = score === undefined ? heard.reply : { score, reason: clean(asText(reason)) || undefined };
      return [toSealed(request, at, reply)];
    },
    close: async () => void (await Promise.all(idle.map((child) => child.close()))),
  };
}

function openRubric(
  { method, text, where }: ScorerPlan,
  scorer: ScorerOf<'rubric'>,
  host: ScorerHost,
): OpenScorer {
  const client = host.openChat(scorer, where);
  return {
    concurrency: scorer.concurrency,
    batch: 1,
    async score([asked], signals) {
      if (!asked) return [];
      const body = host.scoring.buildRubricRequest(method, text, asked.input);
      const { at, ms, request, reply, error } = await client.send(
        body,
        { ...signals, run: 0, attempt() {} },
        asked.id,
      );
      return [
        error ? { failed: `got an error from its model: ${error.message}` } : { at, ms, request, reply },
      ];
    },
    close: () => client.close(),
  };
}

/** Undefined for a scorer that nobody asks: a built-in or an imported one. */
export function openScorer(plan: ScorerPlan, host: ScorerHost): OpenScorer | undefined {
  const { scorer } = plan;
  if (scorer.kind === 'module') return openModule(plan);
  if (scorer.kind === 'command') return openCommand(plan, scorer, host.dir);
  return scorer.kind === 'rubric' ? openRubric(plan, scorer, host) : undefined;
}
