import type { Gated } from '../../claims/gate.js';
import type { Open } from '../../digest/lines.js';
import type { History } from '../../ledger/history.js';
import { TercetError } from '../../schema/error.js';
import type { ReleasedStudy } from '../../schema/release.js';

/** A study that can be explained or exported: a site's, or a workspace's. */
export interface Subject {
  id: string;
  about: Pick<ReleasedStudy, 'title' | 'simulated' | 'dataset' | 'publish'>;
  history: History;
  /** Does the work: on a site, it grades the study's answers again. `earlier` is its ledger up to some line. */
  load(earlier?: History): Promise<Loaded>;
}

export interface Loaded extends Gated {
  /** Opens a path below the study's artifacts. Absent where its text is private. */
  open?: Open;
}

export interface Library {
  where: string;
  subjects: Subject[];
  /** What else a reader may see a hash of, by that hash: a site's files, and its release. */
  others: Map<string, string[]>;
  publisher?: string;
}

export type Suggest = (given: string, known: string[]) => string;

/** The library with only the named study, if one is named. */
export function chooseStudy(library: Library, study: string | undefined, suggest: Suggest): Library {
  if (study === undefined) return library;
  const subjects = library.subjects.filter(({ id }) => id === study);
  if (subjects.length > 0) return { ...library, subjects };
  const fix = suggest(
    study,
    library.subjects.map(({ id }) => id),
  );
  throw new TercetError({
    code: 'not-found',
    what: `There is no study "${study}".`,
    where: library.where,
    fix,
  });
}

const MOST_CANDIDATES = 8;

export function ambiguous(target: string, candidates: string[], fix: string): TercetError {
  const more = candidates.length > MOST_CANDIDATES ? `, and ${candidates.length - MOST_CANDIDATES} more` : '';
  const what = `"${target}" is ambiguous. It fits ${candidates.slice(0, MOST_CANDIDATES).join(', ')}${more}.`;
  return new TercetError({ code: 'ambiguous', what, fix });
}
