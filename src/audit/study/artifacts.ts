import { digestChunks, type FileDigest, hashing } from '../../digest/lines.js';
import { type AssessmentRecord, type History, listMethods, type RunRecord } from '../../ledger/history.js';
import type { Method } from '../../schema/method.js';
import { artifactsFolder, type ReleasedStudy } from '../../schema/release.js';
import { notesPath } from '../../schema/review.js';
import { Manifest, PUBLIC_FILES } from '../../schema/run.js';
import { listScorerFiles } from '../../schema/scorer.js';
import { parseStored } from '../../schema/stored.js';
import { listParts, openJoined } from '../../sealed/parts.js';
import { commitmentsPath, questionsPath } from '../../sealed/question-set.js';
import { Inventory } from '../files/inventory.js';
import { missing, type SiteFiles, Unreadable } from '../files/site-files.js';

const isPublic = (path: string): boolean =>
  path.endsWith('.commitments.jsonl') || PUBLIC_FILES.includes(path.slice(path.lastIndexOf('/') + 1));

interface Sealed extends Partial<FileDigest> {
  by: string;
  isRead?: boolean;
}

/** So that a file which the bundle lacks is not looked for on the site. */
function named(bundle: SiteFiles): SiteFiles {
  async function* open(path: string): AsyncGenerator<Uint8Array> {
    try {
      yield* bundle.open(path);
    } catch (error) {
      throw error instanceof Unreadable && error.code === 'missing-file'
        ? missing(path, ' from the private bundle')
        : error;
    }
  }
  return { ...bundle, open };
}

/**
 * One study's artifacts, by their paths below its folder. A file opens only once the ledger, or a manifest that
 * the ledger seals, has vouched for its hash. A private study's text comes from an auditor's bundle.
 */
export class Artifacts {
  /** The site's paths that the ledger accounts for. */
  readonly published = new Set<string>();
  /** The paths of a private study's text, with their hashes. */
  readonly withheld = new Map<string, string>();
  /** The files that the site has in parts, each with its sealed digest until it has been read through. */
  private readonly parted = new Map<string, Sealed>();
  private readonly bundle: Inventory | undefined;
  private readonly folder: string;

  constructor(
    private readonly inventory: Inventory,
    private readonly study: ReleasedStudy,
    bundle?: SiteFiles,
  ) {
    this.folder = artifactsFolder(study.id);
    this.bundle =
      bundle &&
      new Inventory(named(bundle), this.withheld, inventory.faults, { listedIn: 'the sealed record' });
  }

  get hasText(): boolean {
    return this.study.publish === 'text' || this.bundle !== undefined;
  }

  pathOf(below: string): string {
    return `${this.folder}/${below}`;
  }

  has(below: string): boolean {
    return [this.published, this.parted, this.withheld].some((paths) => paths.has(this.pathOf(below)));
  }

  open(below: string): AsyncGenerator<Uint8Array> {
    const path = this.pathOf(below);
    const sealed = this.parted.get(path);
    if (sealed) return this.openParts(path, sealed);
    if (this.published.has(path)) return this.inventory.open(path);
    if (this.bundle && this.withheld.has(path)) return this.bundle.open(path);
    throw missing(path, ': nothing in the ledger or a manifest vouches for it');
  }

  /** SHA256SUMS vouches for each part, and the seal for what they come to. */
  private async *openParts(path: string, sealed: Sealed): AsyncGenerator<Uint8Array> {
    const { inventory, published } = this;
    const file = hashing(
      openJoined(
        (part) => published.has(part),
        (part) => inventory.open(part),
      )(path),
    );
    let room = sealed.bytes ?? Number.POSITIVE_INFINITY;
    for await (const chunk of file.chunks) {
      room -= chunk.length;
      if (room < 0) break;
      yield chunk;
    }
    sealed.isRead = true;
    const values = { expected: sealed.sha256, found: file.digest().sha256 };
    if (values.expected !== values.found)
      inventory.faults.add(
        'broken-seal',
        path,
        `Its parts are not the file that ${sealed.by} sealed.`,
        values,
      );
  }

  /** Hashes the files in parts, and the bundle's, that no step had to read. */
  async finish(): Promise<void> {
    const { bundle, inventory, parted } = this;
    for (const [path, sealed] of parted) {
      if (!sealed.isRead)
        await inventory.faults.attempt(path, () => digestChunks(this.openParts(path, sealed)));
    }
    await bundle?.each(this.withheld.keys(), (path) => bundle.digest(path));
  }

  private expect(below: string, { sha256, bytes }: { sha256: string; bytes?: number }, by: string): void {
    const path = this.pathOf(below);
    if (this.study.publish === 'hashes' && !isPublic(below)) return void this.withheld.set(path, sha256);
    const { sums, faults } = this.inventory;
    const parts = listParts(path, (part) => sums.has(part));
    const known = this.parted.get(path);
    if (parts.length > 0 && parts[0] !== path && (known?.sha256 ?? sha256) === sha256) {
      for (const part of parts) this.published.add(part);
      return void this.parted.set(path, known ?? { sha256, bytes, by });
    }
    this.published.add(path);
    const found = sums.get(path);
    if (found === undefined) faults.add('missing-file', path, 'The file is missing from SHA256SUMS.');
    else if (found !== sha256)
      faults.add('broken-seal', path, `The file is not the one that ${by} sealed.`, {
        expected: sha256,
        found,
      });
  }

  expectQuestions(method: Method): void {
    this.expect(questionsPath(method), method.questions.text, 'the ledger');
    this.expect(commitmentsPath(method), method.questions.commitments, 'the ledger');
  }

  expectNotes({ reviews }: History): void {
    for (const { seq, notes } of reviews.sealings) {
      if (notes) this.expect(notesPath(notes), notes, `line ${seq} of the ledger`);
    }
  }

  private expectAssessment(assessment: AssessmentRecord): void {
    const { folder, files, method, seq } = assessment;
    for (const one of listMethods(assessment)) this.expectQuestions(one);
    for (const [path, sha256] of listScorerFiles(method)) this.expect(path, { sha256 }, 'the ledger');
    for (const [name, digest] of Object.entries(files ?? {}))
      this.expect(`${folder}/${name}`, digest, `line ${seq} of the ledger`);
  }

  /** Follows the hashes from a run's seal to its manifest, and on to its files and its amendments'. */
  async expectRun(run: RunRecord): Promise<Manifest> {
    const below = `${run.id}/manifest.json`;
    for (const assessment of run.assessments) this.expectAssessment(assessment);
    this.expect(below, { sha256: run.seal?.sha256 ?? '' }, `line ${run.seal?.seq} of the ledger`);
    const manifest = parseStored(Manifest, await this.inventory.text(this.pathOf(below)), this.pathOf(below));
    for (const [name, digest] of Object.entries(manifest.files))
      this.expect(`${run.id}/${name}`, digest, 'its manifest');
    return manifest;
  }
}
