import { chromium } from 'playwright-core';
import { findProgram } from './needs.js';

export const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
  (name) => `--disable-${name}`,
);

export const launchBrowser = () => chromium.launch({ executablePath: findProgram(...BROWSERS), args: QUIET });
