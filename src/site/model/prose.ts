import { posix } from 'node:path';
import { type Open, readText } from '../../digest/lines.js';
import { listPairs } from '../../editions/comparing.js';
import type { Citing } from '../../prose/citations.js';
import { type Prose, renderProse } from '../../prose/render.js';
import { locateClaim } from '../../schema/claim-address.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import { type ProseFile, pagesFolder, type Release } from '../../schema/release.js';
import type { StudyFacts } from './types.js';

/** A withheld claim is not among the published ones, so it is known only by the shape of its id. */
function isWithheld(study: StudyFacts, id: string): boolean {
  const [subject, metric] = id.replace('.reviewed_', '.').replace(/@\d+/g, '').split('.');
  const own = study.arms.flatMap((arm) => [[arm.id], [arm.id, arm.id]]);
  const subjects = [...own, ...(study.method ? listPairs(study.method) : [])];
  const metrics: string[] = [
    ...OUTCOME_IDS,
    'rank',
    'text_differs',
    'rows_moved',
    ...study.metrics.map((one) => one.id),
  ];
  const named = subjects.some((arms) => arms.join('-vs-') === subject) && metrics.includes(metric ?? '');
  return !study.published || (study.withheld !== undefined && named);
}

export function claimFinder(studies: StudyFacts[], base: string, own?: StudyFacts): Citing['find'] {
  return (cited) => {
    const slash = cited.indexOf('/');
    const id = cited.slice(slash + 1);
    const only = studies.length === 1 ? studies[0] : undefined;
    const study = slash < 0 ? (own ?? only) : studies.find((one) => one.id === cited.slice(0, slash));
    const claim = study?.claims.find((one) => one.id === id);
    if (study && claim)
      return { claim, reference: `${study.id}/${id}`, href: base + locateClaim(study, claim) };
    if (study && isWithheld(study, id)) {
      return {
        code: 'withheld-claim',
        what: `The claim ${cited} is withheld: ${study.reasons.join(' ') || study.withheld}`,
        fix: 'Take it out of the prose until every arm passes. `soFar` in study.yaml can say in words how it looks.',
      };
    }
    const [start = ''] = id.split('.');
    const ids = study?.claims.filter(({ group }) => group === undefined).map((one) => one.id) ?? [];
    const near = ids.filter((one) => one.startsWith(`${start}.`));
    const advice = study
      ? `Cite one that \`tercet gate --json\` lists, such as ${(near.length > 0 ? near : ids).slice(0, 7).join(', ')}`
      : `Name the study too, as in {{${studies[0]?.id}/${id}}}`;
    return {
      code: 'unknown-claim',
      what: `There is no claim called ${JSON.stringify(cited)}.`,
      fix: `${advice}. To show the braces themselves, put them in backticks.`,
    };
  };
}

/** A link to another Markdown file leads to the page that holds it. */
function linkOn({ site, studies, base }: Release, from: ProseFile, address: string): string {
  if (address.startsWith('/')) return address.startsWith(base) ? address : base + address.slice(1);
  const target = posix.join(posix.dirname(from.name), address.replace(/#.*/s, ''));
  if (target === site.home?.name) return base;
  if (target === site.methodology?.name) return `${base}methodology/`;
  const study = studies.find(({ prose }) => prose.some(({ name }) => name === target));
  return study ? `${base}${pagesFolder(study.id)}/#notes` : address;
}

export async function readProse(
  release: Release,
  file: ProseFile,
  open: Open,
  find: Citing['find'],
): Promise<Prose> {
  return renderProse(await readText(open(file.path)), {
    name: file.name,
    prefix: posix.basename(file.path, '.md.txt'),
    find,
    image: (address) => (Object.hasOwn(file.files, address) ? release.base + file.files[address] : undefined),
    link: (address) => linkOn(release, file, address),
  });
}
