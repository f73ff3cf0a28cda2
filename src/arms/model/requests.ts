import { asList, asRecord } from '../../digest/json.js';
import type { ArmOf } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ToolSignature } from '../../schema/question.js';
import type { ArmContext } from '../context.js';
import type { Body, Protocol } from '../http/client.js';
import { bounded } from '../json-schema.js';
import { ANSWER_TOOL } from '../replies.js';
import type { ArmInput } from '../responder.js';
import { planTools, type ToolPlan } from '../tools/offer.js';
import { DIALECTS, type Dialect, type Item, listItems, type Turn } from './dialect.js';
import { collectParameters, findOutputBudget } from './parameters.js';
import { ANSWER_TOOL_DESCRIPTION, buildPrompts, type Prompts } from './prompt.js';
import { compile, type Render } from './template.js';

/** Builds the request bodies of one `openai` arm. */
export class Requests {
  readonly protocol: Protocol;
  readonly dialect: Dialect;
  readonly plan: ToolPlan | undefined;
  readonly prompts: Prompts;
  private readonly parameters: Body;
  private readonly system: Render;
  private readonly prompt: Render;
  /** What a request holds when it offers no tools and asks for the answer. */
  private readonly answering: Body;

  constructor(
    context: ArmContext,
    readonly arm: ArmOf<'openai'>,
  ) {
    this.protocol = arm.api ?? 'chat';
    this.dialect = DIALECTS[this.protocol];
    this.plan = planTools(context, arm);
    this.prompts = buildPrompts(context, arm, this.plan);
    this.system = compile(this.prompts.system);
    this.prompt = compile(this.prompts.prompt);
    this.parameters = collectParameters(arm);
    if (arm.maxOutputTokens && findOutputBudget(this.parameters) === undefined) {
      this.parameters[this.dialect.budgetKey] = arm.maxOutputTokens;
    }
    const { schema } = this.prompts;
    const held = this.plan?.access.via === 'json' ? bounded(schema, this.plan.access.maxLength) : schema;
    if (arm.answerIn === 'tool-call')
      this.answering = { ...this.dialect.force(ANSWER_TOOL), ...this.offering([]) };
    else
      this.answering = {
        ...this.parameters,
        ...(arm.answerIn === 'json' && this.holding('answer', held, false)),
      };
  }

  opening(asked: ArmInput, toolList?: string): Item[] {
    const question: Turn = { role: 'user', content: this.prompt(asked, toolList) };
    return listItems(this.system(asked, toolList), [question]);
  }

  /** Asks for the answer. */
  answer(items: Item[]): Body {
    return this.body(items, this.answering);
  }

  /** Offers tools natively. A response format would keep many servers from calling one, so there is none. */
  offer(items: Item[], tools: ToolSignature[]): Body {
    return this.body(items, this.offering(tools));
  }

  /** Asks for a step of the JSON loop. */
  step(items: Item[], schema: JsonObject): Body {
    return this.body(items, { ...this.parameters, ...this.holding('step', schema, true) });
  }

  private body(items: Item[], rest: Body): Body {
    return { model: this.arm.model, [this.dialect.conversationKey]: items, ...rest };
  }

  private offering(tools: ToolSignature[]): Body {
    const answer = {
      name: ANSWER_TOOL,
      description: ANSWER_TOOL_DESCRIPTION,
      parameters: this.prompts.schema,
    };
    const all = this.arm.answerIn === 'tool-call' ? [...tools, answer] : tools;
    return { ...this.parameters, tools: [...asList(this.parameters.tools), ...all.map(this.dialect.tool)] };
  }

  /** The arm's own response format wins, except for a step, whose shape the loop depends on. */
  private holding(name: string, schema: JsonObject, isStep: boolean): Body {
    const { responseFormat = 'schema' } = this.arm;
    const text = asRecord(this.parameters.text);
    if (responseFormat === 'none' || (!isStep && (this.parameters.response_format || text.format))) return {};
    const format = this.dialect.format(name, responseFormat === 'schema' ? schema : undefined);
    return format.text ? { text: { ...text, ...asRecord(format.text) } } : format;
  }
}
