import { Option } from 'commander';
import { type Declare, examples } from '../command.js';
import { wholeNumber } from '../options.js';
import type { ReviewFlags } from '../reviewing.js';

export const reviewCommand: Declare = (program) => {
  program
    .command('review')
    .summary("Label a blind sample of answers, to correct the grader's rates")
    .description(
      "Draw a random sample of each arm's answers, and label it blind: in a page, or in a sheet for someone else. " +
        'The site then leads with rates that allow for the mistakes of the grader.',
    )
    .argument('[study]', 'the study, where there are several')
    .option(
      '--size <number>',
      'questions of each side for each arm (default: as last time, or 50)',
      wholeNumber,
    )
    .option('--by <name>', 'who labels; the site shows it')
    .addOption(
      new Option('--kind <kind>', 'whether that is a person or a model')
        .choices(['person', 'model'])
        .default('person'),
    )
    .option('--sheet <file>', 'write the blind sample as .csv or .jsonl, and exit')
    .addOption(
      new Option('--labels <file>', 'seal the labels of a sheet that came back').conflicts(['sheet', 'size']),
    )
    .option('--port <number>', 'of the page (default: 14321, or any free one)', wholeNumber)
    .addHelpText(
      'after',
      examples(
        'tercet review filings --by "Your Name"',
        'tercet review filings --size 100 --sheet sample.csv',
        'tercet review filings --labels sample.xlsx --by "Their Name"',
      ),
    )
    .action(async (named: string | undefined, flags: ReviewFlags) => {
      const { review } = await import('../reviewing.js');
      await review(named, flags);
    });
};
