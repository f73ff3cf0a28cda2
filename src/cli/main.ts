import { Command, CommanderError } from 'commander';
import { describeError, isOutOfRoom, TercetError } from '../schema/error.js';
import { VERSION } from '../schema/version.js';
import { explainUnwritable } from '../store/unwritable.js';
import { COMMANDS } from './commands/index.js';
import { EXIT, tell } from './terminal.js';

function report(error: unknown): void {
  tell(`error: ${describeError(error)}`);
  if (error instanceof TercetError) {
    if (error.where) tell(`  in:  ${error.where}`);
    tell(`  fix: ${error.fix}`);
  } else if (error instanceof Error && 'syscall' in error) {
    tell('  fix: Check the path, its permissions and the free disk space, then run the command again.');
  } else {
    tell('  fix: This is probably a fault in tercet. Set TERCET_DEBUG=1 to see where it happened.');
  }
  if (process.env.TERCET_DEBUG && error instanceof Error) tell(error.stack);
}

/** Nothing is wrong with the input, and the same command may work later. */
function mayPass(error: unknown): boolean {
  return isOutOfRoom(error) || (error instanceof TercetError && (error.code === 'busy' || 'fatal' in error));
}

/** Runs one command line and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  const program = new Command('tercet')
    .description('Run an evaluation three times, seal it, and publish only what a stranger can recompute.')
    .version(VERSION)
    .showHelpAfterError('  fix: Add --help to see the usage and an example.')
    .addHelpText(
      'after',
      '\nExit codes: 0 done, 1 a negative verdict, 2 bad input, 3 unfinished (run again).',
    )
    .exitOverride();
  for (const declare of COMMANDS) declare(program);
  process.exitCode = EXIT.done;
  try {
    await program.parseAsync(args, { from: 'user' });
    return Number(process.exitCode);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    report(explainUnwritable(error));
    return mayPass(error) ? EXIT.unfinished : EXIT.badInput;
  }
}
