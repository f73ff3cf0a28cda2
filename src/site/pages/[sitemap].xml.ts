import { publishedStudies, site } from '../context.js';

export const getStaticPaths = () => (site.url ? [{ params: { sitemap: 'sitemap' } }] : []);

/** The pages worth finding. Each question's page is a link away from these. */
export function GET(): Response {
  const ofStudies = publishedStudies.flatMap(({ folder, claims, arms }) =>
    [
      '',
      'ledger/',
      'questions/',
      ...arms.flatMap(({ runs }) => runs.flatMap(({ id, published }) => (published ? `runs/${id}/` : []))),
      ...claims.flatMap(({ id, group }) => (group === undefined ? `claims/${id}/` : [])),
    ].map((path) => `${folder}/${path}`),
  );
  const entries = ['', 'methodology/', 'downloads/', 'audit/', ...ofStudies].map(
    (path) => `<url><loc>${site.url}${path}</loc></url>\n`,
  );
  const opening =
    '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';
  return new Response(`${opening}\n${entries.join('')}</urlset>\n`);
}
