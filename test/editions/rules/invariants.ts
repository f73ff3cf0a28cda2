import { gradeByRules, gradeExact, makeWrongAnswer } from '../../support/rules.js';

/** What `grader-probes` relies on and a question breaks. Empty when all is well. */
export function brokenInvariants({ question, reference }, options = {}) {
  const aliases = [reference].flat();
  const refusal = 'The record does not say.';
  const isRefusal = aliases.some(
    (response) => gradeByRules({ reference: null, response }).verdict === 'declined',
  );
  const probes = [
    ...aliases.map((alias) => [alias, 'correct']),
    [makeWrongAnswer({ question, reference }, options), 'wrong'],
    ...(isRefusal ? [] : [[refusal, 'declined']]),
    ['', 'blank'],
  ];
  return [gradeByRules, gradeExact].flatMap((grade) =>
    probes
      .map(([response, wanted]) => ({
        question,
        reference,
        response,
        wanted,
        ...grade({ question, reference, response }, options),
      }))
      .filter(({ verdict, wanted }) => verdict !== wanted),
  );
}
