import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const SHOWN = /\.(md|ya?ml|css|png|jpe?g|gif|svg|webp|avif)$/i;
const EVERY_MS = 300;

function readState(folder: string): string {
  return readdirSync(folder, { withFileTypes: true })
    .map((entry) => {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return '';
      if (entry.isDirectory()) return readState(path);
      const stats = SHOWN.test(entry.name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
      return stats ? `${path} ${stats.size} ${stats.mtimeMs}\n` : '';
    })
    .join('');
}

/**
 * Notes how content/ stands now, and gives a function that waits for its prose, settings or images to differ.
 * It polls, since editors save by renaming and file events miss that on some systems.
 */
export function watchContent(root: string): () => Promise<void> {
  const look = (): string | undefined => {
    try {
      return readState(join(root, 'content'));
    } catch {
      // A folder is being moved, and the next look will find it.
      return undefined;
    }
  };
  let seen = look();
  return async () => {
    const before = seen;
    while (seen === before) {
      await sleep(EVERY_MS);
      seen = look() ?? seen;
    }
  };
}
