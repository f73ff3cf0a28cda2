import type { ScorerMethod } from '../../../schema/scorer.js';
import type { Check, Edition, Metric, MetricContext } from '../../edition.js';
import { isUnusable } from '../unusable.js';
import { needsNoReference, scoreRows } from './grade.js';
import { isBuiltIn, nameFact, scoring } from './scoring.js';

function toMetric([name, scorer]: [string, ScorerMethod]): Metric {
  const { range, better } = scorer;
  const fact = nameFact(name);
  return {
    id: name,
    title: name,
    formula: `the sum of the scores from ${name}, over ${isBuiltIn(scorer) ? 'rows of answerable questions' : 'all rows'}`,
    unit: 'score',
    range,
    better,
    gate: 'study',
    role: 'main',
    over: (row) => row.answerable || !isBuiltIn(scorer),
    // `complete` holds every row to a score, except an unusable one, whose value `measure` supplies.
    value: (row) => row.fact(fact) ?? Number.NaN,
  };
}

const OF_RIGHT_AND_WRONG = [
  'correct',
  'correct_verified',
  'correct_unverified',
  'refused_answerable',
  'wrong',
];

function addScores(metrics: Metric[], { method: { grader, scorers = {} } }: MetricContext): Metric[] {
  const kept = metrics.filter(({ id }) => grader.kind !== 'none' || !OF_RIGHT_AND_WRONG.includes(id));
  const listed = Object.entries(scorers).sort(([, a], [, b]) => a.place - b.place);
  return [...kept, ...listed.map(toMetric)];
}

/** A run is whole only when every answer has every score. */
function requireScores(complete: Check): Check {
  return {
    ...complete,
    inspect(context) {
      const { method, set } = context;
      const inspection = complete.inspect(context);
      return {
        ...inspection,
        end(run, offend) {
          const observed = inspection.end(run, offend);
          for (const [name, scorer] of Object.entries(method.scorers ?? {})) {
            const [least, most] = scorer.range;
            set.commitments.forEach(({ answerable, excluded }, index) => {
              const outcome = run.table.outcome(index);
              // Any other row with no outcome fails a check of its own.
              const isUndecided = name === method.grader.scorer && !excluded && run.table.has(index);
              if (outcome ? isUnusable(outcome) : !isUndecided) return;
              if (!answerable && isBuiltIn(scorer)) return;
              const score = run.table.fact(nameFact(name), index);
              if (score !== undefined && score >= least && score <= most) return;
              offend(`has no score of ${least} to ${most} from ${name}`, set.questions[index]?.id);
            });
          }
          return observed;
        },
      };
    },
  };
}

export function withScorers(edition: Edition): Edition {
  return {
    ...edition,
    scoring,
    gradeRow: scoreRows(edition.gradeRow),
    listMetrics: (context) => addScores(edition.listMetrics(context), context),
    // With no grader every row has one outcome, so a count of changes would say nothing.
    makeClaims: (input) =>
      edition
        .makeClaims(input)
        .filter(({ metric }) => input.method.grader.kind !== 'none' || metric !== 'rows_moved'),
    checks: edition.checks.map((check) => (check.id === 'complete' ? requireScores(check) : check)),
    probe(questions, { scorers: _, ...grader }) {
      if (!needsNoReference(grader.grading)) return edition.probe(questions, grader);
      // Here the rules only tell blanks and refusals from answers.
      const open = questions.slice(0, 1).map((one) => ({ ...one, reference: null, answerable: false }));
      return edition.probe(open, {
        ...grader,
        grading: { kind: 'rules', refusals: grader.grading.refusals },
      });
    },
  };
}
