import { closeSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createHasher } from '../../digest/sha256.js';
import type { Download } from '../model/types.js';

/** Writes the files of a site that are not pages, and gives each one's hash for the pages to show. */
export class Output {
  constructor(private readonly folder: string) {}

  write(path: string, content: string): Download {
    const file = this.begin(path);
    file.add(content);
    return file.end();
  }

  rename(file: Download, path: string): Download {
    renameSync(join(this.folder, file.path), join(this.folder, path));
    return { ...file, path };
  }

  begin(path: string): { add(text: string): void; end(): Download } {
    const target = join(this.folder, path);
    mkdirSync(dirname(target), { recursive: true });
    const file = openSync(target, 'w');
    const hasher = createHasher();
    let bytes = 0;
    return {
      add(text) {
        const chunk = Buffer.from(text);
        writeFileSync(file, chunk);
        hasher.update(chunk);
        bytes += chunk.length;
      },
      end() {
        closeSync(file);
        return { path, bytes, sha256: hasher.hex() };
      },
    };
  }
}
