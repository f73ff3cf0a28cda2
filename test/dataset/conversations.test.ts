import { describe, expect, it } from 'vitest';
import { csv, jsonl, questions, read, refusal } from './support.js';

const [system, user, assistant] = ['system', 'user', 'assistant'].map((role) => (content) => ({
  role,
  content,
}));
const HISTORY = [system('You sell fish. Be brief.'), user('I want cod.'), assistant('How much?')];
const CHAT = [...HISTORY, user('What did I ask for?')];
const ASKED = { history: HISTORY, question: 'What did I ask for?', reference: 'cod' };
const rest = { question: ASKED.question, answer: 'cod' };

const LAYOUTS = {
  "OpenAI's messages, ending with the reference": jsonl({ messages: [...CHAT, assistant('cod')] }),
  "OpenAI evals' input": jsonl({ input: CHAT, ideal: 'cod' }),
  "OpenAI evals' named examples": jsonl({
    input: [
      HISTORY[0],
      { ...system('I want cod.'), name: 'example_user' },
      { ...system('How much?'), name: 'example_assistant' },
      CHAT[3],
    ],
    ideal: 'cod',
  }),
  'a system message after the question': jsonl({ input: [...CHAT.slice(1), HISTORY[0]], ideal: 'cod' }),
  ShareGPT: jsonl({
    conversations: [...CHAT, assistant('cod')].map(({ role, content }) => ({
      from: { user: 'human', assistant: 'gpt' }[role] ?? role,
      value: content,
    })),
  }),
  "Anthropic's system beside blocks": jsonl({
    system: HISTORY[0].content,
    messages: CHAT.slice(1).map(({ role, content }) => ({
      role,
      content: [{ type: 'text', text: content }],
    })),
    answer: 'cod',
  }),
  "Gemini's contents": jsonl({
    system_instruction: HISTORY[0].content,
    contents: CHAT.slice(1).map(({ role, content }) => ({
      role: role === 'user' ? role : 'model',
      parts: [{ text: content }],
    })),
    answer: 'cod',
  }),
  'a prompt and a completion': jsonl({ prompt: CHAT, completion: [assistant('cod')] }),
  'pairs in `history`': jsonl({
    ...rest,
    system: HISTORY[0].content,
    history: [['I want cod.', 'How much?']],
  }),
  'the whole chat beside the question': jsonl({
    ...rest,
    messages: [...CHAT, assistant('cod'), user('Yes.')],
  }),
  'JSON in a cell': csv([
    ['input', 'ideal'],
    [JSON.stringify(CHAT), 'cod'],
  ]),
  'Python in a cell': csv([
    ['input', 'ideal'],
    [JSON.stringify(CHAT).replaceAll('"', "'"), 'cod'],
  ]),
};

describe('a conversation in a dataset', () => {
  it.each(Object.entries(LAYOUTS))('is the same question from %s', async (_, content) => {
    const [own] = await questions(jsonl(ASKED));
    expect(own).toEqual({ ...ASKED, id: expect.any(String), answerable: true });
    expect(await questions(content)).toEqual([own]);
  });

  it('tells apart one question after different turns', async () => {
    const { questions: found, warnings } = await read(
      jsonl(ASKED, { ...ASKED, history: [user('Eel, please.')], reference: 'eel' }),
    );
    expect(found[1].id).not.toContain(found[0].id);
    expect(warnings).toEqual([]);
  });

  it('leaves a `system` column of labels alone, unless it is named', async () => {
    const content = jsonl({ ...rest, system: 'Renal and urinary' });
    expect((await questions(content))[0]).toMatchObject({ fields: { system: 'Renal and urinary' } });
    expect((await questions(content, { columns: { system: 'system' } }))[0].history).toEqual([
      system('Renal and urinary'),
    ]);
  });

  it("refuses a tool's turn, until earlier turns are turned off", async () => {
    const call = { role: 'assistant', content: null, tool_calls: [{ id: 'c' }] };
    const content = jsonl({
      input: [...CHAT.slice(0, 2), call, { role: 'tool', content: '3' }, CHAT[3]],
      ideal: 'cod',
    });
    expect(await refusal(read(content))).toMatchObject({ code: 'unsupported-dialogue', where: 'f, line 1' });
    expect((await questions(content, { columns: { history: '' } }))[0].history).toEqual([HISTORY[0]]);
  });

  it('is read under edition 1 as it always was', async () => {
    const content = jsonl({ input: CHAT, ideal: 'cod', system: 'You sell fish.' });
    const [{ id }] = await questions(jsonl(rest), { edition: 1 });
    const fields = { input: CHAT, system: 'You sell fish.' };
    expect(await questions(content, { edition: 1 })).toEqual([
      { id, question: ASKED.question, reference: 'cod', answerable: true, fields },
    ]);
    expect((await refusal(read(content, { edition: 1, columns: { system: 'system' } }))).code).toBe(
      'needs-edition',
    );
  });
});
