// For `astro dev` and `astro build` in a checkout. `tercet publish` renders the same pages without Vite.
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
const { workspaceConfig } = await import('./src/site/build/workspace.js');

export default workspaceConfig(process.cwd());
