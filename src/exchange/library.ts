import { gateEarlier } from '../audit/explain/moment.js';
import type { Library, Loaded, Subject } from '../audit/explain/subject.js';
import type { GateInput } from '../claims/gate.js';
import type { History } from '../ledger/history.js';
import { findDamage, gateWorkspace } from '../run/standing.js';
import { RESTORE } from '../schema/stored.js';
import { openIn } from '../store/files.js';
import { loadStudy, openLedger, studyIds } from '../store/workspace.js';

async function openStudy(root: string, id: string, view: GateInput['view']): Promise<Subject> {
  const loaded = await loadStudy(root, id);
  const { study, runsDir } = loaded;
  const open = openIn(runsDir);
  const prices = Object.entries(study.arms).flatMap(([arm, { prices }]) => (prices ? [[arm, prices]] : []));
  const load = async (earlier?: History): Promise<Loaded> => {
    if (!earlier) return { ...(await gateWorkspace(root, id, view)), open };
    return gateEarlier(earlier, {
      id,
      standing: { prices: Object.fromEntries(prices), requireReview: study.requireReview || undefined },
      view,
      open,
      hasText: true,
      isKept: async (run) => (await findDamage(runsDir, run)).length === 0,
      lacking: { what: 'whose files are missing or no longer match their hashes', fix: RESTORE },
    });
  };
  const { title = id, simulated, dataset } = study;
  const about = { title, simulated, dataset, publish: dataset.publish };
  return { id, about, history: openLedger(loaded).history, load };
}

/** The named study of a workspace, or all of them. */
export async function workspaceLibrary(
  root: string,
  view: GateInput['view'],
  named?: string,
): Promise<Library> {
  const subjects = await Promise.all(studyIds(root, named).map((id) => openStudy(root, id, view)));
  return { where: 'runs/', subjects, others: new Map() };
}
