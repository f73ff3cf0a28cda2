// Two branches join arm by arm: all that the ledger says of an arm comes from the one branch that went on with it.

import { sameValue } from '../digest/canonical.js';
import type { LedgerLine } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { AmendmentRecord } from './amendments.js';
import { type Branch, copyRun, listOwnLines } from './branch.js';
import { joinMethods } from './join-methods.js';
import { analyticChanges, claimChanges, gradingChanges } from './method-change.js';

/** Why two branches cannot be joined: their methods differ, or they took one arm two ways. */
export type Clash = 'method' | 'fork';
type Refuse = (what: string, clash: Clash) => never;

interface Side {
  branch: Branch;
  method: Method;
  own: LedgerLine[];
}

/** What one side did with an arm since the two parted. */
function describeUse({ branch, own }: Side, arm: string) {
  const isOwn = (run: string): boolean => branch.runs.get(run)?.arm === arm;
  return {
    branch,
    ran: own.some((line) => 'run' in line && isOwn(line.run)),
    drew: own.some((line) => line.type === 'draw' && line.arms.some((one) => one.arm === arm)),
    regraded: own.some(
      (line) => line.type === 'method' && line.amendment?.regraded.some(({ run }) => isOwn(run)),
    ),
    steps: branch.past.flatMap((line) => {
      if ((line.type !== 'series' && line.type !== 'carry') || line.arm !== arm) return [];
      return line.type === 'series' ? line.settings : line.type;
    }),
  };
}

/** The branch whose record of the arm stands. The other's must say nothing more, but for a like amendment. */
function chooseOwner(sides: [Side, Side], arm: string, refuse: Refuse): Branch {
  const [ours, theirs] = [describeUse(sides[0], arm), describeUse(sides[1], arm)];
  const weigh = ({ ran, steps, drew, regraded }: typeof ours): number =>
    ran ? Number.POSITIVE_INFINITY : steps.length * 4 + Number(drew) * 2 + Number(regraded);
  const [owner, other] = weigh(theirs) > weigh(ours) ? [theirs, ours] : [ours, theirs];
  if (other.ran) refuse(`Both branches ran ${arm}.`, 'fork');
  // A command begins a series for every arm that lacks one, so both branches may have begun the same.
  if (other.steps.some((step, index) => step !== owner.steps[index]))
    refuse(`The branches went on with different series of ${arm}.`, 'fork');
  if (other.drew && (owner.ran || owner.regraded || other.regraded))
    refuse(`One branch drew a review's sample of ${arm}, while the other ran or regraded it.`, 'fork');
  return owner.branch;
}

/** A branch that had sealed nothing needed no amendment. That must not take a claim from the other's runs. */
function verifyDisclosed(
  side: Side,
  other: Side,
  method: Method,
  all: AmendmentRecord[],
  refuse: Refuse,
): void {
  if (![...side.branch.runs.values()].some(({ seal }) => seal)) return;
  const disclosed = all.filter(({ line }) => other.own.includes(line)).flatMap(({ changes }) => changes);
  const arms = new Set(side.method.arms.map(({ id }) => id));
  const hidden = claimChanges(side.method, method, arms).filter((change) => !disclosed.includes(change));
  if (hidden.length > 0) refuse(`On one branch and not the other, ${hidden.join('; ')}.`, 'method');
}

/** A run of a latest series was graded by the joined method, and no arm that either side ran is gone. */
function verifyRuns({ series, runs }: Branch, method: Method, sides: Side[], refuse: Refuse): void {
  for (const run of runs.values()) {
    if (!method.arms.some(({ id }) => id === run.arm)) {
      const isWanted = ({ own, method: { arms } }: Side): boolean =>
        own.includes(run.start) && arms.some(({ id }) => id === run.arm);
      if (sides.some(isWanted)) refuse(`One branch ran ${run.arm}, and the other removed it.`, 'fork');
    } else if (series.findLast(({ arm }) => arm === run.arm)?.series === run.series) {
      const changes = gradingChanges(run.assessments.at(-1)?.method ?? method, method, run.arm);
      if (changes.length > 0)
        refuse(`Since ${run.id} was graded on one branch, ${changes.join('; ')}.`, 'method');
    }
  }
}

