import { NEWEST } from '../editions/index.js';

// No audit repeats a call, so an arm's tool loop and budget read replies as well as tercet now can.
export const { readReply, readAnswer, isAnswerCall, listRecord } = NEWEST;
export const { stripReasoning } = NEWEST.rules;

/** The tool that tercet offers for `answerIn: tool-call`. */
export const ANSWER_TOOL = 'answer';
