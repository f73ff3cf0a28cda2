import { short } from '../../digest/sha256.js';
import type { SiteModel, StudyFacts } from '../model/types.js';

type Cover = Pick<SiteModel, 'site' | 'url' | 'hash'>;

const TEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  // BibTeX counts even escaped braces, so an odd one would end the entry.
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '@': '{@}',
};

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const tex = (text: string): string =>
  oneLine(text).replace(/[\\{}~^<>@#$%&_]/g, (char) => TEX[char] ?? `\\${char}`);
const nameAuthor = ({ site }: Cover): string => site.publisher ?? site.title;
/** `export --at` and `explain --at` take it, and give the claims as they were cited. */
const findLedgerHash = ({ ledger }: StudyFacts): string => ledger.at(-1)?.sha256 ?? '';
const stopped = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

export function citationText(cover: Cover, study: StudyFacts): string {
  const address = cover.url ? ` ${cover.url}${study.folder}/` : '';
  const year = study.date?.slice(0, 4);
  return oneLine(
    `${nameAuthor(cover)} (${year}). ${stopped(study.title)} ` +
      `Methodology ${study.method?.version}, release ${short(cover.hash)}, ledger ${short(findLedgerHash(study))}.${address}`,
  );
}

export function bibtex(cover: Cover, study: StudyFacts): string {
  const version = tex(study.method?.version ?? '');
  const fields = {
    author: `{${tex(nameAuthor(cover))}}`,
    title: `{${tex(study.title)}}`,
    year: study.date?.slice(0, 4),
    version,
    url: cover.url && `${cover.url}${study.folder}/`,
    note: `Methodology ${version}, release ${cover.hash}, ledger ${findLedgerHash(study)}`,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${study.id}-${short(cover.hash)},\n${lines.join('')}}\n`;
}
