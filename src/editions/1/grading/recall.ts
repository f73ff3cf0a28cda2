const MOST_QUESTIONS = 500;
const MOST_RESULTS = 16;
const LONGEST_ANSWER = 2000;

/**
 * Remembers a pure function's results for the questions seen lately. Runs often give the same answer to a
 * question, and an audit reads them side by side. `inputs` are its other arguments, compared by identity.
 */
export function makeRecall<Result>() {
  type Known = Map<string, { answer: string; inputs: unknown[]; result: Result }[]>;
  let [recent, older]: [Known, Known] = [new Map(), new Map()];

  return (question: string, answer: string, inputs: unknown[], compute: () => Result): Result => {
    if (answer.length > LONGEST_ANSWER) return compute();
    let known = recent.get(question) ?? older.get(question);
    if (!known) {
      if (recent.size >= MOST_QUESTIONS) [recent, older] = [new Map(), recent];
      known = [];
      recent.set(question, known);
    }
    for (const one of known) {
      if (
        one.answer === answer &&
        one.inputs.length === inputs.length &&
        one.inputs.every((input, at) => input === inputs[at])
      )
        return one.result;
    }
    const result = compute();
    if (known.length < MOST_RESULTS) known.push({ answer, inputs, result });
    return result;
  };
}
