import { counted } from '../audit/report/text.js';
import { storedOutcomes } from '../claims/gate.js';
import { type BlindItem, listBlindItems, recordDraw, requireReview, showReference } from '../review/draw.js';
import type { BlindQuestion } from '../review/page/server.js';
import { openDraft, readMarks, sealDrafts, sealLabels } from '../review/seal.js';
import { prepareSheet, readSheet } from '../review/sheet.js';
import type { Plan } from '../run/plan.js';
import { withStudies } from '../run/session.js';
import { stampLedger } from '../run/stamp.js';
import { gatePlan } from '../run/standing.js';
import { writeConversation } from '../schema/conversation.js';
import { TercetError } from '../schema/error.js';
import type { Reviewer } from '../schema/review.js';
import { openIn } from '../store/files.js';
import { studyIds } from '../store/workspace.js';
import { watched } from './progress.js';
import { describeReview, SHEET_GUIDE } from './report/review.js';
import { say, tell, warn } from './terminal.js';

export interface ReviewFlags {
  size?: number;
  by?: string;
  kind: Reviewer['kind'];
  sheet?: string;
  labels?: string;
  port?: number;
}

/** A name in another letter case is the same reviewer, who must not get a second vote. */
function nameReviewer({ history }: Plan, { by = '', kind }: ReviewFlags): Reviewer {
  const name = by.trim().replace(/\s+/g, ' ');
  if (name === '' || name.length > 100) {
    const what = 'Labels are sealed with the name of whoever gave them, of up to 100 characters.';
    throw new TercetError({
      code: 'no-reviewer',
      what,
      where: '--by',
      fix: 'Add --by "NAME". The site shows it.',
    });
  }
  const known = history.reviews.sealings.find((line) => line.by.toLowerCase() === name.toLowerCase());
  if (!known || known.kind === kind) return { by: known?.by ?? name, kind };
  const what = `The ledger has labels by ${known.by}, as a ${known.kind}.`;
  throw new TercetError({
    code: 'other-kind',
    what,
    where: '--kind',
    fix: `Add --kind ${known.kind}, or give another name.`,
  });
}

async function sealSaved(plan: Plan): Promise<void> {
  for (const [{ by }, count] of await sealDrafts(plan)) say(`Sealed ${counted(count, 'label')} by ${by}.`);
}

async function draw(plan: Plan, size: number | undefined): Promise<BlindItem[]> {
  if (await recordDraw(await gatePlan(plan, 'author'), size)) {
    say(`Recorded the draw on line ${plan.history.reviews.draws.at(-1)?.seq} of the ledger of ${plan.id}.`);
    await watched((control) => stampLedger(plan, control));
  } else if (size !== undefined) {
    tell(`The ledger's draw already goes as far as --size ${size}, so that is the sample.`);
  }
  return listBlindItems(await gatePlan(plan, 'author'));
}

async function writeSheet(plan: Plan, path: string, flags: ReviewFlags): Promise<void> {
  const own = flags.by === undefined ? undefined : await readMarks(plan, nameReviewer(plan, flags));
  const write = await prepareSheet(path);
  const items = await draw(plan, flags.size);
  const lacking = items.filter(({ id, decision }) => (own ? !own.has(id) : !decision.label));
  // With nothing left to label, the sheet is for a second opinion.
  const rows = lacking.length > 0 ? lacking : items;
  write(rows);
  const others = rows.length < items.length ? ` The other ${items.length - rows.length} have labels.` : '';
  say(`Wrote ${counted(rows.length, 'answer')} to ${path}.${others}`);
  if (plan.study.dataset.publish === 'hashes') warn(`${path} holds private questions and answers.`);
  say(`\n${SHEET_GUIDE}\n\nThen: tercet review ${plan.id} --labels FILE --by NAME`);
}

