import type { ArmOf } from '../../schema/arm.js';
import { type ArmContext, locateArm } from '../context.js';
import { expandVariables, findSecrets } from '../env.js';
import type { Launch } from './child.js';
import { findProgram, parseCommandLine, publicCommand } from './command-line.js';
import { TIMEOUT_SECONDS } from './reply.js';

/** How to start a command arm, and the credentials that it is given. Throws where it cannot start. */
export function planLaunch(
  context: ArmContext,
  arm: ArmOf<'command'>,
): { launch: Launch; secrets: string[] } {
  const { words, shell } = parseCommandLine(arm);
  // Python would otherwise hold its replies back until a buffer fills.
  const env: NodeJS.ProcessEnv = { PYTHONUNBUFFERED: '1', PYTHONUTF8: '1', ...process.env };
  for (const [name, value] of Object.entries(arm.env ?? {})) {
    env[name] = expandVariables(value, locateArm(context, `env.${name}`), []);
  }
  env.TERCET_OPTIONS = JSON.stringify(arm.options ?? {});
  const [file = '', ...args] = shell
    ? [shell]
    : findProgram(words, context.dir, env.PATH ?? '', locateArm(context, 'command'));
  const timeoutMs = (arm.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
  return {
    launch: { file, args, shell: shell !== undefined, cwd: context.dir, env, timeoutMs },
    secrets: [...findSecrets(env), ...publicCommand(words, context.dir).secrets],
  };
}
