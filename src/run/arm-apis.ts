import { listRequestCautions } from '../arms/index.js';
import type { Edition } from '../editions/edition.js';
import { describeMove } from '../editions/index.js';
import { chooseApiName, isModelArm, isOpenAiApi } from '../schema/arm.js';
import type { LoadedStudy } from '../store/workspace.js';
import { listExampleCautions } from './example-faults.js';
import type { ArmPlan, Plan } from './plan.js';

/** Edition 1 reads an arm's replies in OpenAI's two APIs, and a judge's in chat completions. */
export function requireReadableApis({ id, study, file }: LoadedStudy, { number }: Edition): void {
  if (number > 1) return;
  const refuse = (path: string[], api: string, subject: string): never => {
    const what = `Edition ${number} of the rules cannot read ${subject} that uses the ${api} API.`;
    throw file.error(path, { code: 'older-edition', what, fix: describeMove(id) });
  };
  for (const [name, arm] of Object.entries(study.arms)) {
    const api = isModelArm(arm) ? chooseApiName(arm) : 'chat';
    if (!isOpenAiApi(api)) refuse(['arms', name, arm.kind === 'openai' ? 'api' : 'kind'], api, 'an arm');
  }
  const { grader } = study;
  if (grader.kind === 'judge' && grader.api && grader.api !== 'chat')
    refuse(['grader'], grader.api, 'a judge');
}

const describeOlderAsking = ({ id: study }: Plan, { id }: ArmPlan): string =>
  `${id} is asked as when its series began, which some hosted models refuse. To ask it as tercet now does: ` +
  `\`tercet run ${study} --arm ${id} --new-series --reason TEXT\`.`;

export function listApiCautions(plan: Plan): string[] {
  return plan.arms.flatMap((arm) => [
    ...(arm.renewed && isModelArm(arm.arm) ? [describeOlderAsking(plan, arm)] : []),
    ...listRequestCautions(arm.context),
    ...listExampleCautions(arm),
  ]);
}
