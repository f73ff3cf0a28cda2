import { type ArmChange, findRegressions } from '../claims/regressions.js';
import type { StudyReport } from '../claims/report.js';
import { describeMove } from '../editions/index.js';
import { type GatedStudy, gateWorkspace } from '../run/standing.js';
import { TercetError } from '../schema/error.js';
import { describeOlderEdition } from './report/edition.js';
import { changesText, gateBrief, gateText } from './report/gate.js';
import { gateMarkdown } from './report/gate-markdown.js';
import { concludeChanges, describeChange, isUntested } from './report/regressions.js';
import { warningTexts } from './report/warnings.js';
import { EXIT, type ExitCode, say, warn } from './terminal.js';

export interface GateFlags {
  json?: boolean;
  markdown?: boolean;
  all?: boolean;
  brief?: boolean;
  failOn?: 'worse';
}

/** Rows that `gate` grades under a newer edition to say what would move. More would make it slow. */
const MOST_PREVIEWED = 10_000;
/** More studies than this get a line for each arm. */
const FEW_STUDIES = 2;

interface Against {
  changes: ArmChange[];
  tested: number;
}

/** Among several studies, one with no earlier series hides no fall, and must not keep the others from the test. */
function requireTrends(studies: GatedStudy[]): void {
  const [first, ...others] = studies.filter(
    ({ plan, report }) =>
      !plan.edition.trends && (studies.length === 1 || report.arms.some((arm) => arm.earlierSeries > 0)),
  );
  if (!first) return;
  const { id, edition, where } = first.plan;
  const same = others.length > 0 ? ` Do the same for ${others.map(({ plan }) => plan.id).join(', ')}.` : '';
  throw new TercetError({
    code: 'older-edition',
    what: `${id} keeps edition ${edition.number} of the rules, which cannot compare an arm with its earlier series.`,
    where,
    fix: `${describeMove(id)} That calls no arm.${same} Or name another study.`,
  });
}

async function printStudy(gated: GatedStudy, flags: GateFlags, against?: Against): Promise<void> {
  const { json, markdown, brief, all = false } = flags;
  for (const change of against?.changes.filter(isUntested) ?? [])
    warn(`${gated.plan.id}: ${describeChange(change)}`);
  if (markdown) return say(gateMarkdown(gated, all, against));
  // Warnings come first, so that the result is what stays on the screen.
  if (json || !brief) for (const text of await warningTexts(gated, json || all)) warn(text);
  if (json) return;
  say(brief ? gateBrief(gated) : gateText(gated, all));
  if (!brief) for (const line of await describeOlderEdition(gated, MOST_PREVIEWED)) say(line);
  if (!against) return;
  say(`\n${changesText(against.changes, against.tested, all)}`);
  say(`\n${gated.plan.id}: ${concludeChanges(against.changes)}`);
}

export async function gateAndReport(root: string, ids: string[], given: GateFlags): Promise<ExitCode> {
  const { json, markdown, all, failOn } = given;
  const flags = { ...given, brief: given.brief || (ids.length > FEW_STUDIES && !all) };
  const load = (id: string): Promise<GatedStudy> => gateWorkspace(root, id, markdown ? 'public' : 'author');

  // The correction needs every study at once. Otherwise one is held at a time.
  const held: GatedStudy[] = [];
  for (const id of failOn ? ids : []) held.push(await load(id));
  requireTrends(held);
  const { tested, studies: changed } = findRegressions(held);

  const studies: (StudyReport & { regressions?: ArmChange[] })[] = [];
  for (const [place, id] of ids.entries()) {
    const gated = held[place] ?? (await load(id));
    const changes = changed[place];
    if (place > 0 && !json && (!flags.brief || markdown || failOn)) say();
    await printStudy(gated, flags, changes && { changes, tested });
    studies.push({ ...gated.report, regressions: changes });
  }

  if (json) say(JSON.stringify({ studies, tested: failOn && tested }, null, 2));
  else if (flags.brief && !markdown) {
    const warned = studies.flatMap(({ id, warnings }) => (warnings.length > 0 ? id : []));
    const warnings = warned.length > 0 ? `, and the warnings of ${warned.join(', ')}` : '';
    say(`\nRanges are 95% intervals. \`tercet gate STUDY\` gives a study's results${warnings}.`);
  }
  const passes = studies.every(({ published, arms }) => published && arms.every((arm) => arm.passes));
  return passes && !changed.flat().some(({ status }) => status === 'worse') ? EXIT.done : EXIT.negative;
}
