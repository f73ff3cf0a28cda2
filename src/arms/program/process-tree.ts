import { type ChildProcess, type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import spawn from 'cross-spawn';

export interface Launch {
  file: string;
  args: string[];
  shell: boolean;
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
}

export function startTree({ file, args, shell, cwd, env }: Launch): ChildProcessWithoutNullStreams {
  // Its own process group, so that Ctrl-C lets it finish the questions in hand, and a kill reaches its children.
  const detached = process.platform !== 'win32';
  return spawn(file, args, {
    shell,
    cwd,
    env,
    detached,
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
}

/** Ends a process and those that it started. It works while tercet exits, too. */
export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    // Windows soon gives the id of a process that has ended to another.
    if (child.exitCode !== null || child.signalCode !== null) return;
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    child.kill('SIGKILL');
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}
