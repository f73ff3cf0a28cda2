import type { ArmOf, ModelArm } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import type { ToolSignature } from '../../schema/question.js';
import { ToolAccess, type ToolSettings, type Tools } from '../../schema/tools.js';
import { type ArmContext, locateArm } from '../context.js';
import { fieldsInWords, toParameterSchema } from '../json-schema.js';
import { isRevised } from '../revision.js';

export type Offered = ToolSignature & { cost?: number; irreversible?: boolean };

export interface ToolPlan {
  tools: Tools;
  access: ToolAccess;
  /** What study.yaml declares and this arm may use. */
  offered: Offered[];
  /** Every question gets just those. */
  fixed: boolean;
  /** Arguments are held to the whole of JSON Schema. */
  validates: boolean;
}

export function offeredAs(
  name: string,
  { description = '', parameters, cost, irreversible }: ToolSettings,
): Offered {
  return { name, description, parameters: toParameterSchema(parameters), cost, irreversible };
}

/** The study's tools as one arm gets them. Undefined for an arm that gets none from tercet. */
export function planTools(context: ArmContext, arm: ModelArm | ArmOf<'module'>): ToolPlan | undefined {
  const { tools } = context.study;
  if (arm.access !== 'tools') return undefined;
  const declared = Object.entries(tools?.declare ?? {});
  if (!tools || (declared.length === 0 && !tools.module && !tools.offerColumn)) {
    // A module may bring tools of its own.
    if (arm.kind === 'module') return undefined;
    throw new TercetError({
      code: 'no-tools',
      what: 'The arm has `access: tools`, and the study declares none.',
      where: locateArm(context, 'access'),
      fix: 'Add `tools` to study.yaml, with `declare`, `module` or `offerColumn`.',
    });
  }
  const access = arm.tools ?? ToolAccess.parse({});
  const fixed = !tools.module && !tools.offerColumn;
  if (fixed) requireKnown(access.only, Object.keys(tools.declare), locateArm(context, 'tools.only'));
  const offered = declared
    .filter(([name]) => access.only?.includes(name) ?? true)
    .map(([name, settings]) => offeredAs(name, settings));
  return { tools, access, offered, fixed, validates: isRevised(context, 'validatedArguments') };
}

export function requireKnown(names: string[] | undefined, known: string[], where: string): void {
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new TercetError({
    code: 'unknown-tool',
    what: `The study has no tool ${JSON.stringify(unknown)}.`,
    where,
    fix: `Declare it under \`tools\`${known.length > 0 ? `, or name one of: ${known.join(', ')}` : ''}.`,
  });
}

/** What a model is told of a tool. */
export function describeTool(tool: Offered, { stateCosts }: ToolAccess): string {
  const cost = stateCosts && tool.cost !== undefined ? `Cost: ${tool.cost}.` : '';
  return [tool.description, tool.irreversible ? 'Cannot be undone.' : '', cost].filter(Boolean).join(' ');
}

export function toolList(tools: Offered[], access: ToolAccess): string {
  const lines = tools.map((tool) =>
    `- ${tool.name}(${fieldsInWords(tool.parameters)}): ${describeTool(tool, access)}`.replace(/: $/, ''),
  );
  return lines.join('\n') || '(none)';
}
