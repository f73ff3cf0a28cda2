import { afterEach } from 'vitest';
import { serve } from './server.js';
import { armFor, itemOf, questions, rightAnswer, workspace } from './workspace.js';

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

/** A scripted server that closes after the test. */
export async function served(script, options) {
  const server = await serve(script, options);
  servers.push(server);
  return server;
}

/**
 * The study `s` with the arm `a`, on a server that answers rightly wherever `script(item, info)` gives nothing.
 * `study` and `arm` add settings.
 */
export async function scripted(script = () => undefined, { study = {}, arm = {}, rows = questions() } = {}) {
  const server = await served(
    async (_, info) => (await script(itemOf(info.prompt), info)) ?? rightAnswer(info.prompt),
  );
  const space = workspace().study('s', { arms: { a: armFor(server, arm) }, ...study }, rows);
  return { server, space };
}

export const statuses = (results) => results.map(({ id, status }) => `${id} ${status}`);
export const claimOf = (verdict, id) => verdict.claims.find((claim) => claim.id === id);
