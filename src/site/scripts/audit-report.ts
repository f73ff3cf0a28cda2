import type { AuditReport } from '../../audit/report/report.js';
import { adviseRebuild, faultLines, listSections } from '../../audit/report/text.js';

const NOT_IN_A_BROWSER = [
  'A signature: a browser has no ssh-keygen.',
  'This checker itself. It came from the publisher, so it is only as honest as the publisher. ' +
    'To be sure, run `tercet audit` from a copy of tercet that you installed yourself.',
];

/** Text goes in as text: a fault quotes whatever the site holds. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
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

export function renderReport(report: AuditReport): Node[] {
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
    ...(faults.length > 0 ? [element('ul', 'faults', ...faults)] : []),
    // An audit of one study has none.
    ...(report.ok && report.release
      ? [element('p', 'release', 'Release hash: ', element('code', '', report.release))]
      : []),
    ...sections.flatMap(([heading, items]) => [
      element('h3', '', heading),
      element('ul', 'list', ...items.map((item) => element('li', '', ...withCode(item)))),
    ]),
  ];
}
