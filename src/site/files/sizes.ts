import { statSync } from 'node:fs';
import { join } from 'node:path';
import { folderFiles } from '../../audit/node/folder.js';
import { chooseScope } from '../../audit/site/scope.js';
import type { SiteModel } from '../model/types.js';
import { Output } from './output.js';

/** What an audit of one study, or of the whole site, has to fetch. */
export interface AuditSize {
  study?: string;
  title?: string;
  files: number;
  bytes: number;
}

/** Call it once the pages are there. It leaves out itself and the two files that seal the site. */
export async function writeSizes({ studies }: SiteModel, folder: string): Promise<void> {
  const paths = (await folderFiles(folder).list?.()) ?? [];
  const files = paths.map((path) => ({ path, bytes: statSync(join(folder, path)).size }));
  const scopes = [undefined, ...studies.filter(({ ledger }) => ledger.length > 0)];
  const sizes = scopes.map((study): AuditSize => {
    const { hashes } = chooseScope(study?.id, { hash: false, inputs: false });
    const read = files.filter(({ path }) => hashes(path));
    const bytes = read.reduce((sum, file) => sum + file.bytes, 0);
    return { study: study?.id, title: study?.title, files: read.length, bytes };
  });
  new Output(folder).write('audit/sizes.json', JSON.stringify(sizes));
}
