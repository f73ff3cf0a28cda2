import { auditSite } from '../../audit/audit.js';
import { urlFiles } from '../../audit/node/url.js';
import type { AuditReport } from '../../audit/report/report.js';
import { stateConclusion } from '../../audit/report/text.js';
import type { RootFile } from '../../audit/time/verify.js';
import { formatNumber } from '../../claims/format.js';
import { useWebWorker } from '../../sandbox/browser/web-worker.js';
import { describeError, TercetError } from '../../schema/error.js';
import type { AuditSize } from '../files/sizes.js';
import { counted, shortened, size } from '../words/format.js';
import { element, renderReport } from './audit-report.js';
import { fetchOk } from './load.js';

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

function explainStop(error: unknown): string {
  if (location.protocol === 'file:')
    return 'A page that is opened as a file cannot read the files beside it. Serve the folder with `tercet preview`, or run `tercet audit` on it.';
  const stopped = `The audit could not finish, which says nothing against the site. ${describeError(error)}`;
  if (!(error instanceof TercetError)) return stopped;
  // The error's own advice is for the command line.
  return `${stopped} ${error.code === 'unreachable' ? 'Check your connection, then start it again.' : error.fix}`;
}

class Checker {
  private readonly start = element('button', 'start', 'Audit in your browser');
  private readonly cancel = element('button', 'cancel', 'Cancel');
  private readonly scope = element('select', 'scope', new Option('The whole site', ''));
  private readonly size = element('p', 'size');
  private readonly roots = Object.assign(element('input', 'roots'), { type: 'file', multiple: true });
  private readonly progress = element('progress', 'progress');
  private readonly count = element('p', 'count');
  private readonly status = element('p', 'status');
  private readonly result = element('div', 'result');
  private readonly root: URL;
  private sizes: AuditSize[] = [];
  private running?: AbortController;

  constructor(private readonly host: HTMLElement) {
    const { start, cancel, scope, size, roots, progress, count, status, result } = this;
    this.root = new URL(host.dataset.root ?? '../', location.href);
    progress.setAttribute('aria-label', 'Files checked');
    status.setAttribute('role', 'status');
    const choice = element('p', '', element('label', '', 'What to audit', scope));
    host.replaceChildren(choice, size, start, cancel, progress, count, status, result);
    if ('timestamps' in host.dataset) {
      const label = 'To verify the timestamps too, choose their authority’s root certificate:';
      start.before(element('p', '', element('label', '', label, roots)));
    }
    this.setRunning(undefined);
    scope.addEventListener('change', () => this.showSize());
    start.addEventListener('click', () => this.run());
    cancel.addEventListener('click', () => {
      this.running?.abort();
      this.end('cancelled', 'The audit was cancelled, and has shown nothing either way.');
    });
  }

  async loadSizes(): Promise<void> {
    this.sizes = await (await fetchOk(new URL('audit/sizes.json', this.root))).json();
    for (const { study, title = '' } of this.sizes)
      if (study) this.scope.append(new Option(`${study}: ${shortened(title, 60)}`, study));
    this.showSize();
  }

  private findSize = (): AuditSize | undefined =>
    this.sizes.find(({ study = '' }) => study === this.scope.value);

  private showSize(): void {
    const { files = 0, bytes = 0 } = this.findSize() ?? {};
    this.size.textContent = `This downloads about ${counted(files, 'file')}, ${size(bytes)} in all before compression.`;
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    this.start.disabled = this.scope.disabled = running !== undefined;
    this.cancel.hidden = this.progress.hidden = this.count.hidden = running === undefined;
  }

  private end(result: string, conclusion: string): void {
    const hadFocus = document.activeElement === this.cancel;
    this.setRunning(undefined);
    if (hadFocus) this.start.focus();
    this.host.dataset.result = result;
    this.status.textContent = conclusion;
  }

  private showProgress(value: number, all: number): void {
    const max = Math.max(value, this.scope.value ? (this.findSize()?.files ?? all) : all);
    Object.assign(this.progress, { max, value });
    this.count.textContent = `${formatNumber(value)} of ${counted(max, 'file')} read`;
  }

  private async check(cancelled: AbortSignal): Promise<AuditReport> {
    // A browser cannot show where a redirect leads without following it. The page's policy keeps it on this origin.
    const get = (url: URL, signal: AbortSignal) =>
      fetch(url, { signal: AbortSignal.any([signal, cancelled]), mode: 'same-origin', cache: 'no-cache' });
    return auditSite(urlFiles(this.root, get, {}), {
      study: this.scope.value || undefined,
      startWorker: useWebWorker(new URL('sandbox.js', import.meta.url)),
      authority: await readRootFiles(this.roots),
      progress: (value, all) => cancelled.aborted || this.showProgress(value, all),
    });
  }

  private async run(): Promise<void> {
    const running = new AbortController();
    this.setRunning(running);
    this.cancel.focus();
    this.progress.removeAttribute('value');
    this.count.textContent = '';
    delete this.host.dataset.result;
    this.status.textContent = 'Downloading the files, grading every answer again and recomputing the claims…';
    this.result.replaceChildren();
    try {
      const report = await this.check(running.signal);
      if (running.signal.aborted) return;
      this.end(report.ok ? 'passed' : 'failed', stateConclusion(report));
      this.result.append(...renderReport(report));
      this.host.dispatchEvent(new CustomEvent('audited', { detail: report }));
    } catch (error) {
      if (!running.signal.aborted) this.end('stopped', explainStop(error));
    }
  }
}

// Without the sizes, the whole site can still be audited.
for (const host of document.querySelectorAll<HTMLElement>('[data-checker]'))
  new Checker(host).loadSizes().catch(() => undefined);
