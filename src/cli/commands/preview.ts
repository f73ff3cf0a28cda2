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
function reportFailure(error: unknown): void {
  tell(`error: ${describeError(error)}`);
  if (!(error instanceof TercetError)) return;
  if (error.where) tell(`  in:  ${error.where}`);
  tell(`  fix: ${error.fix}`);
}

async function republish(out: string): Promise<string> {
  const { publish } = await import('../../site/publish.js');
  reportPublished(await publish({ out, ...(await readAddress(out)) }));
  return out;
}

/** Gives a function that builds a draft in place of the one before, and gives its folder. */
async function openDrafts(): Promise<() => Promise<string>> {
  const { Drafts } = await import('../../site/draft.js');
  const drafts = new Drafts();
  process.once('exit', () => drafts.discard());
  let last: string | undefined;
  return async () => {
    const { folder, studies, warnings } = await drafts.build('.');
    for (const { id, isDrafted, published, reasons, withheld } of studies) {
      const isWhole = published && !withheld;
      say(
        `${id}: ${isWhole ? 'would publish' : isDrafted ? 'shown, though it would not publish so' : 'nothing to show'}`,
      );
      for (const reason of isWhole || reasons.length > 0 ? reasons : [withheld]) say(`  ${reason}`);
    }
    for (const warning of warnings) tell(`warning: ${warning}`);
    if (last) drafts.discard(last);
    last = folder;
    return folder;
  };
}

interface Flags {
  port?: number;
  watch?: boolean;
  draft?: boolean;
}

async function preview(dir: string | undefined, { port, watch, draft }: Flags): Promise<void> {
  if (draft && dir !== undefined) {
    const what = 'A draft is built from the workspace, and is never kept in a folder.';
    throw new TercetError({ code: 'bad-option', what, fix: `Leave out ${dir}, or leave out --draft.` });
  }
  const { serveSite } = await import('../../site/serve.js');
  const { watchContent } = await import('../../site/watch.js');
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(EXIT.done));
  const changed = watch ? watchContent('.') : undefined;
  const site = dir ?? 'dist';
  const build = draft ? await openDrafts() : () => republish(site);
  if (changed && !draft) await build().catch(reportFailure);
  const server = await serveSite(draft ? await build() : site, port, { isPrivate: draft });
  say(`Serving ${draft ? 'a draft' : site} at ${server.url}`);
  tell(`${watch ? 'A change in content/ rebuilds it. ' : ''}Press Ctrl-C to stop.`);
  if (!changed) return new Promise(() => {});
  for (;;) {
    await changed();
    tell('\ncontent/ changed. Building again…');
    await build().then(server.reload, reportFailure);
  }
}

export const previewCommand: Declare = (program) => {
  program
    .command('preview')
    .summary('Serve the built site on this machine')
    .description('Serve the built site on loopback, under the base path that it was published with.')
    .argument('[dir]', 'the folder that `publish` wrote (default: dist)')
    .option('--port <number>', 'the port (default: 4321, or any free one)', portNumber)
    .option('--watch', 'publish now, and again when prose, settings or images in content/ change')
    .option('--draft', 'also show what does not publish yet, such as a single run; dist/ is left alone')
    .addHelpText(
      'after',
      examples('tercet preview', 'tercet preview --draft', 'tercet preview --watch --port 8080'),
    )
    .action(preview);
};
