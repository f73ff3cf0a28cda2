// RFC 3161. This file is loaded only where there are timestamps. A browser gets it as a bundle of its own, so it
// imports nothing of tercet's, and throws plain errors whose messages complete "The token …".

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { OctetString } from 'asn1js';
import {
  AlgorithmIdentifier,
  Certificate,
  CertificateChainValidationEngine,
  ExtKeyUsage,
  type FindIssuerCallback,
  IssuerAndSerialNumber,
  MessageImprint,
  SignedData,
  TimeStampReq,
  TimeStampResp,
  TSTInfo,
} from 'pkijs';

const OID = {
  sha256: '2.16.840.1.101.3.4.2.1',
  tstInfo: '1.2.840.113549.1.9.16.1.4',
  commonName: '2.5.4.3',
  organisation: '2.5.4.10',
  extendedKeyUsage: '2.5.29.37',
  timeStamping: '1.3.6.1.5.5.7.3.8',
};
const GRANTED_WITH_CHANGES = 1;
/** Certificates that sign each other would be followed for ever. */
const MOST_ISSUER_SEARCHES = 64;

export type Root = Certificate;

/** What a token says. Nothing of it is verified yet. */
export interface Token {
  /** The SHA-256 that was stamped. */
  imprint: string;
  time: string;
  /** The name in the signer's certificate. */
  authority: string;
  signed: SignedData;
  signer: Certificate;
  others: Certificate[];
}

/** It holds the hash and nothing else, and asks for the authority's certificates. */
export function makeRequest(sha256: string): Uint8Array {
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithmId: OID.sha256 }),
    hashedMessage: new OctetString({ valueHex: hexToBytes(sha256) }),
  });
  return new Uint8Array(new TimeStampReq({ version: 1, messageImprint, certReq: true }).toSchema().toBER());
}

function parse<Value>(read: () => Value): Value {
  try {
    return read();
  } catch {
    throw new Error('is not an RFC 3161 reply');
  }
}

function readName({ subject }: Certificate): string {
  const find = (oid: string): string | undefined =>
    subject.typesAndValues.find(({ type }) => type === oid)?.value.valueBlock.value;
  return String(find(OID.commonName) || find(OID.organisation) || 'an unnamed authority');
}

/** Reads an authority's whole reply. */
export function readToken(bytes: Uint8Array): Token {
  const { status, timeStampToken } = parse(() => TimeStampResp.fromBER(new Uint8Array(bytes)));
  if (status.status > GRANTED_WITH_CHANGES) throw new Error(`was refused, with status ${status.status}`);
  const signed = parse(() => new SignedData({ schema: timeStampToken?.content }));
  const { eContentType, eContent } = signed.encapContentInfo;
  if (eContentType !== OID.tstInfo || !eContent) throw new Error('holds no timestamp');
  const { messageImprint, genTime } = parse(() => TSTInfo.fromBER(eContent.getValue()));
  if (messageImprint.hashAlgorithm.algorithmId !== OID.sha256) throw new Error('stamps no SHA-256 hash');

  const [signature, ...more] = signed.signerInfos;
  const id = signature?.sid;
  if (!(id instanceof IssuerAndSerialNumber) || more.length > 0) throw new Error('does not name one signer');
  const certificates = (signed.certificates ?? []).filter((one) => one instanceof Certificate);
  const isSigner = ({ issuer, serialNumber }: Certificate): boolean =>
    issuer.isEqual(id.issuer) && serialNumber.isEqual(id.serialNumber);
  const signer = certificates.find(isSigner);
  if (!signer) throw new Error("lacks its signer's certificate");
  return {
    imprint: bytesToHex(messageImprint.hashedMessage.valueBlock.valueHexView),
    time: parse(() => genTime.toISOString()),
    authority: readName(signer),
    signed,
    signer,
    others: certificates.filter((one) => !isSigner(one)),
  };
}

/** RFC 3161, section 2.3: time-stamping is the key's only use, and that is critical. */
function isForTimeStamping({ extensions = [] }: Certificate): boolean {
  const usage = extensions.find(({ extnID }) => extnID === OID.extendedKeyUsage);
  const purposes = usage?.parsedValue instanceof ExtKeyUsage ? usage.parsedValue.keyPurposes : [];
  return usage?.critical === true && purposes.join() === OID.timeStamping;
}

const isValidAt = ({ notBefore, notAfter }: Certificate, time: string): boolean =>
  notBefore.value <= new Date(time) && new Date(time) <= notAfter.value;

/** All that can be verified without a root. `stamped` is the text whose hash the token holds. */
export async function verifySigner({ signed, signer, time }: Token, stamped: string): Promise<void> {
  const data = new TextEncoder().encode(stamped).buffer;
  const result = await signed.verify({ signer: 0, data, extendedMode: true }).catch(() => undefined);
  if (!result?.signatureVerified || result.signerCertificate !== signer)
    throw new Error('has a signature that does not verify');
  if (!isForTimeStamping(signer)) throw new Error('is signed with a key that is not for time-stamping');
  if (!isValidAt(signer, time)) throw new Error("is dated outside the life of its signer's certificate");
}

/**
 * Gives the engine one issuer that leads to a root, a valid one for choice. Left alone it fails at any dead end, such
 * as the cross-signed copy of their root that authorities send along.
 */
function makeIssuerSearch(time: string): FindIssuerCallback {
  let searches = 0;
  const search: FindIssuerCallback = async (certificate, engine, crypto) => {
    if (++searches > MOST_ISSUER_SEARCHES) return [];
    const found = await engine.defaultFindIssuer(certificate, engine, crypto);
    const issuers = found.filter((issuer) => issuer !== certificate);
    for (const issuer of issuers.sort((a, b) => Number(isValidAt(b, time)) - Number(isValidAt(a, time)))) {
      if (engine.trustedCerts.includes(issuer) || (await search(issuer, engine, crypto)).length > 0)
        return [issuer];
    }
    return [];
  };
  return search;
}

/** The signer's certificate leads to one of these roots, by certificates that were valid at the token's time. */
export async function verifyChain({ signer, others, time }: Token, roots: Root[]): Promise<void> {
  const signerBytes = bytesToHex(signer.tbsView);
  const isSigner = ({ tbsView }: Certificate): boolean => bytesToHex(tbsView) === signerBytes;
  if (roots.some(isSigner)) return;
  const engine = new CertificateChainValidationEngine({
    trustedCerts: roots,
    // The engine takes the last one for the leaf.
    certs: [...others, signer],
    checkDate: new Date(time),
    findIssuer: makeIssuerSearch(time),
  });
  const { result, resultMessage, certificatePath: [leaf] = [] } = await engine.verify();
  if (!result || !leaf || !isSigner(leaf))
    throw new Error(`does not lead to a root that you gave (${resultMessage})`);
}

/** The certificates of a PEM file, or the one of a DER file. Undefined where there is none, or a damaged one. */
export function readRoots(bytes: Uint8Array): Root[] | undefined {
  const blocks = [...new TextDecoder().decode(bytes).matchAll(/-BEGIN CERTIFICATE-+([^-]*)-/g)];
  const decode = ([, base64 = '']: string[]): Uint8Array =>
    Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  try {
    const encoded = blocks.length > 0 ? blocks.map(decode) : [bytes];
    return encoded.map((one) => Certificate.fromBER(new Uint8Array(one)));
  } catch {
    return undefined;
  }
}
