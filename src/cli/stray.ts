import { findSecrets } from '../arms/env.js';
import { redactor } from '../arms/redact.js';
import { describeError } from '../schema/error.js';
import { EXIT, tell } from './terminal.js';

/**
 * A user's module runs in this process, and may throw outside any question or end the process. Neither may
 * look like a verdict. `stop` is called for the first such error. The returned function ends the watch.
 */
export function watchForStrays(stop: () => void): () => void {
  let isStopping = false;
  const thrown = (error: unknown): void => {
    if (isStopping) return;
    isStopping = true;
    const message = redactor(findSecrets(process.env)).message(describeError(error));
    tell(`error: Nothing caught an error, probably one of a module's: ${message}`);
    if (process.env.TERCET_DEBUG && error instanceof Error) tell(error.stack);
    stop();
  };
  const exited = (): void => {
    tell('error: The process was ended before its work was done. Run the command again to continue.');
    process.exitCode = EXIT.unfinished;
  };
  process.on('uncaughtException', thrown).on('exit', exited);
  return () => process.off('uncaughtException', thrown).off('exit', exited);
}
