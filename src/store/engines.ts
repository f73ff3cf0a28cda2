import { createHash, hash } from 'node:crypto';
import { createGunzip } from 'node:zlib';
import { useGunzip } from '../digest/gunzip.js';
import { useHashEngine } from '../digest/sha256.js';

useHashEngine({
  once: (data) => hash('sha256', data),
  create() {
    const state = createHash('sha256');
    return { update: (data) => void state.update(data), hex: () => state.digest('hex') };
  },
});

useGunzip((pieces) => createGunzip({ chunkSize: 1 << 16 }).end(Buffer.concat(pieces)));
