import type { Mark, Outline, Saved, ShownQuestion } from '../types.js';

const GONE =
  'The command that serves this page has stopped. Your earlier labels are safe. ' +
  'Run `tercet review` again, and open the address that it prints.';

let last: Promise<unknown> = Promise.resolve();

async function send<Reply>(path: string, body?: object): Promise<Reply> {
  const post: RequestInit = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    // Under the page's own policy, some browsers would send no origin.
    referrerPolicy: 'strict-origin',
  };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error(GONE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** One request at a time, so that a note and a label reach the disk in the order given. */
function ask<Reply>(path: string, body?: object): Promise<Reply> {
  const reply = last.then(() => send<Reply>(path, body));
  last = reply.catch(() => {});
  return reply;
}

export const fetchOutline = (): Promise<Outline> => ask('outline');
export const fetchQuestion = (index: number): Promise<ShownQuestion> => ask(`questions/${index}`);
export const postMark = (item: string, mark: Partial<Mark>): Promise<Saved> => ask('mark', { item, ...mark });
export const postUndo = (): Promise<Saved | null> => ask('undo', {});
export const postFinish = (): Promise<null> => ask('finish', {});
