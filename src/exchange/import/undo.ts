import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Does work that only adds to these folders and rewrites these files. If it fails, they are put back.
 * Folders are listed outermost first.
 */
export async function allOrNothing<Result>(
  { folders, files }: { folders: string[]; files: string[] },
  work: () => Promise<Result>,
): Promise<Result> {
  const listings = folders.map((folder) => ({
    folder,
    names: existsSync(folder) ? readdirSync(folder) : undefined,
  }));
  const contents = files
    .filter((path) => existsSync(path))
    .map((path) => ({ path, bytes: readFileSync(path) }));
  try {
    return await work();
  } catch (error) {
    for (const { folder, names } of listings) {
      const added = names ? readdirSync(folder).filter((name) => !names.includes(name)) : ['.'];
      for (const name of added) rmSync(join(folder, name), { recursive: true, force: true });
    }
    for (const { path, bytes } of contents) if (!bytes.equals(readFileSync(path))) writeFileSync(path, bytes);
    throw error;
  }
}
