import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const AT_ONCE = 64;
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const ROOT = here('../../..');
export const locateTercet = (checkout: string): string => resolve(checkout, 'bin/tercet.js');
export const TERCET = locateTercet(ROOT);

export const scratch = mkdtempSync(join(tmpdir(), 'tercet-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export interface Cost {
  seconds: number;
  cpu: number;
  megabytes: number;
}

/** Runs Node with these arguments, from start to exit. */
export function measure(
  args: string[],
  cwd = scratch,
  env: Record<string, string> = {},
  node = process.execPath,
): Cost {
  const usage = join(scratch, 'usage');
  writeFileSync(usage, '');
  const options = {
    ...process.env,
    ...env,
    BENCH_USAGE: usage,
    NODE_OPTIONS: `--import ${new URL('probe.js', import.meta.url)}`,
  };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(node, args, {
    cwd,
    env: options,
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0)
    throw new Error(`${args.join(' ')} exited ${status}:\n${`${stdout}${stderr}`.slice(-2000)}`);
  const reports = readFileSync(usage, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  const most = (column: number): number => Math.max(...reports.map((report) => report[column] ?? 0));
  return { seconds, cpu: most(1) / 1e6, megabytes: (most(0) * 1024) / 1e6 };
}

/** The median of each piece of work. They take turns, so a busy spell of the machine slows them all. */
export function takeTurns(rounds: number, works: (() => Cost)[]): Cost[] {
  const costs = Array.from({ length: rounds }, () => works.map((work) => work()));
  return works.map(
    (_, at) =>
      costs.map((round) => round[at] as Cost).sort((a, b) => a.seconds - b.seconds)[rounds >> 1] as Cost,
  );
}

export const median = (rounds: number, work: () => Cost): Cost => takeTurns(rounds, [work])[0] as Cost;

export const compare = (ours: Cost, other: Cost, name: string): string =>
  `${(ours.seconds / other.seconds).toFixed(2)} times ${name}'s time, ${(ours.cpu / other.cpu).toFixed(2)} times its CPU`;

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export function print(name: string, { seconds, cpu, megabytes: memory }: Cost, remark = ''): void {
  const times = `${seconds.toFixed(2).padStart(7)} s ${cpu.toFixed(2).padStart(7)} s of CPU`;
  const figures = `${times} ${memory.toFixed(0).padStart(5)} MB`;
  console.log(`${name.padEnd(26)}${figures}  ${remark}`.trimEnd());
}

export async function startServer(
  delayMs: number,
): Promise<{ port: number; served(): Promise<number>; stop(): void }> {
  const child = fork(here('server.js'), [String(delayMs)], { execArgv: [] });
  const [port] = await once(child, 'message');
  const served = async (): Promise<number> => {
    child.send('served');
    return (await once(child, 'message'))[0];
  };
  return { port, served, stop: () => child.disconnect() };
}

export const bare = (port: number, calls: number): Cost =>
  measure([here('bare.js'), String(port), String(calls), String(AT_ONCE)]);

export const questionRows = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => `What is the figure of item ${index + 1}?,${1001 + index}`);

/** `tercet run` in a new workspace: start-up, asking, grading, checking and sealing. */
export function tercetRun(port: number, questions: number, runs: number, tercet = TERCET): Cost {
  const root = mkdtempSync(join(scratch, 'workspace-'));
  const dir = join(root, 'content', 'bench');
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'questions.csv'), ['question,answer', ...questionRows(questions)].join('\n'));
  const arm = { kind: 'openai', model: 'scripted', baseUrl: `http://127.0.0.1:${port}/v1` };
  const arms = { scripted: { ...arm, concurrency: AT_ONCE, minMsPerRow: 0, deterministic: true } };
  writeFileSync(join(dir, 'study.yaml'), JSON.stringify({ dataset: 'questions.csv', runs, arms }));
  // The first command after a change of source compiles it.
  measure([tercet, '--version']);
  const cost = measure([tercet, 'run'], root);
  rmSync(root, { recursive: true });
  return cost;
}
