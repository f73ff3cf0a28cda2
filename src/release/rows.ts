import { openInventory, readHistory, readRelease, readSums } from '../audit/files/release.js';
import { openSite } from '../audit/node/open-site.js';
import { Faults } from '../audit/report/faults.js';
import { parseJson } from '../digest/json.js';
import { lineBatches, readText } from '../digest/lines.js';
import type { History } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { artifactsFolder } from '../schema/release.js';
import { ResponseRow } from '../schema/row.js';
import { Settings } from '../schema/run.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import { restoreTexts } from '../sealed/long-texts.js';
import { listParts, openJoined } from '../sealed/parts.js';
import type { StudyFiles } from '../sealed/question-changes.js';
import { questionsPath, readStoredQuestions } from '../sealed/question-set.js';
import { isStored, openIn } from '../store/files.js';
import { suggestName } from '../store/nearest.js';
import { loadStudy, openLedger, studyIds } from '../store/workspace.js';

export interface RowsOptions {
  site?: string;
  /** Only the row of this question. */
  id?: string;
}

type Source = StudyFiles & { history: History; faults: Faults };

const notFound = (what: string, fix: string): TercetError =>
  new TercetError({ code: 'not-found', what, fix });

async function openStudy(study: string, address: string | undefined): Promise<Source> {
  const faults = new Faults();
  if (address === undefined) {
    const loaded = await loadStudy('.', studyIds('.', study)[0] ?? study);
    const has = (path: string): boolean => isStored(`${loaded.runsDir}/${path}`);
    return { history: openLedger(loaded).history, has, open: openIn(loaded.runsDir), faults };
  }
  const site = await openSite(address);
  const inventory = openInventory(site, (await readSums(site, faults)) ?? '', faults);
  const release = await readRelease(inventory);
  const ids = release.studies.map(({ id }) => id);
  if (!ids.includes(study)) throw notFound(`The site has no study "${study}".`, suggestName(study, ids));
  const locate = (path: string): string => `${artifactsFolder(study)}/${path}`;
  const isListed = (path: string): boolean => inventory.sums.has(locate(path));
  return {
    history: await readHistory(inventory, release, study),
    has: (path) => listParts(path, isListed).length > 0,
    open: openJoined(isListed, (path) => inventory.open(locate(path))),
    faults,
  };
}

/** A run's rows as they were made, whatever parts they are stored in and with every long text put back. */
export async function* readRows(
  study: string,
  id: string,
  options: RowsOptions,
): AsyncGenerator<ResponseRow> {
  const { history, has, open, faults } = await openStudy(study, options.site);
  const run = history.runs.get(id);
  const method = run?.assessments[0]?.method ?? history.method;
  if (!run || !method)
    throw notFound(`${study} has no run "${id}".`, suggestName(id, [...history.runs.keys()]));
  const path = `${id}/responses.jsonl`;
  if (!has(path))
    throw notFound(`The answers of ${id} are not here.`, 'A site has none of a void run or a private study.');
  const { arm } = parseStored(Settings, await readText(open(`${id}/settings.json`)), `${id}/settings.json`);
  const asked = await readStoredQuestions(open(questionsPath(method)), questionsPath(method));
  const questions = new Map(asked.map((question) => [question.id, question]));
  if (options.id !== undefined && !questions.has(options.id))
    throw notFound(`No question has the id "${options.id}".`, 'Leave out --id to see them all.');
  const damaged = (what: string): TercetError =>
    new TercetError({ code: 'damaged-file', what, where: path, fix: RESTORE });

  for await (const lines of lineBatches(open(path))) {
    for (const line of lines) {
      const stored = ResponseRow.safeParse(parseJson(line)).data;
      // A kill may have torn the last line of an open run.
      if (!stored && !run.seal) continue;
      const question = stored && questions.get(stored.id);
      const row = stored && (question ? restoreTexts(stored, question, arm) : stored);
      if (!row) throw damaged('A line is no row, or names a text that is not sealed.');
      if (row.id === (options.id ?? row.id)) yield row;
    }
  }
  const [fault] = faults.listed;
  if (fault) throw new TercetError({ ...fault, where: fault.file, fix: 'Run `tercet audit` on the site.' });
}
