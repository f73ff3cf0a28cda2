interface Evidence {
  question: string;
  passages: string[];
  answer: string;
  reply: { quote?: string };
}

/** "What was Acme's net debt (debt minus cash) in 2023?" asks for net debt. */
const ASKED = /'s? (.+?)(?: \(.+\))? in \d{4}\?$/;

/**
 * Lets an answer through where its quote is a sentence of the filing, that sentence names the figure that was
 * asked for, and the answer is the sentence's figure. It does no arithmetic, and is not shown the reference.
 */
export default function verify({ question, passages, answer, reply }: Evidence): boolean {
  // A refusal claims nothing, so there is nothing to withhold.
  if (answer === 'Not stated') return true;
  const quote = reply.quote ?? '';
  const isInFiling = passages.some((filing) => filing.split(/(?<=\.) /).includes(quote));
  return isInFiling && quote.toLowerCase() === `${ASKED.exec(question)?.[1]} was ${answer}.`;
}