/** The last method that two branches share. */
function findBase(branch: Branch, other: Branch): Method | undefined {
  const shared = new Set(other.past);
  return branch.past.filter((line) => line.type === 'method').findLast((line) => shared.has(line))?.method;
}

/** The other branch's method, where it alone changed the questions, and in no way that needs an amendment. */
export function findNewQuestions(branch: Branch, other: Branch): Method | undefined {
  const [base, own, method] = [findBase(branch, other), branch.method, other.method];
  if (!base || !own || !method || !sameValue(own.questions, base.questions)) return undefined;
  const isAnalytic = (line: LedgerLine): boolean => {
    const { references = 0, exclusions = 0 } = (line.type === 'method' && line.amendment?.revised) || {};
    return line.type === 'method' && (line.format === 1 || references + exclusions > 0);
  };
  // Before its first seal, a branch may change a reference with no amendment.
  const isHeld = other.past.some((line) => line.type === 'seal' && branch.past.includes(line));
  const regroups = analyticChanges(own, { ...own, questions: method.questions }).length > 0;
  const isFree = isHeld && !regroups && !listOwnLines(other, branch).some(isAnalytic);
  return isFree && !sameValue(method.questions, base.questions) ? method : undefined;
}

export function joinBranches(
  [ours, theirs]: [Branch, Branch],
  amendments: AmendmentRecord[],
  refuse: Refuse,
): Branch & { method: Method } {
  const toSide = (branch: Branch, other: Branch): Side => ({
    branch,
    method: branch.method ?? refuse('A branch has no method.', 'method'),
    own: listOwnLines(branch, other),
  });
  const sides: [Side, Side] = [toSide(ours, theirs), toSide(theirs, ours)];
  const base = findBase(ours, theirs) ?? refuse('The branches each began a ledger of their own.', 'fork');
  const { questions } = findNewQuestions(ours, theirs) ?? findNewQuestions(theirs, ours) ?? {};
  const [left, right] = sides.map(({ method }) => ({
    ...method,
    questions: questions ?? method.questions,
  })) as [Method, Method];
  const areRivals =
    [left, right].every((one) => one.questions.count !== base.questions.count) &&
    !sameValue(left.questions, right.questions);
  if (areRivals)
    refuse('Both branches added or removed questions, and so began new series of every arm.', 'fork');
  const method = joinMethods(base, left, right, (what) => refuse(what, 'method'));

  const past = [...ours.past, ...sides[1].own];
  const arms = new Set([...ours.series, ...theirs.series].map(({ arm }) => arm));
  const owners = new Map([...arms].map((arm) => [arm, chooseOwner(sides, arm, refuse)]));
  const pick = <Item extends { arm: string }>(list: (branch: Branch) => Item[]): Item[] =>
    [ours, theirs].flatMap((branch) => list(branch).filter(({ arm }) => owners.get(arm) === branch));
  const places = new Map(past.map((line, place) => [line, place]));
  const byPlace = (a: LedgerLine, b: LedgerLine): number => (places.get(a) ?? 0) - (places.get(b) ?? 0);
  const runs = pick((branch) => [...branch.runs.values()].map(copyRun)).sort((a, b) =>
    byPlace(a.start, b.start),
  );
  for (const run of runs) {
    run.waived = [...new Set([ours, theirs].flatMap((branch) => branch.runs.get(run.id)?.waived ?? []))];
  }
  const joined = {
    method,
    past,
    series: pick(({ series }) => series).sort(byPlace),
    carries: pick(({ carries }) => carries),
    runs: new Map(runs.map((run) => [run.id, run])),
  };
  verifyRuns(joined, method, sides, refuse);
  verifyDisclosed(sides[0], sides[1], method, amendments, refuse);
  verifyDisclosed(sides[1], sides[0], method, amendments, refuse);
  return joined;
}
