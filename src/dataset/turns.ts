import { asText } from '../digest/json.js';
import type { Example, Turn } from '../schema/conversation.js';

type Asked = Omit<Example, 'answer'> & { examples?: Example[] };
type Spoken = Turn & { role: 'user' | 'assistant' };

const listSpoken = (history: Turn[] = []): Spoken[] =>
  history.filter((turn): turn is Spoken => turn.role !== 'system');

/**
 * How a model's conversation opens: the examples, the question's earlier turns, and the question. The arm's system
 * prompt follows the dataset's, since it ends with the shape that the answer must take.
 */
export function listOpeningTurns(
  asked: Asked,
  renderSystem: (asked: Asked) => string,
  renderPrompt: (asked: Asked) => string,
): { system: string; turns: Spoken[] } {
  const ask = (one: Asked): Spoken[] => [
    ...listSpoken(one.history),
    { role: 'user', content: renderPrompt(one) },
  ];
  const shown = (asked.examples ?? []).flatMap((example): Spoken[] => [
    ...ask(example),
    { role: 'assistant', content: asText(example.answer) },
  ]);
  const own = asked.history?.find(({ role }) => role === 'system')?.content;
  const system = renderSystem(asked);
  return {
    system: own && system ? `${own}\n\n${system}` : (own ?? system),
    turns: [...shown, ...ask(asked)],
  };
}
