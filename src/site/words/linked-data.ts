import type { SiteModel, StudyModel } from '../model/types.js';
import { findingText } from './finding.js';

/** A study as a schema.org Dataset, safe to stand inside a script element. */
export function linkedData({ site, url, base, hash }: SiteModel, study: StudyModel): string {
  const root = url ?? base;
  const ledger = study.artifacts.filter(({ path }) => path.endsWith('/ledger.jsonl'));
  const dataset = {
    '@context': 'https://schema.org',
    '@type': 'Dataset',
    name: study.title,
    description: [study.description, findingText(study)].filter(Boolean).join(' '),
    url: `${root}${study.folder}/`,
    identifier: `sha256:${hash}`,
    creator: { '@type': 'Organization', name: site.publisher ?? site.title },
    license: study.dataset.licence,
    version: study.method?.version,
    dateModified: study.date,
    distribution: [...study.tables, ...ledger].map(({ path, sha256 }) => ({
      '@type': 'DataDownload',
      contentUrl: root + path,
      encodingFormat: path.endsWith('.csv') ? 'text/csv' : 'application/jsonl',
      sha256,
    })),
  };
  return JSON.stringify(dataset).replaceAll('<', '\\u003c');
}
