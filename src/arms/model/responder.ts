import type { ModelArm } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import { type ArmContext, locateArm } from '../context.js';
import { openClient } from '../http/client.js';
import { isBatch } from '../preflight.js';
import type { Responder } from '../responder.js';
import { Requests } from './requests.js';

export async function openModel(context: ArmContext, arm: ModelArm): Promise<Responder> {
  const requests = new Requests(context, arm);
  if (arm.batch?.folder) {
    const { askOffline } = await import('../batch/offline.js');
    return {
      async ask() {
        throw new TercetError({
          code: 'offline-arm',
          what: 'An offline batch has no server to ask a single question.',
          where: locateArm(context, 'batch.folder'),
          fix: 'Run it without --limit, or try it with `baseUrl` in place of `batch`.',
        });
      },
      askAll: (open, asking) => askOffline(context, requests, open, asking),
      close: async () => undefined,
    };
  }
  const client = openClient(arm, locateArm(context));
  if (requests.plan) {
    const [{ openToolbox }, { runLoop }] = await Promise.all([
      import('../tools/toolbox.js'),
      import('../tools/loop.js'),
    ]);
    const toolbox = await openToolbox(context, requests.plan);
    return {
      ask: async (asked, asking) =>
        runLoop(asked, requests, toolbox.session(asked, asking), (body) =>
          client.send(body, asking, asked.id),
        ),
      close: client.close,
    };
  }
  return {
    ask: (asked, asking) => client.send(requests.answer(requests.opening(asked)), asking, asked.id),
    askAll: isBatch(arm)
      ? async (open, asking) =>
          (await import('../batch/hosted.js')).askHosted(context, requests, open, asking)
      : undefined,
    close: client.close,
  };
}
