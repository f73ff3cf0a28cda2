import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './needs.js';
import { workspace } from './workspace.js';

/**
 * Does what a page of the manual says, with `server` in place of OpenAI's. A block is `sh` commands, or the text of
 * the file that is named above it. Gives `{ space, stdout, stderr }`.
 */
export async function followGuide(page, server, space = workspace()) {
  space.write('bin/tercet', `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'bin/tercet.js')}" "$@"\n`);
  chmodSync(space.path('bin/tercet'), 0o755);
  const script = [
    ...readFileSync(join(ROOT, page), 'utf8').matchAll(/(?:^`(\S+)`\n\n)?```(\w+)\n(.*?)```/gms),
  ]
    .map(([, path, language, text]) =>
      path ? `cat > ${path} <<'END'\n${text}END\n` : language === 'sh' ? text : '',
    )
    .join('')
    .replaceAll('https://api.openai.com/v1', server?.url);
  const env = {
    ...process.env,
    PATH: `${space.path('bin')}:${process.env.PATH}`,
    OPENAI_API_KEY: 'a-key-for-tests',
  };
  const printed = await promisify(execFile)('sh', ['-ec', script], { cwd: space.root, env });
  return { space, ...printed };
}
