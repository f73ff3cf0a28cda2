import { InvalidArgumentError } from 'commander';
import { type Declare, examples } from '../command.js';
import { EXIT, say } from '../terminal.js';

function parsePoints(text: string): number {
  const points = Number(/^(\d+\.?\d*|\.\d+) ?(?:%|pp|points?)?$/.exec(text)?.[1]);
  if (points > 0 && points <= 100) return points;
  throw new InvalidArgumentError('Give points, more than 0 and up to 100: 5 is from 70% to 75%.');
}

async function check(named: string | undefined, { detect }: { detect?: number }): Promise<void> {
  const { loadStudy, studyIds } = await import('../../store/workspace.js');
  const { planStudy } = await import('../../run/plan.js');
  const { checkStudy, totalText } = await import('../checking.js');
  const results = [];
  for (const id of studyIds('.', named))
    results.push(await checkStudy(await planStudy(await loadStudy('.', id)), detect));
  say(totalText(results.flatMap(({ forecasts }) => forecasts)));
  process.exitCode = results.every(({ sound }) => sound) ? EXIT.done : EXIT.negative;
}

export const checkCommand: Declare = (program) => {
  program
    .command('check')
    .summary('Validate, probe the grader, and count the calls that a run would make')
    .description(
      'Validate each study and its dataset, probe the grader, and estimate the calls, tokens and cost of `run`. ' +
        'It says how small a difference the study can call real. It writes nothing and calls no arm. A judge is asked its probes.',
    )
    .argument('[study]', 'one study (default: all)')
    .option('--detect <points>', 'say how many questions a difference of this size would take', parsePoints)
    .addHelpText('after', examples('tercet check', 'tercet check filings --detect 5'))
    .action(check);
};
