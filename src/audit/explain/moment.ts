import { gateArms, gateStudy, storedOutcomes } from '../../claims/gate.js';
import type { Open } from '../../digest/lines.js';
import { short } from '../../digest/sha256.js';
import { History, type RunRecord } from '../../ledger/history.js';
import { ledgerAt } from '../../ledger/lineage.js';
import { TercetError } from '../../schema/error.js';
import type { LedgerLine } from '../../schema/ledger.js';
import type { Standing } from '../../schema/standing.js';
import { ambiguous, type Library, type Loaded, type Subject } from './subject.js';

const MOST_NAMED = 8;

/** What is left today of a study's files, each held to its hash. */
export interface Remains {
  id: string;
  standing: Pick<Standing, 'prices' | 'requireReview'>;
  view: 'author' | 'public';
  open: Open;
  hasText: boolean;
  isKept(run: RunRecord): boolean | Promise<boolean>;
  /** What became of a run that is not kept, and where else to look. */
  lacking: { what: string; fix: string };
}

const nameSome = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') +
  (names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '');

/** The gate on an earlier ledger. Edits and damage since then play no part, but a ledger holds no prices. */
export async function gateEarlier(history: History, remains: Remains): Promise<Loaded> {
  const { id, view, open, hasText, lacking } = remains;
  const { prices, requireReview } = remains.standing;
  const standing: Standing = {
    pending: [],
    differs: [],
    damaged: {},
    expectations: [],
    prices,
    requireReview,
  };
  const { arms, formerArms } = gateArms(history, standing);
  const gone: string[] = [];
  for (const { id: run, published, sha256 } of [...arms, ...formerArms].flatMap(({ runs }) => runs)) {
    const isRead = view === 'author' ? sha256 !== null : published;
    if (!isRead || (await remains.isKept(history.runs.get(run) as RunRecord))) continue;
    if (published) gone.push(run);
    else standing.damaged[run] = [lacking.what];
  }
  if (gone.length > 0) {
    throw new TercetError({
      code: 'no-longer-published',
      what: `At that line, the claims of ${id} rested on ${nameSome(gone)}, ${lacking.what}.`,
      where: history.ledger.where,
      fix: lacking.fix,
    });
  }
  const gated = await gateStudy({ id, history, standing, outcomes: storedOutcomes(open, id), view });
  return { ...gated, open: hasText ? open : undefined };
}

function refuseUnknown(prefix: string, { subjects, others, where }: Library): TercetError {
  const run = subjects
    .flatMap(({ history }) => [...history.runs.values()].map((one) => ({ ...one, history })))
    .find(({ seal }) => seal?.sha256.startsWith(prefix));
  const sealed = short(
    run?.history.ledger.hashes[run.history.ledger.lines.indexOf(run.seal as LedgerLine)] ?? '',
  );
  const [, [other] = []] = [...others].find(([hash]) => hash.startsWith(prefix)) ?? [];
  const whose = subjects.length === 1 ? `the ledger of ${subjects[0]?.id}` : 'any ledger';
  const meant = run ? `the run ${run.id}` : other;
  return new TercetError({
    code: 'not-found',
    what: `No line of ${whose} has a hash that starts with ${prefix}.${meant ? ` It is the hash of ${meant}.` : ''}`,
    where,
    fix: run
      ? `For the line that sealed that run, give --at ${sealed}.`
      : "Give the hash that a citation calls the ledger's, or one from the study's ledger page.",
  });
}

/** The one study whose ledger has a line with this hash, as it stood at that line. */
export function rewindLibrary(library: Library, given: string, note: (text: string) => void): Library {
  const prefix = given
    .trim()
    .toLowerCase()
    .replace(/^sha256:|(?:…|\.\.\.)$/g, '');
  if (!/^[0-9a-f]{4,64}$/.test(prefix)) {
    throw new TercetError({
      code: 'bad-hash',
      what: `${JSON.stringify(given)} is not the hash of a line of a ledger.`,
      where: '--at',
      fix: "Give 4 to 64 of its hexadecimal digits. A study's citation and its ledger page have them.",
    });
  }
  const found = library.subjects.flatMap((subject) =>
    subject.history.ledger.hashes.flatMap((hash, index) =>
      hash.startsWith(prefix) ? { subject, hash, index } : [],
    ),
  );
  const [first, second] = found;
  if (!first) throw refuseUnknown(prefix, library);
  if (second) {
    const lines = found.map(
      ({ subject, hash, index }) => `${short(hash)} (${subject.id}, line ${index + 1})`,
    );
    throw ambiguous(prefix, lines, 'Give more characters of the hash.');
  }
  const { subject, hash, index } = first;
  const { ledger, amendments } = subject.history;
  const history = new History(ledgerAt(ledger, hash) ?? ledger);
  const later = amendments.filter(({ line }) => !history.ledger.lines.includes(line));
  const place = `line ${index + 1} of ${ledger.lines.length}`;
  note(`${subject.id} as it stood at ${place} (${short(hash)}), ${ledger.lines[index]?.at}.`);
  for (const { line, reason } of later)
    note(`It was amended later, in version ${line.method.version}: ${reason}`);
  const load = async (): Promise<Loaded> => {
    const loaded = await subject.load(history);
    if (loaded.report.claims.some(({ unit }) => unit === 'money'))
      note("A ledger holds no prices, so costs are at today's.");
    return loaded;
  };
  const earlier: Subject = { ...subject, history, load };
  return { ...library, subjects: [earlier] };
}
