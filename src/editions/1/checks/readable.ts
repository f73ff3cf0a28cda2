import { type Check, rowsText } from './check.js';

export const readable: Check = {
  id: 'readable',
  title: 'Every answer could be read',
  voids: 'an answer is not in its declared place or shape, or a judge or a gate gave no verdict',
  why: 'An answer that the grader never saw would score zero, and the zero would look like a finding.',
  fix: 'Set `answerIn` to where the arm really answers, or use a server that enforces JSON schemas. For a judge, use a stronger model, with `regrade`.',
  inspect({ arm }) {
    let awaited = 0;
    return {
      row({ row, answer, ruling }) {
        if (row.error) return undefined;
        if (arm.gate && typeof row.gate?.score !== 'number') return 'the gate gave no score';
        if (ruling.awaited) awaited++;
        else if (ruling.verdict === null) return answer.unreadable ?? ruling.reason;
        return undefined;
      },
      end({ rows }, offend) {
        if (awaited > 0) offend(`the judge was not asked about ${rowsText(awaited)}`);
        return `${rowsText(rows)} read as ${arm.answerIn}`;
      },
    };
  },
};
