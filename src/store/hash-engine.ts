import { createHash, hash } from 'node:crypto';
import { useHashEngine } from '../digest/sha256.js';

useHashEngine({
  once: (data) => hash('sha256', data),
  create() {
    const state = createHash('sha256');
    return { update: (data) => void state.update(data), hex: () => state.digest('hex') };
  },
});
