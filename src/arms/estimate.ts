import { isModelArm } from '../schema/arm.js';
import { listChoices } from '../schema/choices.js';
import { type ArmContext, getArm } from './context.js';
import { chooseSystemPrompt } from './evidence-gate/settings.js';
import { guessTokens } from './http/client.js';
import { findOutputBudget } from './model/parameters.js';
import { Requests } from './model/requests.js';
import type { ArmInput } from './responder.js';

const USUAL_OUTPUT = 256;
const RATING_OUTPUT = 10;
/** A tool loop is taken to make one call and then answer. */
const LOOP_TURNS = 2;

const joinAsked = ({ question, choices, context = '' }: ArmInput): string =>
  question + listChoices(choices) + context;

const built = new WeakMap<ArmContext, Requests>();

/** Tokens for one question, at four characters each. Output is the whole budget, where there is one. */
export function estimateTokens(context: ArmContext, asked: ArmInput): { input: number; output: number } {
  const { input, output } = forAnswer(context, asked);
  const { gate } = getArm(context);
  if (gate?.kind !== 'model') return { input, output };
  const judged = chooseSystemPrompt(gate) + joinAsked(asked);
  return { input: input + guessTokens(judged), output: output + RATING_OUTPUT };
}

function forAnswer(context: ArmContext, asked: ArmInput): { input: number; output: number } {
  const arm = getArm(context);
  if (!isModelArm(arm)) return { input: guessTokens(joinAsked(asked)), output: USUAL_OUTPUT };
  const requests = built.get(context) ?? new Requests(context, arm);
  built.set(context, requests);
  const { plan } = requests;
  const items = requests.opening(asked);
  const body = requests.answer(items);
  const column = plan?.tools.offerColumn;
  const tools =
    plan && !(plan.fixed && plan.access.via === 'json')
      ? [plan.offered, column && asked.fields?.[column]]
      : [];
  const turns = plan ? LOOP_TURNS : 1;
  return {
    input: turns * guessTokens(JSON.stringify([items, body.tools, tools])),
    output: turns * (findOutputBudget(body) ?? USUAL_OUTPUT),
  };
}
