import { readFileSync } from 'node:fs';

const MODULE_SYNTAX = /^\s*(export\s|import\s*[\w{*'"])/m;

const MOVED_QUERY = /%3F[^/?]*(\?.*)&tsx-commonjs-virtual-query=1/;

/** @param {string} url In this thread, tsx copies the query of what it takes for CommonJS into the path. */
const restoreQuery = (url) => url.replace(MOVED_QUERY, '$1');

/**
 * Loads a user's file by the syntax that it is written in, whatever the nearest package.json says.
 * @param {import('node:module').ResolveFnOutput} found
 * @returns {import('node:module').ResolveFnOutput}
 */
export function followSyntax(found) {
  const url = restoreQuery(found.url);
  const isOwnCode = /^file:[^?#]*\.[jt]sx?([?#]|$)/.test(url) && !url.includes('/node_modules/');
  if (!isOwnCode || found.format === 'module') return found;
  return MODULE_SYNTAX.test(readFileSync(new URL(url), 'utf8')) ? { ...found, url, format: 'module' } : found;
}

/** @type {import('node:module').ResolveHook} */
export const resolve = async (specifier, context, next) => followSyntax(await next(specifier, context));
