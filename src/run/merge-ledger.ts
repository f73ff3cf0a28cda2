import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { listOwnLines } from '../ledger/branch.js';
import { History, isOpen } from '../ledger/history.js';
import { type Clash, findNewQuestions, joinBranches } from '../ledger/join.js';
import type { Ledger } from '../ledger/parse.js';
import { TercetError } from '../schema/error.js';
import type { LedgerEntry } from '../schema/ledger.js';
import { RESTORE } from '../schema/stored.js';
import { askedHash } from '../sealed/question-set.js';
import { extendLedger } from '../store/ledger-file.js';
import { readRunSettings, readStoredSet } from './earlier-plan.js';

/** A folder of runs/, and the study that it belongs to. */
export interface RunsFolder {
  id: string;
  runsDir: string;
  runsWhere: string;
}

const ABORT = 'Nothing was changed. Go back with `git merge --abort` or `git rebase --abort`.';

function refuse({ id, runsWhere }: RunsFolder, what: string, clash: Clash): never {
  const ways: Record<Clash, string> = {
    method:
      `On the branch that lacks the change, make it too, raise \`version\`, run \`tercet regrade ${id} --reason TEXT\` ` +
      'and commit. Then merge again. No arm is called.',
    fork:
      `A ledger has one history of each arm, so take ${runsWhere} whole from one branch. The other's runs stay on ` +
      'their branch, and are published as a withdrawn ledger if you copy them to another folder of runs/. ' +
      `Then \`tercet run ${id}\` asks what is missing. To try two versions of an arm, give each an id of its own.`,
  };
  const where = `${runsWhere}/ledger.jsonl`;
  throw new TercetError({ code: 'cannot-merge', what, where, fix: `${ABORT} ${ways[clash]}` });
}

/** Where only the other branch changed the questions, the arms that this one ran begin the series that they would have. */
async function catchUp(folder: RunsFolder, own: History, other: History): Promise<History> {
  const method = findNewQuestions(own, other);
  if (!method) return own;
  const set = await readStoredSet(folder, method);
  const started = new Set(listOwnLines(own, other));
  const entries: LedgerEntry[] = [];
  for (const { id: arm } of own.method?.arms ?? []) {
    const [latest, runs] = [own.seriesOf(arm), own.liveRuns(arm)];
    if (!latest || !runs.some(({ start }) => started.has(start))) continue;
    const open = runs.find(isOpen);
    if (open) {
      const what = `${open.id} is unfinished, and the other branch changed the questions.`;
      throw new TercetError({
        code: 'cannot-merge',
        what,
        where: folder.runsWhere,
        fix: `${ABORT} Finish the run on its branch, then merge again.`,
      });
    }
    const { settings } = runs.map((run) => readRunSettings(folder, run)).find(Boolean) ?? {};
    if (!set || !settings) {
      const what = `The stored questions, or the settings of ${arm}, are missing or changed.`;
      throw new TercetError({ code: 'damaged-file', what, where: folder.runsWhere, fix: RESTORE });
    }
    const hash = sha256(
      `${canonical({ ...settings, asked: askedHash(set.questions, settings.arm.columns) })}\n`,
    );
    if (hash === latest.settings) continue;
    const reason = 'another branch changed the questions';
    entries.push({
      type: 'series',
      arm,
      series: latest.series + 1,
      settings: hash,
      system: latest.system,
      reason,
      changed: ['the questions'],
    });
  }
  return new History(extendLedger(own.ledger, entries));
}

/** Both ledgers in one, which ends with the line that joins them. It writes nothing. */
export async function joinLedgers(folder: RunsFolder, first: Ledger, second: Ledger): Promise<Ledger> {
  const [left, right] = [new History(first), new History(second)];
  const [ours, theirs] = [await catchUp(folder, left, right), await catchUp(folder, right, left)];
  const amendments = [...ours.amendments, ...theirs.amendments];
  const { method } = joinBranches([ours, theirs], amendments, (what, clash) => refuse(folder, what, clash));
  const known = new Set(ours.ledger.hashes);
  const { lines, hashes } = theirs.ledger;
  const both: Ledger = {
    where: first.where,
    lines: [...ours.ledger.lines, ...lines.filter((_, place) => !known.has(hashes[place] ?? ''))],
    hashes: [...ours.ledger.hashes, ...hashes.filter((hash) => !known.has(hash))],
  };
  const entry: LedgerEntry = {
    type: 'method',
    study: ours.study ?? folder.id,
    method,
    merges: hashes.at(-1),
  };
  return extendLedger(both, [entry], ours.ledger.hashes.at(-1));
}
