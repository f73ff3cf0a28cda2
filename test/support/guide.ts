import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './needs.js';
import { workspace } from './workspace.js';

const SITE = 'https://example.org/evals/';

/** A whole page, or with `page#Heading` that section of it. */
export function readPart(part) {
  const [page, heading] = part.split('#');
  const text = readFileSync(join(ROOT, page), 'utf8');
  return heading ? text.split(/^## /m).find((section) => section.startsWith(`${heading}\n`)) : text;
}

/**
 * Does what a page of the manual says, with `server.url` in place of OpenAI's address and any `server.site` in place of
 * the example site's. A block is `sh` commands, or the text of the file that is named above it.
 * Gives `{ space, stdout, stderr }`.
 */
export async function followGuide(page, server, space = workspace()) {
  space.write('bin/tercet', `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'bin/tercet.js')}" "$@"\n`);
  chmodSync(space.path('bin/tercet'), 0o755);
  const script = [...readPart(page).matchAll(/(?:^`(\S+)`\n\n)?```(\w+)\n(.*?)```/gms)]
    .map(([, path, language, text]) =>
      path ? `cat > ${path} <<'END'\n${text}END\n` : language === 'sh' ? text : '',
    )
    .join('')
    .replaceAll('https://api.openai.com/v1', server?.url)
    .replaceAll(SITE, server?.site ?? SITE);
  const env = {
    ...process.env,
    PATH: `${space.path('bin')}:${process.env.PATH}`,
    no_proxy: '127.0.0.1',
    OPENAI_API_KEY: 'a-key-for-tests',
  };
  const printed = await promisify(execFile)('sh', ['-ec', script], { cwd: space.root, env });
  return { space, ...printed };
}
