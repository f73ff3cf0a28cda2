import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration, AstroUserConfig } from 'astro';
import { assembleRelease } from '../../release/assemble.js';
import { sealSite } from '../../release/seal.js';
import { prepareSite } from '../model/site.js';
import { MODEL } from './model-key.js';

/** Lets Astro's own commands show a workspace's site, for work on the pages themselves. */
export function workspaceConfig(root: string): AstroUserConfig {
  const publicDir = join(root, 'node_modules', '.cache', 'tercet-release');
  const release: AstroIntegration = {
    name: 'tercet',
    hooks: {
      async 'astro:config:setup'({ command }) {
        if (command !== 'dev' && command !== 'build') return;
        rmSync(publicDir, { recursive: true, force: true });
        mkdirSync(publicDir, { recursive: true });
        const studies = await assembleRelease(root, publicDir, command === 'dev' ? { base: '/' } : {});
        if (!studies.some(({ published }) => published))
          throw new Error('No arm passes the gate. Run `tercet run` first.');
        Object.assign(globalThis, { [MODEL]: (await prepareSite(publicDir)).model });
      },
      async 'astro:build:done'({ dir }) {
        await sealSite(fileURLToPath(dir));
      },
    },
  };
  return {
    srcDir: './src/site',
    publicDir,
    integrations: [release],
    devToolbar: { enabled: false },
    image: { service: { entrypoint: 'astro/assets/services/noop' } },
    vite: { css: { postcss: {} } },
  };
}
