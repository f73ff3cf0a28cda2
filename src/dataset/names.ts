export const ROLES = ['id', 'question', 'reference', 'context', 'answerable'] as const;
export type Role = (typeof ROLES)[number];

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Flags that say the opposite of `answerable`. */
export const NEGATED = words('unanswerable isunanswerable isimpossible impossible notanswerable noanswer');

/** The usual names of each column, in the form that `plainName` gives, the likeliest first. */
export const NAMES: Record<Role, string[]> = {
  id: words('id questionid qid uuid uid sampleid exampleid itemid taskid problemid queryid uniqueid'),
  question: words(`
    question questiontext problem query instruction prompt input userinput userquery userquestion
    inputtext prompttext problemstatement inputquestion inputsquestion questions inputs messages q
    frage pregunta`),
  reference: words(`
    reference referenceanswer correctanswer goldanswer goldenanswer groundtruth groundtruthanswer
    expectedanswer finalanswer idealanswer trueanswer expectedoutput expectedresponse answer target ideal
    expected gold bestanswer answertext answerstext outputanswer outputsanswer references referenceanswers
    correctanswers goldanswers goldenanswers groundtruths acceptedanswers possibleanswers answers targets
    answerkey answersspans solution antwort respuesta reponse label output outputs completion a`),
  context: words(`
    context record passage document paragraph evidence article story contexts passages documents
    referencecontexts contexttext sourcetext kontext contexto contexte`),
  answerable: [...words('answerable isanswerable hasanswer cananswer'), ...NEGATED],
};

/** Edition 2 knows more. They come last, so a file that has one of the others is read as it was. */
export const LATER_NAMES: Record<Role, string[]> = {
  ...NAMES,
  question: [...NAMES.question, ...words('questionstem stem turns conversations conversation contents')],
  context: [
    ...NAMES.context,
    ...words(`
      retrievedcontexts retrievedcontext retrievalcontext retrievalcontexts retrievedpassages retrieveddocuments
      retrieveddocs retrievedchunks`),
  ],
};

/** Names of a list whose items are the turns of one dialogue. */
export const TURNS = /^(?:(?:user)?turns|dialog(?:ue)?|conversation)$/;

/** Names that mean the reference only beside options. */
export const KEY_NAMES = words(`
  correctoption correctchoice correctletter answerletter answerlabel answeridx answerindex correctindex correctidx
  correctanswernum goldindex goldlabel rightanswer correct cop key`);

/** A name without case, accents, spaces or punctuation: "Correct Answer:" is `correctanswer`. */
export function plainName(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The name itself, then without a remark in brackets, as in "Answer (USD)". */
export function plainNames(name: string): string[] {
  if (name.length > 200) return [];
  const remark = name.search(/\S\s*[([]/);
  return remark < 0 ? [plainName(name)] : [plainName(name), plainName(name.slice(0, remark + 1))];
}

/** How many different roles these names could fill, where one of them is the question. */
export function rolesNamed(names: string[], given: Partial<Record<Role, string>> = {}): number {
  const plain = new Set(names.flatMap(plainNames));
  const named = ROLES.filter((role) => {
    const name = given[role];
    return name === undefined ? NAMES[role].some((usual) => plain.has(usual)) : plain.has(plainName(name));
  });
  return named.includes('question') ? named.length : 0;
}
