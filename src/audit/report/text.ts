import { formatClaim, formatNumber } from '../../claims/format.js';
import { formatBound } from '../../ledger/chronology.js';
import type { Fault } from './faults.js';
import type { AuditedStudy, AuditReport, TrustedTime } from './report.js';

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A forger chooses these strings, and must not be able to add a line of their own to a report. */
export const oneLine = (text: string): string => text.replace(/[\r\n\t\u2028\u2029]+/g, ' ');

export function faultLines({ code, file, what, expected, found }: Fault): string[] {
  const values = expected === undefined ? [] : [`expected: ${expected}`, `found:    ${found}`];
  return [`${what} [${code}]`, `file:     ${file}`, ...values].map(oneLine);
}

function checkedLines({ checked: tally, signer }: AuditReport): string[] {
  return [
    `${counted(tally.files, 'file')} hashed (${formatNumber(tally.bytes / 1e6, 1)} MB), ` +
      `${counted(tally.ledgerLines, 'ledger line')} followed`,
    `${counted(tally.runs, 'run')} checked, ${counted(tally.rowsRegraded, 'row')} ` +
      `graded again${tally.rowsRead > 0 ? `, ${counted(tally.rowsRead, 'private row')} read` : ''}`,
    `${counted(tally.claims, 'claim')} recomputed, and compared with ${counted(tally.numbers, 'number')} ` +
      `in pages, ${counted(tally.marks, 'mark')} in charts and ${counted(tally.dataRows, 'row')} of data`,
    ...(signer === undefined ? [] : [`Signed by ${signer}`]),
  ];
}

function timeLines({
  study,
  tokens,
  authorities,
  registeredBy,
  sealedBy,
  expectations,
}: TrustedTime): string[] {
  const bound = (time: string): string => `no later than ${formatBound({ time })}`;
  return [
    `${counted(tokens, 'timestamp')} of ${authorities.join(' and ')} verified against your root`,
    registeredBy
      ? `its present method and arms were registered ${bound(registeredBy)}`
      : 'no timestamp covers its present method and arms',
    ...(sealedBy ? [`its runs were all sealed ${bound(sealedBy)}`] : []),
    ...expectations.map(({ claim, registeredBy: time }) =>
      time
        ? `the expectation of ${claim} was registered ${bound(time)}, before any run of its arm was sealed`
        : `no timestamp shows that the expectation of ${claim} came before its runs`,
    ),
  ].map((line) => `${study}: ${line}.`);
}

/** By ids, since the publisher chooses names and titles. */
function stateHeadline({ id, headline, claims }: AuditedStudy): string {
  const claim = claims.find((one) => one.id === headline);
  if (!claim) return `${id}: none, since no claim of it follows from the files.`;
  const interval = formatClaim(claim, 'interval');
  return `${id}: ${claim.id} is ${formatClaim(claim)}${interval ? `, with a 95% interval of ${interval}` : ''}.`;
}

/** A report's lists, each under its heading, for a terminal or a page. */
export function listSections(report: AuditReport): [heading: string, items: string[]][] {
  const { changes, notes, notChecked } = report;
  const sections: [string, string[]][] = [
    ['Checked', checkedLines(report)],
    [
      'Since the older copy',
      changes?.length === 0 ? ['No ledger and no claim has changed.'] : (changes ?? []),
    ],
    ['Timestamps', report.times?.flatMap(timeLines) ?? []],
    ['Worth knowing', notes],
    ['Not checked', notChecked],
    ['Headlines, as computed here', report.studies.map(stateHeadline)],
  ];
  return sections.flatMap(([heading, items]) => (items.length > 0 ? [[heading, items.map(oneLine)]] : []));
}

export function stateConclusion({ ok, rebuilt, study, faults, faultCount }: AuditReport): string {
  if (faultCount > 0) {
    const shown = faults.length < faultCount ? `, of which ${faults.length} are shown` : '';
    return `Audit FAILED: ${counted(faultCount, 'fault')}${shown}.`;
  }
  const of = study === undefined ? '' : ` of ${study}`;
  if (rebuilt)
    return `Audit passed: every claim${of} follows from the published files, and so does every page.`;
  const partly = `The numbers${of} pass, and the pages are unchecked`;
  return ok ? `${partly}.` : `${partly}, so the audit that --rebuild asks for is not done.`;
}

/** Lines to follow a conclusion that leaves the pages unchecked. Commands are indented. */
export function adviseRebuild({ install, faultCount }: AuditReport): string[] {
  if (!install || faultCount > 0) return [];
  return [
    'To check the pages, run `tercet audit --rebuild` with the tercet that built the site. ' +
      'If no tercet that you trust can, do not trust them.',
    install.lead,
    ...install.commands.map((command) => `    ${command}`),
  ];
}
