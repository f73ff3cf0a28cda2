import type { Arm } from '../schema/arm.js';
import type { JsonObject } from '../schema/basics.js';
import { TercetError } from '../schema/error.js';
import type { Study } from '../schema/study.js';

export interface ArmContext {
  study: Study;
  armId: string;
  /** The folder of the file that the arm is written in, and that file's path, for errors. */
  dir: string;
  where: string;
  /** The same of study.yaml, where the arm is in a shared file. The study's tools start from there. */
  ofStudy?: { dir: string; where: string };
  /** From the study's kind. The arm's own settings win. */
  defaults?: { system?: string; schema?: JsonObject };
  /** Whether any of the study's questions has options. */
  hasChoices?: boolean;
  /** One of `REVISIONS`. By default, the newest. */
  revision?: number;
}

export const locateStudy = (context: ArmContext): { dir: string; where: string } =>
  context.ofStudy ?? context;

/** Where an arm, or one of its keys, is written. */
export function locateArm({ where, armId }: ArmContext, key?: string): string {
  return `${where}, arms.${armId}${key ? `.${key}` : ''}`;
}

export function getArm(context: ArmContext): Arm {
  const arm = context.study.arms[context.armId];
  if (arm) return arm;
  throw new TercetError({
    code: 'unknown-arm',
    what: `The study has no arm ${JSON.stringify(context.armId)}.`,
    where: context.where,
    fix: `Name one of: ${Object.keys(context.study.arms).join(', ')}.`,
  });
}
