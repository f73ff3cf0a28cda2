import { type ApiName, chooseApiName } from '../../schema/arm.js';
import { anthropic } from './anthropic.js';
import type { Api } from './api.js';
import { chat } from './chat.js';
import { gemini } from './gemini.js';
import { responses } from './responses.js';

export const APIS: Record<ApiName, Api> = { chat, responses, anthropic, gemini };

export const chooseApi = (settings: Parameters<typeof chooseApiName>[0]): Api =>
  APIS[chooseApiName(settings)];
