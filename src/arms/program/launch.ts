import type { ArmOf } from '../../schema/arm.js';
import { expandVariables, findSecrets } from '../env.js';
import { parseCommandLine, publicCommand } from './command-line.js';
import { findProgram, spellVariable } from './find-program.js';
import type { Launch } from './process-tree.js';
import { TIMEOUT_SECONDS } from './reply.js';

/** A command, as study.yaml gives it for an arm or a scorer. */
export type Program = Pick<ArmOf<'command'>, 'command' | 'args' | 'env' | 'options' | 'timeoutSeconds'>;

/** How to start a command in `dir`, and the credentials that it is given. Throws where it cannot start. */
export function planLaunch(
  program: Program,
  dir: string,
  where: string,
): { launch: Launch; secrets: string[] } {
  const { words, shell } = parseCommandLine(program);
  // Python would otherwise hold its replies back until a buffer fills.
  const env: NodeJS.ProcessEnv = { PYTHONUNBUFFERED: '1', PYTHONUTF8: '1', ...process.env };
  for (const [name, value] of Object.entries(program.env ?? {})) {
    env[spellVariable(env, name)] = expandVariables(value, `${where}.env.${name}`, []);
  }
  env.TERCET_OPTIONS = JSON.stringify(program.options ?? {});
  const [file = '', ...args] = shell ? [shell] : findProgram(words, dir, env, `${where}.command`);
  const timeoutMs = (program.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
  return {
    launch: { file, args, shell: shell !== undefined, cwd: dir, env, timeoutMs },
    secrets: [...findSecrets(env), ...publicCommand(words, dir).secrets],
  };
}
