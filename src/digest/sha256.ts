import { sha256 as portable } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { canonical } from './canonical.js';

export interface Hasher {
  update(data: string | Uint8Array): void;
  hex(): string;
}

export interface HashEngine {
  once(data: string | Uint8Array): string;
  create(): Hasher;
}

const toBytes = (data: string | Uint8Array): Uint8Array =>
  typeof data === 'string' ? utf8ToBytes(data) : data;

let engine: HashEngine = {
  once: (data) => bytesToHex(portable(toBytes(data))),
  create() {
    const state = portable.create();
    return { update: (data) => void state.update(toBytes(data)), hex: () => bytesToHex(state.digest()) };
  },
};

/** Node hands in its native SHA-256, which gives the same digests several times faster. */
export function useHashEngine(faster: HashEngine): void {
  engine = faster;
}

export const sha256 = (data: string | Uint8Array): string => engine.once(data);
export const createHasher = (): Hasher => engine.create();
export const hashValue = (value: unknown): string => sha256(canonical(value));

/** A hash as readers see it. */
export const short = (hash: string): string => hash.slice(0, 12);
