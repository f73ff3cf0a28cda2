import { accessSync, constants } from 'node:fs';
import { extname, resolve } from 'node:path';
import { TercetError } from '../../schema/error.js';
import { isFile } from '../sources.js';

type Env = NodeJS.ProcessEnv;

const SCRIPT = /^[^\s-]\S*\.([cm]?[jt]s|py|sh|rb|pl|php|jl|R)$/;
const RUNS_SCRIPTS = /(^|[\\/])(node|tsx|bun|py(thon[\d.]*)?|(ba|z)?sh|ruby|perl|php|julia|Rscript)(\.exe)?$/;
/** What Windows starts by itself. It would hand any other file to whatever opens it, such as an editor. */
const WINDOWS_ENDINGS = ['.com', '.exe', '.bat', '.cmd'];

const isWindows = (): boolean => process.platform === 'win32';

/** The name under which `env` holds a variable. Windows ignores case, and a copy of its environment does not. */
export function spellVariable(env: Env, name: string): string {
  if (!isWindows()) return name;
  return Object.keys(env).find((key) => key.toUpperCase() === name.toUpperCase()) ?? name;
}

function isExecutable(path: string): boolean {
  try {
    if (!isWindows()) accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** A program on the PATH, or else from the study's folder. */
function locate(name: string, dir: string, env: Env): string | undefined {
  const path = /[\\/]/.test(name) ? '' : (env[spellVariable(env, 'PATH')] ?? '');
  const folders = isWindows() ? path.replaceAll('"', '').split(';') : path.split(':');
  const endings =
    isWindows() && !WINDOWS_ENDINGS.includes(extname(name).toLowerCase()) ? WINDOWS_ENDINGS : [''];
  return [...folders, '']
    .flatMap((folder) => endings.map((ending) => resolve(dir, folder, name + ending)))
    .find(isExecutable);
}

function chooseInterpreter(script: string, dir: string, env: Env): string | undefined {
  if (/\.[cm]?js$/.test(script)) return process.execPath;
  if (script.endsWith('.sh')) return 'sh';
  if (!script.endsWith('.py')) return undefined;
  const names = isWindows() ? ['python', 'py', 'python3'] : ['python3'];
  return names.find((name) => locate(name, dir, env)) ?? names[0];
}

/** The words to start, with the program found: on the PATH, beside the study, or a script's interpreter. */
export function findProgram(words: string[], dir: string, env: Env, where: string): string[] {
  const [name = '', ...rest] = words;
  const found = locate(name, dir, env);
  if (found) {
    const [script = ''] = rest;
    if (!RUNS_SCRIPTS.test(name) || !SCRIPT.test(script) || isFile(resolve(dir, script)))
      return [found, ...rest];
    throw new TercetError({
      code: 'missing-file',
      what: `There is no file ${JSON.stringify(script)}.`,
      where,
      fix: 'Give its path from the folder that holds study.yaml, where the command runs.',
    });
  }
  const isLocal = isFile(resolve(dir, name));
  const interpreter = isLocal && chooseInterpreter(name, dir, env);
  if (interpreter) return findProgram([interpreter, ...words], dir, env, where);
  throw new TercetError({
    code: 'missing-program',
    what: isLocal
      ? `${JSON.stringify(name)} is not executable.`
      : `There is no program ${JSON.stringify(name)}.`,
    where,
    fix: 'Name a program on the PATH, as in `python3 arm.py`, or give its path from the folder that holds study.yaml.',
  });
}
