import { isRecord, parseBareJson } from '../../../digest/json.js';
import type { Edition, Graded, Judge } from '../../edition.js';
import { failErrorText } from './error-text.js';
import { readReply, readRequest } from './index.js';
import { limitAnswers } from './limits.js';

function readAnyJudge(judge: Judge): Judge {
  return {
    ...judge,
    readWord(raw) {
      const { text, isCutOff } = readReply('chat', raw);
      // The last word of half a reply is no verdict.
      if (isCutOff && !isRecord(parseBareJson(text))) return '';
      return judge.readWord({ choices: [{ message: { content: text } }] });
    },
  };
}

/** A row that an earlier tercet stored left hidden thinking out of its sum. */
function recountOutput({ row, reply }: Graded): number {
  const earlier = row.turns?.map((turn) => readReply(row.protocol, turn.reply)) ?? [];
  return earlier.reduce((sum, { usage }) => sum + (usage.output ?? 0), reply.usage.output ?? 0);
}

/** The edition, reading the requests and replies of every API. */
export function readAllProtocols(edition: Edition): Edition {
  return {
    ...edition,
    readRequest,
    readReply,
    readAnswer: limitAnswers(edition.readAnswer),
    judge: readAnyJudge(edition.judge),
    gradeRow: failErrorText(edition.gradeRow),
    listFacts(graded, arm) {
      const facts = edition.listFacts(graded, arm);
      if (graded.reply.hiddenOutput) facts.output = Math.max(facts.output ?? 0, recountOutput(graded));
      return facts;
    },
  };
}
