import { hasOwnPage } from '../../schema/claim-address.js';
import { publishedStudies, site } from '../context.js';

export const getStaticPaths = () => (site.url ? [{ params: { sitemap: 'sitemap' } }] : []);

/** The pages worth finding. Each question's page is a link away from these. */
export function GET(): Response {
  const ofStudies = publishedStudies.flatMap((study) =>
    [
      '',
      'ledger/',
      'questions/',
      ...study.arms.flatMap(({ runs }) =>
        runs.flatMap(({ id, published }) => (published ? `runs/${id}/` : [])),
      ),
      ...study.claims.flatMap((claim) =>
        claim.group === undefined && hasOwnPage(study, claim) ? `claims/${claim.id}/` : [],
      ),
    ].map((path) => `${study.folder}/${path}`),
  );
  const entries = ['', 'methodology/', 'downloads/', 'audit/', ...ofStudies].map(
    (path) => `<url><loc>${site.url}${path}</loc></url>\n`,
  );
  const opening =
    '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';
  return new Response(`${opening}\n${entries.join('')}</urlset>\n`);
}
