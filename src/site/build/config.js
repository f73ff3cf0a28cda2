// Plain JavaScript, because Astro's own process loads it without a TypeScript loader.

/** Under this key of `globalThis`, the pages find a promise of their data. */
export const MODEL = Symbol.for('tercet.site');

/**
 * The one definition of the Astro configuration.
 * @param {{ outDir: string, base: string, publicDir?: string }} places
 * @returns {import('astro').AstroUserConfig}
 */
export const astroConfig = (places) => ({
  ...places,
  srcDir: './src/site',

  output: 'static',
  compressHTML: true,
  devToolbar: { enabled: false },
  // The Content-Security-Policy allows no inline style, and some hosts hide a folder called `_astro`.
  build: { format: 'directory', inlineStylesheets: 'never', assets: 'assets' },
  image: { service: { entrypoint: 'astro/assets/services/noop' } },
  vite: {
    css: { postcss: {} },
    // The compiled pages run once and are thrown away, so making them small is wasted time.
    build: { assetsInlineLimit: 0, rollupOptions: { treeshake: false } },
  },
});
