import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { describeError, TercetError } from '../../schema/error.js';
import type { PublishOptions } from '../../site/publish.js';
import { type Declare, examples } from '../command.js';
import { EXIT, say, tell } from '../terminal.js';
import { reportPublished } from './publish.js';

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

/** A rebuild keeps the address of the site that it replaces. */
async function readAddress(folder: string): Promise<PublishOptions> {
  const { RELEASE_FILE, Release } = await import('../../schema/release.js');
  const { parseJson } = await import('../../digest/json.js');
  const path = join(folder, RELEASE_FILE);
  const release = existsSync(path)
    ? Release.safeParse(parseJson(readFileSync(path, 'utf8'))).data
    : undefined;
  return { base: release?.base, url: release?.url };
}

/** Says what is wrong rather than stop, since the next edit may mend it. */
async function rebuild(out: string): Promise<void> {
  const { publish } = await import('../../site/publish.js');
  try {
    reportPublished(await publish({ out, ...(await readAddress(out)) }));
  } catch (error) {
    tell(`error: ${describeError(error)}`);
    if (!(error instanceof TercetError)) return;
    if (error.where) tell(`  in:  ${error.where}`);
    tell(`  fix: ${error.fix}`);
  }
}

async function preview(folder: string, { port, watch }: { port?: number; watch?: boolean }): Promise<void> {
  const { serveSite } = await import('../../site/serve.js');
  const { watchContent } = await import('../../site/watch.js');
  const changed = watch ? watchContent('.') : undefined;
  if (changed) await rebuild(folder);
  const server = await serveSite(folder, port);
  say(`Serving ${folder} at ${server.url}`);
  tell(`${watch ? 'A change in content/ rebuilds it. ' : ''}Press Ctrl-C to stop.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(EXIT.done));
  if (!changed) return new Promise(() => {});
  for (;;) {
    await changed();
    tell('\ncontent/ changed. Building again…');
    await rebuild(folder);
    server.reload();
  }
}

export const previewCommand: Declare = (program) => {
  program
    .command('preview')
    .summary('Serve the built site on this machine')
    .description('Serve the built site on loopback, under the base path that it was published with.')
    .argument('[dir]', 'the folder that `publish` wrote', 'dist')
    .option('--port <number>', 'the port (default: 4321, or any free one)', portNumber)
    .option('--watch', 'publish now, and again when prose, settings or images in content/ change')
    .addHelpText('after', examples('tercet preview', 'tercet preview --watch --port 8080'))
    .action(preview);
};
