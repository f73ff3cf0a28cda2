import { readFileSync, writeFileSync } from 'node:fs';
import { fromBER, Integer, Sequence } from 'asn1js';
import { beforeAll, describe, expect, it } from 'vitest';
import { readRoots, readToken, verifyChain, verifySigner } from '../../src/audit/time/token.js';
import { sha256 } from '../../src/digest/sha256.js';
import { certifier } from '../support/authority.js';
import { lacks } from '../support/needs.js';

const LINE = '{"a line":"of a ledger, é"}';

describe.skipIf(lacks('openssl'))('a token', () => {
  const keys = certifier();
  const pem = (...names) => Buffer.concat(names.map((name) => readFileSync(keys.path(`${name}.pem`))));
  const reply = (signer, chain) => keys.reply(keys.query(sha256(LINE)), signer, chain);

  beforeAll(() => {
    keys.issue('root', { use: 'authority' });
    keys.issue('impostor', { use: 'authority', subject: 'root' });
    keys.issue('middle', { use: 'authority', issuer: 'root', key: 'rsa' });
    keys.issue('lapsed', { use: 'authority', issuer: 'root', until: '20100101000000Z' });
    keys.issue('ec', { issuer: 'root' });
    keys.issue('rsa', { issuer: 'middle', key: 'rsa' });
    keys.issue('alone');
    keys.issue('expired', { issuer: 'root', until: '20100101000000Z' });
    keys.issue('orphan', { issuer: 'lapsed' });
    keys.issue('web', { use: 'web', issuer: 'root' });
    keys.issue('lax', { use: 'lax', issuer: 'root' });
    keys.issue('under-web', { issuer: 'web' });
    keys.issue('false', { issuer: 'impostor' });
    const crossSign = (name, issuer) =>
      keys.openssl(
        ['x509', '-req', '-in', `${name}.csr`, '-CA', `${issuer}.pem`, '-CAkey', `${issuer}.key`],
        ['-extfile', 'openssl.cnf', '-extensions', 'authority'],
      );
    keys.issue('elder', { use: 'authority' });
    const crossed = Buffer.concat([crossSign('root', 'elder'), pem('middle')]);
    writeFileSync(keys.path('crossed.pem'), crossed);
    writeFileSync(keys.path('ring.pem'), Buffer.concat([crossed, crossSign('elder', 'root')]));
    writeFileSync(keys.path('crowd.pem'), pem('impostor', 'false', 'root', 'middle', 'ec'));
  });

  /** `openssl ts` refuses an unfit key and tells only the true time, so these are signed as plain CMS. */
  async function signFreely(signer, { year, chain } = {}) {
    const content = readToken(await reply('ec')).signed.encapContentInfo.eContent.getValue();
    const text = Buffer.from(content).toString('latin1');
    writeFileSync(keys.path('info'), year ? text.replace(/20\d\d(?=\d{10}Z)/, year) : text, 'latin1');
    const signed = keys.openssl(
      ['cms', '-sign', '-binary', '-nodetach', '-in', 'info', '-outform', 'DER', '-md', 'sha384'],
      ['-econtent_type', '1.2.840.113549.1.9.16.1.4', '-signer', `${signer}.pem`, '-inkey', `${signer}.key`],
      chain ? ['-certfile', `${chain}.pem`] : [],
    );
    const granted = new Sequence({ value: [new Integer({ value: 0 })] });
    return new Uint8Array(new Sequence({ value: [granted, fromBER(new Uint8Array(signed)).result] }).toBER());
  }

  async function verify(bytes, roots, line = LINE) {
    const token = readToken(bytes);
    await verifySigner(token, line);
    await verifyChain(token, readRoots(roots));
    return token;
  }

  it.each([
    ['an EC key', () => reply('ec'), ['root']],
    ['an RSA key under an intermediate', () => reply('rsa', 'middle'), ['root']],
    ['an intermediate that only the auditor has', () => reply('rsa'), ['root', 'middle']],
    ['a crowd of certificates', () => reply('rsa', 'crowd'), ['alone', 'root']],
    ['a cross-signed copy of the root', () => reply('rsa', 'crossed'), ['root']],
    ['the root that cross-signed its own', () => reply('rsa', 'crossed'), ['elder']],
    ['a certificate that is its own root', () => reply('alone'), ['alone']],
    ['a certificate that has expired since', () => signFreely('expired', { year: '2005' }), ['root']],
    [
      'an intermediate that has expired since',
      () => signFreely('orphan', { year: '2005', chain: 'lapsed' }),
      ['root'],
    ],
  ])('is accepted with %s', async (_, make, roots) => {
    expect(await verify(await make(), pem(...roots))).toMatchObject({ imprint: sha256(LINE) });
  });

  it.each([
    ['a root of the same name', () => reply('false', 'impostor'), /does not lead to a root/],
    ['good certificates beside its own', () => reply('false', 'crowd'), /does not lead to a root/],
    ['no intermediate', () => reply('rsa'), /does not lead to a root/],
    ['an issuer that may not issue', () => reply('under-web', 'web'), /not a CA/],
    ['an intermediate that had expired', () => reply('orphan', 'lapsed'), /expired/],
    ['a certificate that had expired', () => signFreely('expired'), /outside the life/],
    ['a certificate that was not yet valid', () => signFreely('ec', { year: '1999' }), /outside the life/],
    ["a web server's key", () => signFreely('web'), /not for time-stamping/],
    ['a key usage that is not critical', () => signFreely('lax'), /not for time-stamping/],
    ['a key with no stated use', () => signFreely('middle'), /not for time-stamping/],
  ])('is refused with %s', async (_, make, why) => {
    await expect(verify(await make(), pem('root'))).rejects.toThrow(why);
  });

  it('is refused with issuers that sign each other and lead nowhere', async () => {
    await expect(verify(await reply('rsa', 'ring'), pem('alone'))).rejects.toThrow(/does not lead to a root/);
  });

  it('is refused for another line', async () => {
    await expect(verify(await reply('ec'), pem('root'), `${LINE} `)).rejects.toThrow(/does not verify/);
  });

  it('never gives another time or hash, whichever byte is changed', async () => {
    const bytes = await reply('ec');
    const { time, imprint, authority } = readToken(bytes);
    let refused = 0;
    for (let at = 0; at < bytes.length; at += 7) {
      const changed = Uint8Array.from(bytes, (byte, index) => (index === at ? byte ^ 1 : byte));
      const token = await verify(changed, pem('root')).catch(() => void refused++);
      if (token) expect(token).toMatchObject({ time, imprint, authority });
    }
    expect(refused).toBeGreaterThan(bytes.length / 8);
  });

  it('is verified against a root as people save it', async () => {
    const bytes = await reply('ec');
    const saved = [
      Buffer.from(`\ufeff# Their root\r\n${String(pem('root')).replaceAll('\n', '\r\n')}`),
      keys.openssl('x509', '-in', 'root.pem', '-text'),
      keys.openssl('x509', '-in', 'root.pem', '-outform', 'DER'),
    ];
    for (const root of saved) expect((await verify(bytes, root)).authority).toBe('ec');
    const cut = Buffer.from(String(pem('root')).replace(/\n.*/, ''));
    expect([cut, Buffer.alloc(0)].map(readRoots)).toEqual([undefined, undefined]);
  });
});