/** Whether each drawn item's question was answerable when it was drawn. */
async function readSides({ id, history, runsDir }: Plan): Promise<Map<string, boolean>> {
  const outcomes = storedOutcomes(openIn(runsDir), `runs/${id}`);
  const sides = new Map<string, boolean>();
  let method = history.method;
  for (const line of history.ledger.lines) {
    if (line.type === 'method') method = line.method;
    if (line.type !== 'draw' || !method) continue;
    const { commitments, indexOfKey } = await outcomes.roster(method);
    for (const { key, item } of line.arms.flatMap(({ rows }) => rows)) {
      sides.set(item, commitments[indexOfKey.get(key) ?? -1]?.answerable ?? true);
    }
  }
  return sides;
}

async function sealSheet(plan: Plan, path: string, reviewer: Reviewer): Promise<void> {
  const sides = await readSides(plan);
  const { marks, blank } = await readSheet(path, (item) => sides.get(item));
  const count = await sealLabels(plan, reviewer, marks);
  const kept = count < marks.size ? ` The ledger had ${marks.size - count} already.` : '';
  say(`Sealed ${counted(count, 'label')} by ${reviewer.by}, a ${reviewer.kind}.${kept}`);
  if (count > 0) await watched((control) => stampLedger(plan, control));
  if (blank > 0) warn(`${path}: ${counted(blank, 'row')} had no label.`);
}

/** Questions that still lack a label come first, so that a second reviewer can stop once they are done. */
function groupByQuestion(items: BlindItem[]): BlindQuestion[] {
  const groups = new Map<string, BlindQuestion & { isDecided: boolean }>();
  for (const { id, answer, decision, question: stored } of items) {
    const { choices, context: record } = stored;
    const group = groups.get(stored.id) ?? {
      question: writeConversation(stored),
      choices,
      record,
      reference: showReference(stored),
      answers: [],
      isDecided: true,
    };
    group.answers.push({ item: id, text: answer });
    group.isDecided &&= decision.label !== undefined;
    groups.set(stored.id, group);
  }
  const sorted = [...groups.values()].sort((a, b) => Number(a.isDecided) - Number(b.isDecided));
  return sorted.map(({ isDecided: _, ...question }) => question);
}

async function labelInPage(plan: Plan, reviewer: Reviewer, { size, port }: ReviewFlags): Promise<void> {
  const { serveReview } = await import('../review/page/server.js');
  const items = await draw(plan, size);
  const marks = await readMarks(plan, reviewer);
  const title = plan.study.title ?? plan.id;
  const save = openDraft(plan, reviewer);
  const page = await serveReview(
    { title, by: reviewer.by, questions: groupByQuestion(items), marks, save },
    port,
  );
  const left = items.filter(({ id }) => !marks.has(id)).length;
  say(`${counted(left, 'answer')} to label, of ${items.length}. Open this in a browser:\n\n  ${page.url}\n`);
  say('Each label is saved as you give it. Ctrl-C stops, and the same command goes on from there.');
  const stopped = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, resolve);
  });
  await Promise.race([page.finished, stopped]);
  await page.close();
  await sealSaved(plan);
}

export async function review(named: string | undefined, flags: ReviewFlags): Promise<void> {
  const ids = studyIds('.', named);
  if (ids.length > 1) {
    const fix = `Name one of ${ids.join(', ')}, as in \`tercet review ${ids[0]}\`.`;
    throw new TercetError({
      code: 'which-study',
      what: 'A review is of one study, and there are several.',
      fix,
    });
  }
  await withStudies('.', named, async (plans) => {
    for (const plan of plans) {
      requireReview(plan);
      await sealSaved(plan);
      if (flags.sheet !== undefined) return writeSheet(plan, flags.sheet, flags);
      const reviewer = nameReviewer(plan, flags);
      if (flags.labels === undefined) await labelInPage(plan, reviewer, flags);
      else await sealSheet(plan, flags.labels, reviewer);
      say(`\n${await describeReview(await gatePlan(plan, 'author'))}`);
    }
  });
}
