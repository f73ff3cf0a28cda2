import type { Plan } from '../../run/plan.js';
import { type Declare, examples } from '../command.js';
import { say, table } from '../terminal.js';

async function regradeAll(plans: Plan[], reason: string | undefined): Promise<void> {
  const { listChanges, pendingArms, record } = await import('../../run/changes.js');
  const { regrade, requireAmendable } = await import('../../run/regrade.js');
  const { stampLedger } = await import('../../run/stamp.js');
  const { watched } = await import('../progress.js');
  const { counted } = await import('../../audit/report/text.js');
  const { recordStops } = await import('../../run/losses.js');
  const { resultLines } = await import('../report/runs.js');
  for (const plan of plans) {
    for (const lost of await recordStops(plan)) say(resultLines(lost).join('\n'));
  }
  const changed = plans.filter((plan) => listChanges(plan).changes.length > 0);
  for (const plan of changed) requireAmendable(plan, reason);

  for (const plan of plans) {
    if (!changed.includes(plan)) {
      const pending = pendingArms(plan);
      // A new version number or expectation touches no run, and is recorded as it is.
      const { nextSeq } = plan.ledger;
      if (pending.length === 0) record(plan, []);
      if (plan.ledger.nextSeq > nextSeq) await watched((control) => stampLedger(plan, control));
      const note =
        pending.length > 0
          ? ` ${pending.join(', ')} must be run with the present settings: \`tercet run\`.`
          : '';
      say(`${plan.id}: nothing to regrade.${note}`);
      continue;
    }
    const restarted = pendingArms(plan);
    const { from, changes, runs } = await watched((control) => regrade(plan, reason ?? '', control));
    say(`${plan.id}: amended from version ${from} to ${plan.method.version}: ${changes.join('; ')}.`);
    const rows = runs.map(({ run, moved, was, is }) => [
      run,
      `${counted(moved, 'row')} moved`,
      was === is ? `still ${is}` : `was ${was}, now ${is}`,
    ]);
    if (rows.length > 0) say(table(rows));
    if (restarted.length > 0)
      say(`  A new series begins for ${restarted.join(', ')}: \`tercet run ${plan.id}\`.`);
    await watched((control) => stampLedger(plan, control));
  }
}

export const regradeCommand: Declare = (program) => {
  program
    .command('regrade')
    .summary('Apply analytic changes as a disclosed amendment')
    .description(
      'Apply a changed reference, grader, threshold or exclusion to the sealed runs. ' +
        'No arm is called and no sealed file is touched. Raise `version` in study.yaml first.',
    )
    .argument('[study]', 'one study (default: all that changed)')
    .option('--reason <text>', 'why; the ledger records it and the site shows it')
    .addHelpText('after', examples('tercet regrade filings --reason "Question 17 had the wrong reference"'))
    .action(async (named: string | undefined, { reason }: { reason?: string }) => {
      const { withStudies } = await import('../../run/session.js');
      await withStudies('.', named, (plans) => regradeAll(plans, reason));
    });
};
