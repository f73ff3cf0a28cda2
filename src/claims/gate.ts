import type { Open } from '../digest/lines.js';
import type {
  ClaimsInput,
  MeasuredArm,
  MeasuredSeries,
  Review,
  Round,
  Slice,
  Step,
} from '../editions/edition.js';
import { editionOf, findKind } from '../editions/index.js';
import type { AssessmentRecord, History } from '../ledger/history.js';
import type { Method } from '../schema/method.js';
import type { Standing } from '../schema/standing.js';
import { type OutcomeTable, readTable } from '../sealed/outcome-table.js';
import { buildRoster, commitmentsPath, type Roster, readRoster } from '../sealed/question-set.js';
import { isCounted, reportArm } from './arm-report.js';
import { computeChance } from './chance.js';
import { KIND_EXHIBITS } from './exhibits/index.js';
import type { KindView } from './exhibits/kind.js';
import { reportExpectation } from './expectations.js';
import type { ArmReport, StudyReport } from './report.js';
import { reportDraws, toReviewInput } from './reviews.js';
import { readSeries, toMeasuredArm } from './series.js';
import { reportTrends } from './trends.js';
import { listWarnings } from './warnings.js';

/** Where the gate gets outcomes from. An audit hands in the tables that it has just recomputed. */
export interface Outcomes {
  roster(method: Method): Promise<Roster>;
  /** By the roster of the assessment's own method. */
  table(assessment: AssessmentRecord): Promise<OutcomeTable>;
}

/** Reads outcomes from a study's folder: runs/<study>/ or a site's artifacts/<study>/. */
export function storedOutcomes(open: Open, where: string): Outcomes {
  const rosters = new Map<string, Promise<Roster>>();
  const roster = (method: Method): Promise<Roster> => {
    const path = commitmentsPath(method);
    const read = rosters.get(path) ?? readRoster(open(path), `${where}/${path}`);
    rosters.set(path, read);
    return read;
  };
  const table = async ({ folder, method }: AssessmentRecord): Promise<OutcomeTable> => {
    const known = await roster(method);
    return readTable(open(`${folder}/outcomes.jsonl`), known, `${where}/${folder}/outcomes.jsonl`);
  };
  return { roster, table };
}

export interface GateInput {
  id: string;
  history: History;
  standing: Standing;
  outcomes: Outcomes;
  /** The `public` view reads published runs only, and holds no withheld value. The site and the audit use it. */
  view: 'author' | 'public';
  /** For `preview --draft`: one clean run is enough for an arm, and nothing waits for the others. No file can ask for it. */
  isDraft?: boolean;
  /** What warnings and exhibits call an arm. Its id by default. */
  nameArm?(id: string): string;
}

export interface Gated {
  report: StudyReport;
  roster: Roster;
  /** The arms that the claims were computed from, with their outcomes. */
  measured: MeasuredArm[];
  /** All questions that count, then each group. */
  slices: [all: Slice, ...groups: Slice[]];
  /** Where the edition has reviews. */
  review?: Review;
  rounds: Round[];
  /** The series of the arms that have a history, and which of them are compared. */
  series: MeasuredSeries[];
  steps: Step[];
  /** What the claims were made from, where there are any. */
  input?: ClaimsInput;
}

/** Which arms pass and which runs are published. It reads nothing but the ledger. */
export function gateArms(
  history: History,
  standing: Standing,
  isDraft = false,
): Pick<StudyReport, 'arms' | 'formerArms'> {
  const ids = new Set([...(history.method?.arms.map(({ id }) => id) ?? []), ...standing.pending]);
  const former = new Set([...history.runs.values()].map(({ arm }) => arm).filter((arm) => !ids.has(arm)));
  return {
    arms: [...ids].map((id) => reportArm(history, id, standing, false, isDraft)),
    formerArms: [...former].map((id) => reportArm(history, id, standing, true)),
  };
}

/** Fills in each run's counts, and gives the tables of the runs that the arm's claims rest on. */
async function readRuns(
  arm: ArmReport,
  { history, standing, outcomes, view }: GateInput,
): Promise<MeasuredArm['runs']> {
  const clean: MeasuredArm['runs'] = [];
  for (const run of arm.runs) {
    const assessment = history.runs.get(run.id)?.assessments.at(-1);
    const readable = view === 'author' ? !Object.hasOwn(standing.damaged, run.id) : run.published;
    if (!assessment || !readable) continue;
    const table = await outcomes.table(assessment);
    run.counts = table.counts();
    if (run.status !== 'superseded' && isCounted(run)) clean.push({ id: run.id, table });
  }
  arm.disqualified = arm.runs.some((run) => run.status === 'clean' && run.counts.invented);
  return clean;
}

function unpublishedBecause(arms: ArmReport[], { differs, withdrawn }: Standing): string[] {
  if (withdrawn) return ['The publisher withdrew it. Its ledger stays, as a record of what was run.'];
  if (differs.length > 0) return [`The study differs from its ledger: ${differs.join('; ')}.`];
  if (arms.every((arm) => arm.runs.length === 0)) return ['It has no runs yet.'];
  return arms.some((arm) => arm.passes) ? [] : ['No arm has passed the gate.'];
}

