import { listOpeningTurns } from '../../dataset/turns.js';
import { asList } from '../../digest/json.js';
import { isOpenAiApi, type ModelArm } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ToolSignature } from '../../schema/question.js';
import type { ArmContext } from '../context.js';
import { bounded } from '../json-schema.js';
import { type Api, type Body, type Item, listItems, mergeBodies } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';
import { ANSWER_TOOL } from '../replies.js';
import type { ArmInput } from '../responder.js';
import { isRevised } from '../revision.js';
import { isStrict, wasStrict } from '../strict.js';
import { planTools, type ToolPlan } from '../tools/offer.js';
import { addBudget, collectParameters } from './parameters.js';
import { ANSWER_TOOL_DESCRIPTION, buildPrompts, type Prompts } from './prompt.js';
import { compile, type Render } from './template.js';

/** Builds the request bodies of one model's arm. */
export class Requests {
  readonly api: Api;
  readonly plan: ToolPlan | undefined;
  readonly prompts: Prompts;
  /** Asks in the forms that hosted models accept. */
  readonly isHosted: boolean;
  /** The schema that OpenAI's strict mode would hold the answer to, where tercet sends one. */
  readonly strictSchema: JsonObject | undefined;
  private readonly parameters: Body;
  private readonly system: Render;
  private readonly prompt: Render;
  /** What a request holds when it offers no tools and asks for the answer. */
  private readonly answering: Body;

  constructor(
    context: ArmContext,
    readonly arm: ModelArm,
  ) {
    const api = chooseApi(arm);
    this.api = api;
    this.isHosted = isRevised(context, 'hostedRequests');
    this.plan = planTools(context, arm);
    this.prompts = buildPrompts(context, arm, this.plan);
    this.system = compile(this.prompts.system);
    this.prompt = compile(this.prompts.prompt);
    this.parameters = addBudget(api, collectParameters(arm), arm.maxOutputTokens);
    const { schema } = this.prompts;
    const held = this.plan?.access.via === 'json' ? bounded(schema, this.plan.access.maxLength) : schema;
    // The arm's own response format wins, except for a step, whose shape the loop depends on.
    const isHeld = arm.answerIn === 'json' && !api.hasFormat(this.parameters);
    const sendsSchema = isHeld && (arm.responseFormat ?? 'schema') === 'schema';
    this.strictSchema = sendsSchema && isOpenAiApi(api.name) ? held : undefined;
    if (arm.answerIn === 'tool-call')
      this.answering = { ...api.force(ANSWER_TOOL, true), ...this.offering([]) };
    else this.answering = isHeld ? this.holding('answer', held) : this.parameters;
  }

  opening(asked: ArmInput, toolList?: string): Item[] {
    // Most questions stand alone, and this path has a speed target.
    if (!asked.history && !asked.examples) {
      return listItems(this.system(asked, toolList), [
        { role: 'user', content: this.prompt(asked, toolList) },
      ]);
    }
    const { system, turns } = listOpeningTurns(
      asked,
      (one) => this.system(one, toolList),
      (one) => this.prompt(one, toolList),
    );
    return listItems(system, turns);
  }

  /** Asks for the answer. */
  answer(items: Item[]): Body {
    return this.body(items, this.answering);
  }

  /** Offers tools natively. A response format would keep many servers from calling one, so there is none. */
  offer(items: Item[], tools: ToolSignature[]): Body {
    return this.body(items, this.offering(tools));
  }

  /** Asks for the answer at the step limit. The tools stay, since earlier turns name them and may be signed with them. */
  conclude(items: Item[], tools: ToolSignature[]): Body {
    const { api, arm } = this;
    const offering = this.offering(tools);
    if (arm.answerIn === 'tool-call')
      return this.body(items, { ...offering, ...api.force(ANSWER_TOOL, false) });
    // Some Gemini models refuse a response format beside tools.
    const format = api.name === 'gemini' ? {} : this.answering;
    return this.body(items, { ...offering, ...format, tools: offering.tools, ...api.forbidding });
  }

  /** Asks for a step of the JSON loop. */
  step(items: Item[], schema: JsonObject): Body {
    return this.body(items, this.holding('step', schema));
  }

  private body(items: Item[], rest: Body): Body {
    return Object.assign(this.api.frame(this.arm.model, items), rest);
  }

  private offering(tools: ToolSignature[]): Body {
    const answer = {
      name: ANSWER_TOOL,
      description: ANSWER_TOOL_DESCRIPTION,
      parameters: this.prompts.schema,
    };
    const all = this.arm.answerIn === 'tool-call' ? [...tools, answer] : tools;
    return { ...this.parameters, tools: [...asList(this.parameters.tools), ...this.api.offer(all)] };
  }

  private holding(name: string, schema: JsonObject): Body {
    const { responseFormat = 'schema' } = this.arm;
    if (responseFormat === 'none') return this.parameters;
    const strict = (this.isHosted ? isStrict : wasStrict)(schema);
    const format = this.api.format(name, responseFormat === 'schema' ? schema : undefined, strict);
    return mergeBodies(this.parameters, format);
  }
}
