import { type Declare, examples } from '../command.js';

export const gradeCommand: Declare = (program) => {
  program
    .command('grade')
    .summary('Grade responses against references, and measure the grader against labels')
    .description(
      'Read JSON Lines of {question?, reference, choices?, response, label?} and print one line {verdict, …} ' +
        'for each, in order. Where rows have labels, agreement and a confusion table go to standard error.',
    )
    .argument('<file>', 'JSON Lines, or - for standard input')
    .option('--exact', 'trimmed, lower-cased equality in place of the rules')
    .option('--edition <number>', 'grade as an older edition of the rules does (default: the newest)')
    .option('--answer <type>', 'compare as choice, number, math or text (default: as the reference looks)')
    .option('--answer-after <text>', 'the answer follows the last place where a response has this text')
    .option('--tolerance <fraction>', 'a relative tolerance in place of the rounding rule; 0.02 is 2%')
    .option(
      '--refusal <phrase>',
      'a further phrase that marks a refusal; may be given again',
      (phrase: string, earlier: string[] = []) => [...earlier, phrase],
    )
    .addHelpText(
      'after',
      examples(
        'tercet grade answers.jsonl > verdicts.jsonl',
        `echo '{"reference": "$4.36 billion", "response": "About 4,360 million."}' | tercet grade -`,
      ),
    )
    .action(async (file, flags) => {
      const { gradeFile } = await import('../grade-file.js');
      await gradeFile(file, flags);
    });
};
