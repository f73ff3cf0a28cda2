// 10,000 instant calls beside a bare loop, and beside promptfoo or another checkout of tercet:
//   npm run bench -- instant [--beside CHECKOUT] [--rounds 3]
// PROMPTFOO names a folder where that is already installed.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  AT_ONCE,
  bare,
  type Cost,
  compare,
  locateTercet,
  measure,
  print,
  questionRows,
  scratch,
  startServer,
  takeTurns,
  tercetRun,
} from './support/measure.js';

const CALLS = 10_000;
const PEER = 'promptfoo@0.126.0';

/** promptfoo needs Node 22.22. On an older one it gets its own, from conda-forge. */
function findNode(home: string): string {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major * 100 + minor >= 2222) return process.execPath;
  const node = join(home, 'node', 'bin', 'node');
  if (existsSync(node)) return node;
  const args = ['create', '-q', '-y', '-p', join(home, 'node'), '-c', 'conda-forge', 'nodejs>=22.22'];
  if (spawnSync('micromamba', args, { stdio: 'inherit' }).status === 0) return node;
  console.error(`${PEER} needs Node 22.22 or later. Run this with one, or install micromamba.`);
  process.exit(2);
}

function promptfoo(port: number): Cost {
  const home = process.env.PROMPTFOO ?? join(scratch, 'peer');
  const installed = join(home, 'node_modules', 'promptfoo');
  const node = findNode(home);
  if (!existsSync(installed)) {
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, 'package.json'), '{}');
    console.error(`Installing ${PEER} …`);
    execSync(`npm install --no-audit --no-fund --loglevel error ${PEER}`, { cwd: home, stdio: 'inherit' });
  }
  const rows = questionRows(CALLS).map((row) => row.replace(/,(?=\d+$)/, ',contains:'));
  writeFileSync(join(scratch, 'tests.csv'), ['question,__expected', ...rows].join('\n'));
  const config = { apiBaseUrl: `http://127.0.0.1:${port}/v1`, apiKey: 'unused' };
  const study = {
    prompts: ['{{question}}'],
    providers: [{ id: 'openai:chat:scripted', config }],
    tests: 'file://tests.csv',
  };
  writeFileSync(join(scratch, 'peer.json'), JSON.stringify(study));
  const { bin } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  // Its fastest settings: it stores nothing and shows nothing, while tercet writes and seals every row.
  const flags = ['--no-cache', '--no-write', '--no-table', '--no-progress-bar', '--no-share'];
  return measure(
    [join(installed, bin.promptfoo), 'eval', '-c', 'peer.json', '-j', String(AT_ONCE), ...flags],
    scratch,
    {
      PROMPTFOO_CONFIG_DIR: join(scratch, 'peer-state'),
      PROMPTFOO_DISABLE_TELEMETRY: '1',
      PROMPTFOO_DISABLE_UPDATE: '1',
      PROMPTFOO_DISABLE_DEBUG_LOG: '1',
      PROMPTFOO_DISABLE_ADAPTIVE_SCHEDULER: '1',
      LOG_LEVEL: 'error',
    },
    node,
  );
}

const { beside, rounds } = parseArgs({
  options: { beside: { type: 'string' }, rounds: { type: 'string', default: '3' } },
}).values;
const server = await startServer(0);
try {
  const [least, ours, theirs] = takeTurns(Number(rounds), [
    () => bare(server.port, CALLS),
    () => tercetRun(server.port, CALLS, 1),
    ...(beside ? [() => tercetRun(server.port, CALLS, 1, locateTercet(beside))] : []),
  ]) as [Cost, Cost, Cost?];
  print('bare node:http', least);
  print('tercet', ours, compare(ours, least, 'the bare loop'));
  if (theirs) print('the other checkout', theirs, `tercet takes ${compare(ours, theirs, 'the other')}`);
  else {
    const before = await server.served();
    const peer = promptfoo(server.port);
    if ((await server.served()) - before !== CALLS) throw new Error('The peer did not make every call once.');
    print(PEER, peer, compare(peer, ours, 'tercet'));
  }
} finally {
  server.stop();
}
