import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { workspace } from './workspace.js';

const CONFIG = `
[ca]
default_ca = issuer
[issuer]
database = index.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
default_md = sha256
policy = names
[names]
commonName = supplied
[authority]
basicConstraints = critical,CA:true
keyUsage = critical,keyCertSign
[stamping]
basicConstraints = CA:false
extendedKeyUsage = critical,timeStamping
[lax]
extendedKeyUsage = timeStamping
[web]
extendedKeyUsage = critical,serverAuth
[tsa]
default_tsa = own
[own]
serial = serial.txt
signer_digest = sha256
default_policy = 1.2.3.4.1
digests = sha256
ess_cert_id_alg = sha256
`;
const KEYS = { ec: ['ec', '-pkeyopt', 'ec_paramgen_curve:P-256'], rsa: ['rsa:2048'] };

/** Certificates and tokens, all made by openssl in a temporary folder. */
export function certifier() {
  const space = workspace({ 'openssl.cnf': CONFIG, 'index.txt': '' });
  const options = { cwd: space.root, stdio: 'pipe' };
  const openssl = (...args) => execFileSync('openssl', args.flat(), options);
  let queries = 0;
  return {
    openssl,
    path: space.path,
    /** Makes <name>.pem and <name>.key. `use` is a section above. With no `issuer` it signs itself. */
    issue(name, { use = 'stamping', issuer, key = 'ec', until = '20990101000000Z', subject = name } = {}) {
      const request = ['-keyout', `${name}.key`, '-out', `${name}.csr`, '-subj', `/CN=${subject}`];
      openssl('req', '-new', '-nodes', '-newkey', KEYS[key], request);
      const signer = issuer ? ['-cert', `${issuer}.pem`] : ['-selfsign'];
      openssl(
        ['ca', '-batch', '-notext', '-config', 'openssl.cnf', '-extensions', use, ...signer],
        ['-keyfile', `${issuer ?? name}.key`, '-in', `${name}.csr`, '-out', `${name}.pem`],
        ['-startdate', '20000101000000Z', '-enddate', until],
      );
      return space.path(`${name}.pem`);
    },
    query: (sha256) => openssl('ts', '-query', '-sha256', '-cert', '-no_nonce', '-digest', sha256),
    /** The reply of `openssl ts`. `chain` names a certificate to send along. */
    async reply(query, signer, chain) {
      const file = `${queries++}.tsq`;
      writeFileSync(space.path(file), query);
      const args = ['ts', '-reply', '-config', 'openssl.cnf', '-queryfile', file, '-out', `${file}.tsr`];
      args.push(
        '-signer',
        `${signer}.pem`,
        '-inkey',
        `${signer}.key`,
        ...(chain ? ['-chain', `${chain}.pem`] : []),
      );
      await promisify(execFile)('openssl', args, options);
      return readFileSync(space.path(`${file}.tsr`));
    },
  };
}

/**
 * An authority on loopback. `answer(query, response)` gives the reply's bytes, or nothing once it has dealt with the
 * response itself. A test may replace `authority.answer`.
 */
export async function serveAuthority(answer) {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    authority.calls.push({ url: request.url, headers: request.headers, body });
    const reply = await authority.answer(body, response);
    if (reply) response.writeHead(200, { 'content-type': 'application/timestamp-reply' }).end(reply);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const authority = {
    url: `http://127.0.0.1:${server.address().port}/`,
    calls: [],
    answer,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
  return authority;
}
