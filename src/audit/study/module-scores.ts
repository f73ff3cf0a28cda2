import { readText } from '../../digest/lines.js';
import type { Graded, RunContext, ScoreRequest } from '../../editions/edition.js';
import { Sandbox, type StartWorker } from '../../sandbox/sandbox.js';
import { TercetError } from '../../schema/error.js';
import type { Score } from '../../schema/row.js';
import { scorerPath } from '../../schema/scorer.js';
import type { Faults } from '../report/faults.js';
import type { Artifacts } from './artifacts.js';

const ROOM = 2;

/** Runs a study's module scorers again, and holds their sealed scores to the results. */
export class ModuleScores {
  private readonly sandboxes = new Map<string, Sandbox>();
  /** Scorers that failed. One that loops would take seconds for each further row. */
  private readonly failed = new Set<string>();

  constructor(
    private readonly artifacts: Artifacts,
    private readonly startWorker: StartWorker,
  ) {}

  private async open(path: string): Promise<Sandbox> {
    const known = this.sandboxes.get(path);
    const sandbox = known ?? new Sandbox(this.startWorker, await readText(this.artifacts.open(path)), ROOM);
    this.sandboxes.set(path, sandbox);
    return sandbox;
  }

  /** `file` holds the sealed scores of these rows. */
  async verify(rows: Graded[], { method, grader }: RunContext, file: string, faults: Faults): Promise<void> {
    for (const [name, scorer] of Object.entries(method.scorers ?? {})) {
      if (scorer.kind !== 'module') continue;
      const path = scorerPath(scorer.kind, scorer.text ?? { sha256: 'none' });
      if (this.failed.has(path)) continue;
      const sealed = rows.flatMap(({ scores }): (Score & ScoreRequest)[] => {
        const { score, reason, request } = scores?.[name] ?? {};
        return request && score !== undefined ? [{ ...request, score, reason }] : [];
      });
      const results = await (await this.open(path)).score(sealed.map(({ input }) => input));
      for (const [index, result] of results.entries()) {
        const { id, score, reason } = sealed[index] as Score & ScoreRequest;
        if ('unknown' in result) {
          throw new TercetError({
            code: 'cannot-tell',
            what: `The scorer ${name} ${result.unknown} on ${id}, so the audit cannot tell whether its scores are true.`,
            where: this.artifacts.pathOf(path),
            fix: 'Audit the site on a quicker or less busy machine.',
          });
        }
        if ('failed' in result) this.failed.add(path);
        const made =
          'failed' in result ? result.failed : grader.edition.scoring?.readScore(scorer, result.value);
        const expected = typeof made === 'object' ? JSON.stringify(made) : `none, since it ${made}`;
        const found = JSON.stringify({ score, reason });
        if (expected === found) continue;
        faults.add('wrong-score', file, `The scorer ${name} gives ${id} another score.`, { expected, found });
      }
    }
  }

  close(): void {
    for (const sandbox of this.sandboxes.values()) sandbox.close();
  }
}
