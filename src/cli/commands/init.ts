import { quoteWord } from '../../arms/shell.js';
import { isModelKind } from '../../schema/arm.js';
import { type Declare, examples } from '../command.js';
import { say } from '../terminal.js';

async function init(
  dir: string,
  { template, github }: { template?: string; github?: boolean },
): Promise<void> {
  const { scaffold } = await import('../scaffold.js');
  const { files, study } = scaffold(dir, template);
  const workflow = github
    ? await (await import('../github.js')).writeWorkflow(dir)
    : { files: [], notes: [] };
  say(
    study
      ? `Wrote the study ${study}:`
      : 'This is already a workspace, and its studies were left alone. Wrote:',
  );
  for (const file of [...files, ...workflow.files]) say(`  ${file}`);
  for (const note of workflow.notes) say(`\n${note}`);
  if (!study) return;
  const { loadStudy } = await import('../../store/workspace.js');
  const { arms } = (await loadStudy(dir, study)).study;
  const needsModel = Object.values(arms).some(({ kind }) => isModelKind(kind));
  say(needsModel ? `\nName your model and its server in content/${study}/study.yaml. Then:` : '\nNext:');
  if (dir !== '.') say(`  cd ${quoteWord(dir)}`);
  say('  tercet run        # three runs of each arm, checked and sealed');
  say('  tercet publish    # the site, in dist/');
  say('  tercet preview    # look at it');
}

export const initCommand: Declare = (program) => {
  program
    .command('init')
    .summary('Make a workspace that runs and publishes at once, offline')
    .description('Make a workspace that runs and publishes at once, offline. It replaces none of your files.')
    .argument('[dir]', 'the folder', '.')
    .option(
      '--template <name>',
      'quickstart (the default), rag, filings, ceiling, evidence-simulation, evidence-gate or tool-judgment',
    )
    .option('--github', 'add a workflow that gates, publishes, audits and deploys to GitHub Pages')
    .addHelpText(
      'after',
      examples('tercet init my-evals', 'tercet init --template ceiling', 'tercet init --github'),
    )
    .action(init);
};
