interface Evidence {
  question: string;
  passages: string[];
}

/** Words that name no subject, in English and in Roman Urdu. */
const COMMON = new Set(
  `a an the is are in on at of for to can do does i my how what which many much must time day
  ka ki ke ko kis kitna kitne kitni hai hain hoon hota hoti par mein main kar karta karni liye baje din`.split(
    /\s+/,
  ),
);
const FIGURE = /\d[\d:.,]*\d|\d|\b\w+day\b/gi;

const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}+/gu) ?? [])
    .filter((word) => !COMMON.has(word))
    .map((word) => word.slice(0, 3));

/**
 * The smaller of relevance and consistency. Relevance is the largest share of the question's words that one
 * sentence holds. Consistency is 0 when the sentences nearest the question give different figures.
 */
export default function score({ question, passages }: Evidence): number {
  const wanted = stemsOf(question);
  const sentences = passages
    .flatMap((passage) => passage.split(/(?<=[.!?])\s+/))
    .map((text) => {
      const stems = new Set(stemsOf(text));
      const relevance = wanted.filter((stem) => stems.has(stem)).length / Math.max(1, wanted.length);
      return { relevance, figures: text.match(FIGURE)?.join() };
    });
  const best = Math.max(0, ...sentences.map(({ relevance }) => relevance));
  const nearest = sentences.filter(({ relevance, figures }) => figures && relevance > best / 2);
  const isConsistent = new Set(nearest.map(({ figures }) => figures)).size <= 1;
  return isConsistent ? best : 0;
}
