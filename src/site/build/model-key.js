// Plain JavaScript, because Astro's thread loads it without a TypeScript loader.

/** Under this key of `globalThis`, the pages find a promise of their data. */
export const MODEL = Symbol.for('tercet.site');
