import { type Declare, examples } from '../command.js';
import { EXIT, say } from '../terminal.js';

async function check(named: string | undefined): Promise<void> {
  const { loadStudy, studyIds } = await import('../../store/workspace.js');
  const { planStudy } = await import('../../run/plan.js');
  const { checkStudy, totalText } = await import('../checking.js');
  const results = [];
  for (const id of studyIds('.', named))
    results.push(await checkStudy(await planStudy(await loadStudy('.', id))));
  say(totalText(results.flatMap(({ forecasts }) => forecasts)));
  process.exitCode = results.every(({ sound }) => sound) ? EXIT.done : EXIT.negative;
}

export const checkCommand: Declare = (program) => {
  program
    .command('check')
    .summary('Validate, probe the grader, and count the calls that a run would make')
    .description(
      'Validate each study and its dataset, probe the grader, and estimate the calls, tokens and cost of `run`. ' +
        'It writes nothing and calls no arm. A judge is asked its probes.',
    )
    .argument('[study]', 'one study (default: all)')
    .addHelpText('after', examples('tercet check', 'tercet check filings'))
    .action(check);
};
