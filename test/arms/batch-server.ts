import { completion, failure } from '../support/server.js';
import { served } from './support.js';

export const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
export const promptOf = (line) => (line.body.messages ?? line.body.input).at(-1).content;

/** The line that answers a request by repeating its prompt. */
export const echoed = (line) => ({
  id: 'batch_req',
  custom_id: line.custom_id,
  response: { status_code: 200, request_id: 'r', body: completion({ content: `Re: ${promptOf(line)}` }) },
  error: null,
});

export const failed = (line, status, error) => ({
  custom_id: line.custom_id,
  response: { status_code: status, body: failure(status, error).body },
  error: null,
});

/**
 * A scripted Files and Batch API. `answer(line, batch)` gives a line of results, or nothing.
 * `end(batch)` gives fields of the finished batch, or `false` while it is to go on running.
 * `intercept(info, carryOut)` may answer any call itself. Results come back in reverse order.
 */
export async function batchServer({ answer = echoed, end = () => ({}), intercept } = {}) {
  const files = new Map();
  const batches = [];
  const store = (text) => files.set(`file-${files.size + 1}`, text) && `file-${files.size}`;
  const shown = ({ lines, index, ...batch }) => batch;

  function finish(batch) {
    const fields = batch.status === 'in_progress' && end(batch);
    if (!fields) return;
    const results =
      fields.status === 'failed' ? [] : batch.lines.flatMap((line) => answer(line, batch) ?? []);
    const good = results.filter((line) => line.response?.status_code === 200).reverse();
    const bad = results.filter((line) => line.response?.status_code !== 200);
    Object.assign(batch, {
      status: 'completed',
      completed_at: batch.created_at + 90,
      output_file_id: good.length > 0 ? store(jsonLines(good)) : null,
      error_file_id: bad.length > 0 ? store(jsonLines(bad)) : null,
      ...fields,
    });
  }

  async function carryOut({ method, path, raw, body, headers }) {
    const [, kind, id] = /^\/v1\/(files|batches)(?:\/([^/?]+))?/.exec(path) ?? [];
    if (kind === 'files' && method === 'POST') {
      const form = await new Response(raw, {
        headers: { 'content-type': headers['content-type'] },
      }).formData();
      if (form.get('purpose') !== 'batch' || !form.get('file').name.endsWith('.jsonl')) return failure(400);
      return { id: store(await form.get('file').text()) };
    }
    if (kind === 'files') return files.has(id) ? { body: files.get(id) } : failure(404);
    if (kind === 'batches' && method === 'POST') {
      const batch = {
        ...body,
        id: `batch_${batches.length + 1}`,
        index: batches.length,
        status: 'in_progress',
        created_at: Math.floor(Date.now() / 1000),
        lines: linesOf(files.get(body.input_file_id)),
      };
      batches.push(batch);
      return shown(batch);
    }
    if (kind === 'batches' && !id) return { data: batches.map(shown).reverse(), has_more: false };
    const batch = batches.find((one) => one.id === id);
    if (!batch) return failure(404);
    finish(batch);
    return shown(batch);
  }

  const server = await served((_, info) =>
    intercept ? intercept(info, () => carryOut(info)) : carryOut(info),
  );
  return Object.assign(server, { files, batches });
}

export const isCreate = ({ method, path }) => method === 'POST' && path.startsWith('/v1/batches');
