import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import type { ArmOf } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import { SECRET_NAME } from '../env.js';
import { publicPath, withoutLocalPaths } from '../paths.js';
import { REDACTED } from '../redact.js';
import { quoteWord } from '../shell.js';
import { isFile } from '../sources.js';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const NEEDS_SHELL = /[|&;<>()$`*?~\n\\]|^\s*\w+=/;
const SCRIPT = /^[^\s-]\S*\.([cm]?[jt]s|py|sh|rb|pl|php|jl|R)$/;
const INTERPRETERS: [RegExp, string][] = [
  [/\.[cm]?js$/, process.execPath],
  [/\.py$/, 'python3'],
  [/\.sh$/, 'sh'],
];

export interface CommandLine {
  /** The program and its arguments. */
  words: string[];
  /** The whole line, where only a shell can run it. */
  shell?: string;
}

export function parseCommandLine({ command, args = [] }: ArmOf<'command'>): CommandLine {
  if (Array.isArray(command)) return { words: [...command, ...args] };
  const words = (command.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  const shell = NEEDS_SHELL.test(command) ? [command.trim(), ...args.map(quoteWord)].join(' ') : undefined;
  return { words: [...words, ...args], shell };
}

/** A word of a command, or a variable's value, without its local paths, credentials or loopback port. */
export function publicWord(word: string, dir: string): string {
  if (isAbsolute(word)) return publicPath(word, dir);
  return withoutLocalPaths(word, dir)
    .replace(/(?<=:\/\/)[^\s/@]+@/g, '')
    .replace(/(?<=:\/\/)(localhost|127\.0\.0\.1|\[::1\]):\d+/g, 'loopback');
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

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

function onPath(name: string, dir: string, path: string): string | undefined {
  const endings = process.platform === 'win32' ? ['', '.exe', '.com'] : [''];
  return path
    .split(delimiter)
    .flatMap((folder) => endings.map((ending) => resolve(dir, join(folder, name + ending))))
    .find(isProgram);
}

/** The words to start, with the program found: on the PATH, beside the study, or a script's interpreter. */
export function findProgram(words: string[], dir: string, path: string, where: string): string[] {
  const [name = '', ...rest] = words;
  const local = resolve(dir, name);
  const found = (/[\\/]/.test(name) ? undefined : onPath(name, dir, path)) ?? (isProgram(local) && local);
  if (found) {
    const [script = ''] = rest;
    const runsScripts = /(^|[\\/])(node|tsx|bun|python[\d.]*|(ba|z)?sh|ruby|perl|php|julia|Rscript)$/.test(
      name,
    );
    if (!runsScripts || !SCRIPT.test(script) || isFile(resolve(dir, script))) return [found, ...rest];
    throw new TercetError({
      code: 'missing-file',
      what: `There is no file ${JSON.stringify(script)}.`,
      where,
      fix: 'Give its path from the folder that holds study.yaml, where the command runs.',
    });
  }
  const interpreter = isFile(local) && INTERPRETERS.find(([ending]) => ending.test(name))?.[1];
  if (interpreter) return findProgram([interpreter, ...words], dir, path, where);
  throw new TercetError({
    code: 'missing-program',
    what: isFile(local)
      ? `${JSON.stringify(name)} is not executable.`
      : `There is no program ${JSON.stringify(name)}.`,
    where,
    fix: 'Name a program on the PATH, as in `python3 arm.py`, or give its path from the folder that holds study.yaml.',
  });
}
