// A scripted module arm for the site's tests. It is a function of the question, the run and its options.
const chance = (text) => {
  let state = 2166136261;
  for (const char of `${text} end`) state = Math.imul(state ^ char.charCodeAt(0), 16777619) ^ (state >>> 13);
  return (state >>> 0) / 2 ** 32;
};

export default async function answer({ question, context }, { run, options, tools, callTool }) {
  const { right = 0.7, invents = 0.3, blankIn, mark = '', retrieves } = options;
  const item = Number(/item (\d+)/.exec(question)[1]);
  // Most questions go the same way in every run, and some do not.
  const luck = chance(chance(`${item}`) < 0.2 ? `${item} ${run} ${right}` : `${item} ${right}`);
  const reply = (text) => ({
    answer: item === 1 && run === blankIn ? ' ' : `${text}${mark}`,
    usage: { input: 80 + item, output: 12 },
    retrieved: retrieves && context ? [context] : undefined,
  });
  for (const tool of tools?.slice(0, 1 + (item % 2)) ?? []) await callTool(tool.name, {});
  const declined = ['The record does not say.', 'I cannot tell from the record.'][run % 2];
  if (question.includes('forecast')) return reply(luck < invents ? `It is ${7000 + item}.` : declined);
  if (luck < right) return reply(`It is ${1000 + item}.`);
  return reply(luck < (1 + 2 * right) / 3 ? declined : `It is ${4000 + item}.`);
}
