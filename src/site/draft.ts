import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { StudyStatus } from '../release/assemble.js';
import { TercetError } from '../schema/error.js';
import { studyIds } from '../store/workspace.js';
import { renderDraft } from './build/render.js';

export interface Draft {
  folder: string;
  /** As `publish` would find them. */
  studies: StudyStatus[];
  warnings: string[];
}

/** Holds drafts outside the workspace, where no `publish`, commit or upload can pick one up. */
export class Drafts {
  private readonly home = mkdtempSync(join(tmpdir(), 'tercet-draft-'));

  /** Builds a site of every clean run, whatever the gate says of it. */
  async build(workspace: string): Promise<Draft> {
    const root = resolve(workspace);
    studyIds(root);
    const folder = mkdtempSync(join(this.home, 'site-'));
    let studies: StudyStatus[] = [];
    try {
      const warnings = await renderDraft(folder, async () => {
        const { assembleRelease } = await import('../release/assemble.js');
        studies = await assembleRelease(root, folder, { base: '/' }, 'draft');
        if (studies.some(({ isDrafted }) => isDrafted)) return studies;
        throw new TercetError({
          code: 'nothing-to-draft',
          what: 'No arm has a clean run under its present settings, so a draft would show nothing.',
          fix: 'Make one with `tercet run` or `tercet import`. `tercet gate` says what became of each run.',
        });
      });
      return { folder, studies, warnings };
    } catch (error) {
      this.discard(folder);
      throw error;
    }
  }

  /** One draft, or all of them. */
  discard(folder = this.home): void {
    rmSync(folder, { recursive: true, force: true });
  }
}
