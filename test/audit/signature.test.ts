import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { signSums } from '../../src/release/sign.js';
import { lacks } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { faultsOf, filesIn, SITE, written } from './site.js';

function signer() {
  const space = workspace();
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', space.path('key')]);
  space.write('signers', `evals@example.org ${space.read('key.pub')}`);
  return { key: space.path('key'), signers: space.path('signers') };
}

function signed(key) {
  const { root } = written(new Forger().files);
  signSums(root, key);
  return root;
}

describe.skipIf(lacks('ssh-keygen'))('a signature', () => {
  it('names its signer, leaves the release hash as it was, and is good for ssh-keygen alone', async () => {
    const { key, signers } = signer();
    const site = signed(key);
    const { release } = await audit(SITE);
    expect(await audit(site, { signers })).toMatchObject({ ok: true, signer: 'evals@example.org', release });
    const args = [
      '-Y',
      'verify',
      '-f',
      signers,
      '-I',
      'evals@example.org',
      '-n',
      'tercet',
      '-s',
      'SHA256SUMS.sig',
    ];
    const input = new Forger().files.get('SHA256SUMS');
    expect(execFileSync('ssh-keygen', args, { cwd: site, input, encoding: 'utf8' })).toMatch(/^Good/);
  });

  it('fails when it is absent, by another key, or of the site before a careful forgery', async () => {
    const { key, signers } = signer();
    const forged = new Forger(filesIn(signed(key)))
      .replace('open/index.html', 'disqualified', 'qualified')
      .reseal();
    expect(faultsOf(await audit(SITE, { signers }))).toMatch(/^bad-signature .* not signed/);
    expect(faultsOf(await audit(signed(signer().key), { signers }))).toMatch(
      /^bad-signature .* no allowed signer/,
    );
    expect(faultsOf(await audit(written(forged.files).root, { signers }))).toMatch(
      /^bad-signature .* not good/,
    );
  });

  it('is checked against a signers file as editors and shells save it', async () => {
    const { key, signers } = signer();
    const site = signed(key);
    const line = readFileSync(signers, 'utf8').trim();
    const saved = [
      `\ufeff${line}`,
      `# ours\r\n\r\n \t${line.split(' ').slice(0, 3).join(' ')}\r\n`,
      Buffer.from(`\ufeff${line}\r\n`, 'utf16le'),
    ];
    for (const content of saved) {
      writeFileSync(signers, content);
      expect(await audit(site, { signers, study: 'secret' })).toMatchObject({
        ok: true,
        signer: 'evals@example.org',
      });
    }
  });

  it('takes a bare public key, or a file that is no key, for bad input', async () => {
    const { key, signers } = signer();
    await expect(audit(SITE, { signers: `${key}.pub` })).rejects.toMatchObject({ code: 'no-signers' });
    expect(() => signed(signers)).toThrow(/Signing failed/);
  });
});
