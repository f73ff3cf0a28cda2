// Conveniences only: every page reads without them.
import { mountLookup } from './lookup.js';

const root = new URL('..', import.meta.url).href;

for (const place of document.querySelectorAll('[data-site-address]')) place.textContent = root;
for (const host of document.querySelectorAll<HTMLElement>('[data-lookup]')) mountLookup(host);
