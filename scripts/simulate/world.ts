// Made-up outcomes with known true rates, which go through the same code as sealed ones.
import { toMeasuredArm } from '../../src/claims/series.js';
import type { ClaimsInput, MeasuredArm } from '../../src/editions/edition.js';
import { NEWEST } from '../../src/editions/index.js';
import { History } from '../../src/ledger/history.js';
import type { Method } from '../../src/schema/method.js';
import { OUTCOME_IDS, type Outcome } from '../../src/schema/outcome.js';
import { OutcomeTable } from '../../src/sealed/outcome-table.js';
import { buildRoster } from '../../src/sealed/question-set.js';

export interface World {
  questions: number;
  /** The share of questions whose difficulty is the same for every arm, and the share that is drawn anew each run. */
  common: number;
  flaky: number;
  /** A whole run's rate moves by up to this much, either way. */
  drift?: number;
  unanswerable?: number;
}

/** Mulberry32. */
export function makeRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

function makeMethod(ids: string[], count: number): Method {
  const digest = { sha256: '', bytes: 0 };
  return {
    version: '1',
    edition: NEWEST.number,
    kind: 'answers',
    scoring: {},
    grader: { kind: 'rules' },
    questions: { count, text: digest, commitments: digest },
    arms: ids.map((id) => ({ id, minMsPerRow: 0, deterministic: false })),
    comparisons: [],
    ranking: {},
    expectations: [],
  };
}

function classify(draw: number, rate: number, answerable: boolean): Outcome {
  if (!answerable) return draw < rate ? 'correctly_declined' : 'invented';
  if (draw < rate) return draw < 0.8 * rate ? 'correct_verified' : 'correct_unverified';
  return draw < (1 + rate) / 2 ? 'wrong' : 'refused_answerable';
}

/** New questions, and three runs of an arm at each true rate. `only` keeps one metric, which is much quicker. */
export function drawStudy(world: World, rates: number[], random: () => number, only?: string): ClaimsInput {
  const { questions, common, flaky, drift = 0, unanswerable = 0 } = world;
  const drawn = Array.from({ length: questions }, (_, index) => ({
    key: String(index),
    sha256: '',
    posed: String(index),
    answerable: index >= unanswerable * questions,
    sort: random(),
    difficulty: random(),
  }));
  const method = makeMethod(
    rates.map((_, place) => `a${place}`),
    questions,
  );
  const arms = rates.map((rate, place): MeasuredArm => {
    const own = drawn.map(({ sort, difficulty }) => (sort < common ? difficulty : random()));
    const runs = [1, 2, 3].map((run) => {
      const table = new OutcomeTable(questions);
      const moved = rate + drift * (2 * random() - 1);
      drawn.forEach(({ sort, answerable }, index) => {
        const draw = sort >= 1 - flaky ? random() : (own[index] ?? 0);
        table.outcomes[index] = OUTCOME_IDS.indexOf(classify(draw, moved, answerable));
      });
      return { id: `a${place}-${run}`, table };
    });
    const arm = toMeasuredArm(runs, { method, arm: `a${place}`, system: { kind: '', access: '' } });
    return { ...arm, metrics: arm.metrics.filter(({ id }) => id === (only ?? id)) };
  });
  const history = new History({ where: '', lines: [], hashes: [] });
  return {
    edition: NEWEST,
    history,
    method,
    roster: buildRoster(drawn),
    arms,
    rounds: [],
    withhold: () => undefined,
  };
}
