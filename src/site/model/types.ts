import type { Installation } from '../../audit/report/installation.js';
import type { Chance } from '../../claims/chance.js';
import type { Exhibit } from '../../claims/exhibits/exhibit.js';
import type {
  ArmReport,
  DrawReport,
  ExpectationReport,
  RunReport,
  TrendReport,
  Warning,
} from '../../claims/report.js';
import type { Metric } from '../../editions/edition.js';
import type { Agreement } from '../../grading/agreement.js';
import type { Prose } from '../../prose/render.js';
import type { StudyStatus } from '../../release/assemble.js';
import type { CheckId } from '../../schema/check.js';
import type { Claim } from '../../schema/claim.js';
import type { LedgerLine, LineOf } from '../../schema/ledger.js';
import type { Method } from '../../schema/method.js';
import type { Release, ReleasedStudy } from '../../schema/release.js';
import type { ArmSettings, Source } from '../../schema/run.js';
import type { ExplorerModel } from '../explorer/question.js';
import type { AmendmentModel } from './amendments.js';
import type { RoundModel } from './review.js';

export type { QuestionModel } from '../explorer/question.js';

/* All that the pages read. It is plain data, made from the release alone, and holds nothing withheld. */

export interface Download {
  path: string;
  bytes: number;
  sha256: string;
}

export interface RunModel extends RunReport {
  arm: string;
  source?: Source;
  /** Where it carries an earlier run's answers over: when the first of those were asked. */
  carriedSince?: string;
  /** Only of a published run whose text is public. */
  settings?: ArmSettings;
}

export interface ArmModel extends Omit<ArmReport, 'runs'> {
  name: string;
  description?: string;
  runs: RunModel[];
  /** An amendment took it out of the study. */
  removed: boolean;
  /** It returned passages of its own as its record. */
  retrieves: boolean;
}

export interface Chart {
  /** Its files are charts/<id>.svg, .csv and .vl.json. */
  id: string;
  title: string;
  wide: string;
  narrow: string;
}

export interface Charts {
  /** What the study opens with, and its top rows for the home page, with how many those leave out. */
  lead?: Chart;
  brief?: { svg: string; left: number };
  /** Of a leaderboard: which arms can be told apart, and what each costs. */
  pairs?: Chart;
  cost?: Chart;
  trends: (Chart & { arm: string })[];
  outcomes?: Chart;
  rates: Chart[];
  differences: Chart[];
  /** Reviewed rates, and their differences. */
  reviewed: Chart[];
  groups?: Chart;
  moved?: Chart & { columns: number };
  /** Of the kind's own plots, by the exhibit's place. */
  exhibits: (Chart | undefined)[];
}

export interface StudyFacts extends Omit<ReleasedStudy, 'arms' | 'prose' | 'standing'> {
  folder: string;
  published: boolean;
  withdrawn: boolean;
  reasons: string[];
  withheld?: string;
  method?: Method;
  /** The last time that a published result changed. */
  date?: string;
  arms: ArmModel[];
  claims: Claim[];
  metrics: Pick<Metric, 'id' | 'title' | 'unit' | 'role' | 'better'>[];
  groups: { label: string; slug: string }[];
  questions: { counted: number; unanswerable: number; relabelled: number; excluded: number };
  chance?: Chance;
  /** How many references the rules cannot grade. Unknown, and so 0, where the questions are private. */
  unfit: { essays: number; unread: number };
  expectations: ExpectationReport[];
  reviews: DrawReport[];
  trends: TrendReport[];
  exhibits: Exhibit[];
  warnings: Warning[];
  amendments: AmendmentModel[];
  waivers: LineOf<'waiver'>[];
  ledger: { line: LedgerLine; sha256: string }[];
  artifacts: Download[];
}

export interface StudyModel extends StudyFacts, ExplorerModel {
  rounds: RoundModel[];
  prose: Prose[];
  charts: Charts;
  tables: Download[];
}

export interface SiteModel extends Pick<Release, 'base' | 'url' | 'site' | 'tercet'> {
  installation: Installation;
  /** Stands for the release hash until the pages are stamped with it. */
  hash: string;
  /** Only in a draft: what `publish` would say of each study. */
  draft?: StudyStatus[];
  studies: StudyModel[];
  home?: Prose;
  methodology?: Prose;
  checks: { id: CheckId; title: string; voids: string; why: string }[];
  grader: { edition: number; agreement: Agreement[] };
  /** Files of the whole site that a reader may want. */
  downloads: Download[];
}
