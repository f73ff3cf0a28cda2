import { isModelArm } from '../schema/arm.js';
import { type ArmContext, getArm } from './context.js';
import { Requests } from './model/requests.js';
import { findStrictObstacle } from './strict.js';

/** What an arm's API will not do, though its settings seem to ask for it. */
export function listRequestCautions(context: ArmContext): string[] {
  const arm = getArm(context);
  if (!isModelArm(arm)) return [];
  const { armId } = context;
  const { api, strictSchema } = new Requests(context, arm);
  const obstacle = strictSchema && findStrictObstacle(strictSchema);
  const unknown = (['seed', 'stop'] as const).filter(
    (key) => api.name === 'responses' && arm[key] !== undefined,
  );
  return [
    ...(obstacle
      ? [`${armId} sends its schema with \`strict\` off, since ${obstacle}. OpenAI will not enforce it.`]
      : []),
    ...unknown.map((key) => `${armId} sets \`${key}\`, which the Responses API does not have.`),
  ];
}
