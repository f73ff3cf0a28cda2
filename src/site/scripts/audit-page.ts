import { auditSite } from '../../audit/audit.js';
import { urlFiles } from '../../audit/node/url.js';
import type { AuditReport } from '../../audit/report/report.js';
import { adviseRebuild, faultLines, listSections, stateConclusion } from '../../audit/report/text.js';
import type { RootFile } from '../../audit/time/verify.js';
import { useWebWorker } from '../../sandbox/browser/web-worker.js';
import { describeError, TercetError } from '../../schema/error.js';

const NOT_IN_A_BROWSER = [
  'A signature: a browser has no ssh-keygen.',
  'This checker itself. It came from the publisher, so it is only as honest as the publisher. ' +
    'To be sure, run `tercet audit` from a copy of tercet that you installed yourself.',
];

/** Text goes in as text: a fault quotes whatever the site holds. */
function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (name) made.className = `checker-${name}`;
  made.append(...children);
  return made;
}

/** What stands between backticks is code. */
const withCode = (text: string): (Node | string)[] =>
  text.split('`').map((part, index) => (index % 2 ? element('code', '', part) : part));

function rendered(report: AuditReport): Node[] {
  const faults = report.faults.map((fault) =>
    element('li', '', element('pre', 'fault', faultLines(fault).join('\n'))),
  );
  const sections = listSections({ ...report, notChecked: [...report.notChecked, ...NOT_IN_A_BROWSER] });
  const advice = adviseRebuild(report);
  const isCommand = (line: string): boolean => line.startsWith(' ');
  const commands = advice.filter(isCommand).map((line) => line.trim());
  return [
    ...advice.flatMap((line) => (isCommand(line) ? [] : element('p', '', ...withCode(line)))),
    ...(commands.length > 0 ? [element('pre', '', commands.join('\n'))] : []),
    report.ok
      ? element('p', 'release', 'Release hash: ', element('code', '', report.release ?? ''))
      : element('ul', 'faults', ...faults),
    ...sections.flatMap(([heading, items]) => [
      element('h3', '', heading),
      element('ul', 'list', ...items.map((item) => element('li', '', ...withCode(item)))),
    ]),
  ];
}

/** The reader's own files, which never leave the browser. */
async function readRootFiles({ files }: HTMLInputElement): Promise<RootFile[] | undefined> {
  if (!files?.length) return undefined;
  if (!isSecureContext) {
    const what = 'A browser verifies signatures only on a page that is served over https.';
    throw new TercetError({ code: 'no-https', what, fix: 'Run `tercet audit` with --authority instead.' });
  }
  const read = async (file: File): Promise<RootFile> => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all([...files].map(read));
}

function mount(host: HTMLElement): void {
  const button = element('button', 'start', 'Audit this site in your browser');
  const progress = element('progress', 'progress');
  const status = element('p', 'status');
  const result = element('div', 'result');
  button.type = 'button';
  progress.hidden = true;
  progress.setAttribute('aria-label', 'Files checked');
  status.setAttribute('role', 'status');
  host.replaceChildren(button, progress, status, result);
  const roots = Object.assign(element('input', 'roots'), { type: 'file', multiple: true });
  if ('timestamps' in host.dataset) {
    const label = 'To verify the timestamps too, choose their authority’s root certificate:';
    host.prepend(element('p', '', element('label', '', label, roots)));
  }

  async function check(): Promise<void> {
    const root = new URL(host.dataset.root ?? '../', location.href);
    // A browser cannot show where a redirect leads without following it. The page's policy keeps it on this origin.
    const get = (url: URL, signal: AbortSignal) =>
      fetch(url, { signal, mode: 'same-origin', cache: 'no-cache' });
    const site = urlFiles(root, get, {});
    const report = await auditSite(site, {
      startWorker: useWebWorker(new URL('sandbox.js', import.meta.url)),
      authority: await readRootFiles(roots),
      progress: (value, max) => Object.assign(progress, { max, value }),
    });
    host.dataset.result = report.ok ? 'passed' : 'failed';
    status.textContent = stateConclusion(report);
    result.append(...rendered(report));
    host.dispatchEvent(new CustomEvent('audited', { detail: report }));
  }

  button.addEventListener('click', async () => {
    if (!progress.hidden) return;
    progress.hidden = false;
    progress.removeAttribute('value');
    delete host.dataset.result;
    status.textContent = 'Downloading the files, grading every answer again and recomputing the claims…';
    result.replaceChildren();
    try {
      await check();
    } catch (error) {
      host.dataset.result = 'stopped';
      const fix = error instanceof TercetError ? ` ${error.fix}` : '';
      status.textContent =
        location.protocol === 'file:'
          ? 'A page that is opened as a file cannot read the files beside it. ' +
            'Serve the folder with `tercet preview`, or run `tercet audit` on it.'
          : `The audit could not finish. ${describeError(error)}${fix}`;
    } finally {
      progress.hidden = true;
    }
  });
}

for (const host of document.querySelectorAll<HTMLElement>('[data-checker]')) mount(host);
