import { isAbsolute } from 'node:path';
import { sha256 } from '../../digest/sha256.js';
import type { ArmOf } from '../../schema/arm.js';
import { SECRET_NAME } from '../env.js';
import { publicPath, withoutLocalPaths } from '../paths.js';
import { REDACTED } from '../redact.js';
import { quoteWord } from '../shell.js';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const SH_SYNTAX = /[|&;<>()$`*?~\n\\]|^\s*\w+=/;
/** cmd.exe has less, and a backslash is there a part of a path. */
const CMD_SYNTAX = /[|&<>^]|%\w+%/;

export interface CommandLine {
  /** The program and its arguments. */
  words: string[];
  /** The whole line, where only a shell can run it. */
  shell?: string;
}

export function parseCommandLine({
  command,
  args = [],
}: Pick<ArmOf<'command'>, 'command' | 'args'>): CommandLine {
  if (Array.isArray(command)) return { words: [...command, ...args] };
  const words = (command.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  const syntax = process.platform === 'win32' ? CMD_SYNTAX : SH_SYNTAX;
  const shell = syntax.test(command) ? [command.trim(), ...args.map(quoteWord)].join(' ') : undefined;
  return { words: [...words, ...args], shell };
}

/** A word of a command, or a variable's value, without its local paths, credentials or loopback port. */
export function publicWord(word: string, dir: string): string {
  if (isAbsolute(word)) return publicPath(word, dir);
  return withoutLocalPaths(word, dir)
    .replace(/(?<=:\/\/)[^\s/@]+@/g, '')
    .replace(/(?<=:\/\/)(localhost|127\.0\.0\.1|\[::1\]):\d+/g, 'loopback');
}

/** A variable may be a credential whatever its name, so only its hash is kept. */
export function hashVariables(
  env: Record<string, string> | undefined,
  dir: string,
): Record<string, string> | undefined {
  const hashes = Object.entries(env ?? {})
    .filter(([name]) => !SECRET_NAME.test(name))
    .map(([name, value]) => [name, sha256(publicWord(value, dir))]);
  return hashes.length > 0 ? Object.fromEntries(hashes) : undefined;
}

/** The words as they may be published, and the credentials that were taken out of them. */
export function publicCommand(words: string[], dir: string): { words: string[]; secrets: string[] } {
  const secrets: string[] = [];
  const hide = (value: string): string => {
    secrets.push(value);
    return REDACTED;
  };
  const shown = words.map((word, at) => {
    const flag = /^--?([\w-]+)$/.exec(words[at - 1] ?? '')?.[1];
    if (flag && SECRET_NAME.test(flag) && !word.startsWith('-')) return hide(word);
    secrets.push(...(/:\/\/[^\s/@:]*:([^\s/@]+)@/.exec(word)?.slice(1) ?? []));
    return publicWord(word, dir)
      .replace(/(?<=\bBearer )\S+/g, hide)
      .replace(/(?<=^|[?&])([\w-]+)=([^\s&]+)/g, (pair, name: string, value: string) =>
        SECRET_NAME.test(name) ? `${name}=${hide(value)}` : pair,
      );
  });
  return { words: shown, secrets };
}