function nameLacking(arms: string[], what: string): string | undefined {
  return arms.length > 0 ? `${arms.join(', ')} ${arms.length === 1 ? 'has' : 'have'} ${what}.` : undefined;
}

/** What is published and what is withheld, before anything is measured. Only a review has outcomes read. */
export async function decideGate(input: Omit<GateInput, 'view'>): Promise<Pick<Gated, 'report' | 'rounds'>> {
  const { id, history, standing } = input;
  const { method, ledger } = history;
  const { arms, formerArms } = gateArms(history, standing, input.isDraft);
  const reasons = unpublishedBecause(arms, standing);
  const short = arms.filter((arm) => !arm.passes).map((arm) => arm.id);

  const review = method && editionOf(method.edition, ledger.where).review;
  const rounds = (await review?.readRounds(toReviewInput(input, [...arms, ...formerArms]))) ?? [];
  for (const round of rounds) round.isCurrent &&= arms.some((arm) => arm.id === round.arm && arm.passes);
  const reviews = reportDraws(rounds);
  const isReviewed = (arm: string): boolean =>
    reviews.some((one) => one.arm === arm && one.status === 'counted');
  const unreviewed = standing.requireReview
    ? arms.map((arm) => arm.id).filter((arm) => !isReviewed(arm))
    : [];

  const report: StudyReport = {
    id,
    published: reasons.length === 0,
    reasons,
    version: method?.version,
    arms,
    formerArms,
    claims: [],
    withheld:
      (input.isDraft ? undefined : nameLacking(short, 'not passed the gate')) ??
      nameLacking(unreviewed, 'no whole review yet, and the study requires one'),
    expectations: [],
    reviews,
    figures: [],
    warnings: [],
  };
  return { report, rounds };
}

export async function gateStudy(input: GateInput): Promise<Gated> {
  const { history, standing, view, nameArm = (arm) => arm } = input;
  const { method } = history;
  const { report, rounds } = await decideGate(input);
  const { arms, formerArms, withheld } = report;
  const short = arms.filter((arm) => !arm.passes).map((arm) => arm.id);
  const empty: Gated = {
    report,
    roster: buildRoster([]),
    measured: [],
    slices: [{ indexes: [], suffix: '' }],
    rounds: [],
    series: [],
    steps: [],
  };
  if (!method) return empty;

  const edition = editionOf(method.edition, history.ledger.where);
  const kind = findKind(edition, method.kind, history.ledger.where);

  const measured: MeasuredArm[] = [];
  for (const arm of [...arms, ...formerArms]) {
    const runs = await readRuns(arm, input);
    if (runs.length === 0 || !arm.system) continue;
    const prices = Object.hasOwn(standing.prices, arm.id) ? standing.prices[arm.id] : undefined;
    measured.push(toMeasuredArm(runs, { method, arm: arm.id, system: arm.system, prices }));
  }
  if (measured.length === 0) return empty;

  const series = edition.trends ? await readSeries([...arms, ...formerArms], measured, input) : [];
  const steps = edition.trends?.listSteps({ method, series }) ?? [];
  if (series.length > 0) report.trends = reportTrends(series, steps, history);

  const roster = await input.outcomes.roster(method);
  const slices = edition.listSlices(roster);
  const withhold: ClaimsInput['withhold'] = (arm, gate) => {
    if (standing.differs.length > 0) return 'The study differs from its ledger.';
    return gate === 'study' || short.includes(arm) ? withheld : undefined;
  };
  const claimsInput = { edition, history, method, roster, arms: measured, rounds, series, withhold };
  const claims = edition.makeClaims(claimsInput);
  const published = new Map(claims.filter((claim) => claim.published).map((claim) => [claim.id, claim]));
  const passing = measured.filter((arm) => !short.includes(arm.id));
  const shown = KIND_EXHIBITS.find((one) => one.id === kind.id);
  const kindView: KindView = {
    method,
    roster,
    groups: slices.slice(1),
    arms: passing,
    nameArm,
    claim: (claimId) => published.get(claimId),
  };

  report.claims = view === 'author' ? claims : [...published.values()];
  const chance = computeChance(roster.commitments);
  if (chance) report.chance = chance;
  report.figures = shown?.exhibits?.(kindView) ?? [];
  report.expectations = [...method.expectations, ...standing.expectations].map((one) =>
    reportExpectation(history, one, arms, steps),
  );
  // A warning speaks of rates, so it is public only when they are.
  if (view === 'author' || !withheld) {
    report.warnings = [
      ...listWarnings(measured, slices[0], kindView),
      ...(shown?.warnings?.(kindView) ?? []),
    ];
  }
  const { review } = edition;
  return { report, roster, measured, slices, review, rounds, series, steps, input: claimsInput };
}
