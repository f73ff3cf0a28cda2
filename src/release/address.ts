import { TercetError } from '../schema/error.js';
import { Release } from '../schema/release.js';

function basePath(given: string): string {
  const parts = given.split('/').filter((part) => part !== '' && part !== '.');
  const encoded = parts.map((part) =>
    part.replace(/[^\w.~%@+-]|%(?![0-9a-f]{2})/giu, (char) =>
      [...Buffer.from(char)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(''),
    ),
  );
  if (!parts.some((part) => /^(\.|%2e){1,2}$|[?#\\:]/i.test(part)))
    return `/${encoded.map((part) => `${part}/`).join('')}`;
  throw new TercetError({
    code: 'bad-base',
    what: `${JSON.stringify(given)} is not a path that a site can be served under.`,
    where: '--base',
    fix: 'Give a path such as /evals/. A whole address goes in --url.',
  });
}

function siteUrl(given: string, where: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  const plain = url && !url.username && !url.password && !url.search && !url.hash;
  if (plain && Release.shape.url.safeParse(`${url.origin}/`).success) return url;
  throw new TercetError({
    code: 'bad-url',
    // The address is not repeated, since it may hold a password.
    what: "The site's address must start with https:// or http://, and have no user, password, query or fragment.",
    where,
    fix: 'Write it like https://example.org/evals/.',
  });
}

/** Where the site will be served. A base overrules the path of the address. */
export function resolveAddress(
  given: { base?: string; url?: string },
  where: string,
): Pick<Release, 'base' | 'url'> {
  const url = given.url ? siteUrl(given.url, where) : undefined;
  const base = basePath(given.base ?? url?.pathname ?? '/');
  return { base, url: url && url.origin + base };
}
