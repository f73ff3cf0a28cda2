import { canonical } from '../../digest/canonical.js';
import type { Ledger } from '../../ledger/parse.js';
import {
  ALLOWANCE_MINUTES,
  findContradicted,
  MOST_TOKEN_BYTES,
  mapTokens,
  type Timestamp,
} from '../../ledger/timestamps.js';
import { describeError, TercetError } from '../../schema/error.js';
import { artifactsFolder } from '../../schema/release.js';
import type { Inventory } from '../files/inventory.js';
import type { Faults } from '../report/faults.js';
import type { Root, Token } from './token.js';

/** A file of certificates that the auditor trusts. */
export interface RootFile {
  name: string;
  bytes: Uint8Array;
}

export async function loadRoots(files: RootFile[]): Promise<Root[]> {
  const { readRoots } = await import('./token.js');
  return files.flatMap(({ name, bytes }) => {
    const roots = readRoots(bytes);
    if (roots) return roots;
    throw new TercetError({
      code: 'bad-authority',
      what: `${name} holds no certificate that can be read.`,
      fix: 'Give the root certificate of the time-stamping authority, as PEM or DER, from the authority itself.',
    });
  });
}

async function readBytes(inventory: Inventory, path: string): Promise<Uint8Array | undefined> {
  const bytes = new Uint8Array(MOST_TOKEN_BYTES);
  let length = 0;
  for await (const chunk of inventory.open(path)) {
    if (length + chunk.length > MOST_TOKEN_BYTES) return undefined;
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}

/** The token is for the line before its own, says what its line says, and contradicts no date of the ledger. */
function listMismatches(
  token: Token,
  stamp: Timestamp,
  ledger: Ledger,
  path: string,
): Parameters<Faults['add']>[] {
  const line = `line ${stamp.seq} of the ledger`;
  if (token.imprint !== stamp.prev) {
    const what = `The token is not for line ${stamp.seq - 1} of the ledger, so it dates another history.`;
    return [['bad-timestamp', path, what, { expected: stamp.prev, found: token.imprint }]];
  }
  const found: Parameters<Faults['add']>[] = (['time', 'authority'] as const)
    .filter((key) => token[key] !== stamp[key])
    .map((key) => [
      'bad-timestamp',
      path,
      `The token's ${key} is misstated on ${line}.`,
      { expected: token[key], found: stamp[key] },
    ]);
  const wrong = findContradicted(ledger.lines, stamp, token.time);
  if (!wrong) return found;
  const [relation, bound] = wrong.seq < stamp.seq ? ['before', 'later'] : ['after', 'earlier'];
  const what = `The line was written ${relation} the token on line ${stamp.seq}, and its date says otherwise.`;
  const expected = `no ${bound} than ${token.time}, give or take ${ALLOWANCE_MINUTES} minutes`;
  return [
    ...found,
    [
      'wrong-time',
      `${ledger.where}, line ${ledger.lines.indexOf(wrong) + 1}`,
      what,
      { expected, found: wrong.at },
    ],
  ];
}

/** Holds each token to the ledger and, given roots, verifies who signed it. Gives whether all are sound. */
export async function verifyTimestamps(
  inventory: Inventory,
  study: string,
  ledger: Ledger,
  roots: Root[] | undefined,
): Promise<boolean> {
  const { faults, sums } = inventory;
  const stamps = new Map(
    [...mapTokens(ledger.lines)].map(([path, stamp]) => [`${artifactsFolder(study)}/${path}`, stamp]),
  );
  if (stamps.size === 0) return true;
  const { readToken, verifyChain, verifySigner } = await import('./token.js');
  let sound = 0;
  await inventory.each(stamps.keys(), async (path) => {
    const stamp = stamps.get(path) as Timestamp;
    const bytes = await readBytes(inventory, path);
    const values = { expected: stamp.token.sha256, found: sums.get(path) };
    if (values.expected !== values.found)
      return faults.add(
        'broken-seal',
        path,
        `The file is not the one that line ${stamp.seq} sealed.`,
        values,
      );
    try {
      if (!bytes) throw new Error('is too long');
      const token = readToken(bytes);
      const mismatches = listMismatches(token, stamp, ledger, path);
      for (const mismatch of mismatches) faults.add(...mismatch);
      if (mismatches.length > 0) return;
      if (roots) {
        await verifySigner(token, canonical(ledger.lines[ledger.hashes.indexOf(stamp.prev)]));
        await verifyChain(token, roots);
      }
      sound++;
    } catch (error) {
      faults.add('bad-timestamp', path, `The token ${describeError(error)}.`);
    }
  });
  return sound === stamps.size;
}
