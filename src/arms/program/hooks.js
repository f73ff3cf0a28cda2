import { readFileSync } from 'node:fs';

const MODULE_SYNTAX = /^\s*(export\s|import\s*[\w{*'"])/m;

/**
 * Loads a user's file by the syntax that it is written in, whatever the nearest package.json says.
 * @param {import('node:module').ResolveFnOutput} found
 * @returns {import('node:module').ResolveFnOutput}
 */
export function followSyntax(found) {
  const isOwnCode = /^file:[^?#]*\.[jt]sx?([?#]|$)/.test(found.url) && !found.url.includes('/node_modules/');
  if (!isOwnCode || found.format === 'module') return found;
  return MODULE_SYNTAX.test(readFileSync(new URL(found.url), 'utf8'))
    ? { ...found, format: 'module' }
    : found;
}

/** @type {import('node:module').ResolveHook} */
export const resolve = async (specifier, context, next) => followSyntax(await next(specifier, context));
