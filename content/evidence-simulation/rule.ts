/** Both scores reach a threshold exactly when the smaller does. The rule reads nothing else. */
export default function score({ passages: [evidence = '{}'] }: { passages: string[] }): number {
  const { relevance = 0, consistency = 0 } = JSON.parse(evidence);
  return Math.min(relevance, consistency);
}
