import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { TercetError } from '../schema/error.js';

/** Names of variables, flags and parameters whose values are credentials. */
export const SECRET_NAME =
  /(key|token|secret|passw(or)?d|credentials?|authorization|(^|[-_])(auth|pass|pat))$|secret/i;

/** Loads the workspace's `.env`. The real environment wins. */
export function loadEnv(root: string): void {
  let text: string;
  try {
    text = readFileSync(join(root, '.env'), 'utf8');
  } catch (error) {
    // A Python virtual environment is often a folder of this name.
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return;
    throw new TercetError({
      code: 'unreadable-env',
      what: `The file cannot be read (${code}).`,
      where: '.env',
      fix: 'Make it readable, or remove it.',
    });
  }
  for (const [name, value] of Object.entries(parseEnv(text.replace(/^\uFEFF/, '')))) {
    process.env[name] ??= value;
  }
}

export function requireVariable(name: string, where: string): string {
  const value = process.env[name]?.trim();
  if (value) return value;
  // What does not look like a variable's name may be the key itself, so it is not repeated.
  const isName = /^[A-Z_][A-Z0-9_]*$/.test(name) || /^[A-Za-z_]{1,24}$/.test(name);
  throw new TercetError({
    code: 'unset-variable',
    where,
    what: isName
      ? `The environment variable ${name} is not set.`
      : 'No environment variable has this name. It looks like a key, where the name of a variable belongs.',
    fix: isName
      ? `Export ${name}, or add a line ${name}=… to .env in the workspace.`
      : 'Put the key in .env, as in MY_API_KEY=…, and write the name MY_API_KEY here.',
  });
}

/** Fills each `${NAME}` from the environment, and adds what it filled in to `secrets`. */
export function expandVariables(text: string, where: string, secrets: string[]): string {
  return text.replace(/\$\{([A-Za-z_]\w*)\}/g, (_, name: string) => {
    const value = requireVariable(name, where);
    secrets.push(value);
    return value;
  });
}

/** The credentials that a program inherits, and so might repeat. */
export function findSecrets(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value] : []));
}
