import type { Plan } from '../../run/plan.js';
import { describeError, TercetError } from '../../schema/error.js';
import { type Declare, examples } from '../command.js';
import { EXIT, type ExitCode, say, tell, warn } from '../terminal.js';

const PATIENCE_SECONDS = 30;

async function stampStudy(plan: Plan, authority: URL): Promise<ExitCode> {
  const { findAffected, record } = await import('../../run/changes.js');
  const { stampHead } = await import('../../run/stamp.js');
  const { formatBound } = await import('../../ledger/chronology.js');
  const { id, method, ledger } = plan;
  const { nextSeq } = ledger;
  const { changes } = findAffected(plan, []);
  // So a method or an expectation can be registered ahead of its runs.
  if (changes.length === 0) record(plan, []);
  else
    warn(`${id}: these changes are not on the ledger yet, so they are not stamped: ${changes.join('; ')}.`);
  if (ledger.nextSeq > nextSeq) say(`${id}: recorded the method, version ${method.version}.`);
  try {
    const stamp = await stampHead(plan, authority, PATIENCE_SECONDS, {});
    say(
      `${id}: ${stamp.authority} stamped the ledger up to line ${stamp.seq - 1}, at ${formatBound(stamp)}.`,
    );
    return EXIT.done;
  } catch (error) {
    if (error instanceof TercetError || Object(error).syscall) throw error;
    tell(`error: ${id}: ${authority.host} gave no timestamp: ${describeError(error)}.`);
    tell("  fix: Check `timestamp.url`, the network and this machine's clock, then run the command again.");
    return EXIT.unfinished;
  }
}

async function stampAll(plans: Plan[]): Promise<ExitCode> {
  for (const plan of plans) {
    if (!plan.authority) {
      throw new TercetError({
        code: 'no-authority',
        what: 'No time-stamping authority is named, and there is no default one.',
        where: 'content/site.yaml',
        fix: 'Add `timestamp: { url: ADDRESS }`, with the address of an RFC 3161 authority.',
      });
    }
    const code = await stampStudy(plan, plan.authority);
    if (code !== EXIT.done) return code;
  }
  return EXIT.done;
}

export const stampCommand: Declare = (program) => {
  program
    .command('stamp')
    .summary('Have the ledger timestamped now')
    .description(
      "Have the authority in site.yaml's `timestamp` sign the hash of the ledger's last line, with the time. " +
        'A method that is new and needs no amendment is recorded first. Only that hash leaves this machine.',
    )
    .argument('[study]', 'one study (default: all)')
    .addHelpText('after', examples('tercet stamp', 'tercet stamp filings'))
    .action(async (named: string | undefined) => {
      const { withStudies } = await import('../../run/session.js');
      process.exitCode = await withStudies('.', named, stampAll);
    });
};
