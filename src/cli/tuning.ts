// Settings of V8 for a whole process, so the API leaves them alone. None changes a result.
import { setFlagsFromString } from 'node:v8';

/** Left alone, V8 lets garbage grow to several times the questions that a run or an audit holds. */
export function saveMemory(): void {
  setFlagsFromString('--heap-growing-percent=25');
}

export function tuneForAudit(isRebuilding: boolean): void {
  saveMemory();
  // Beside a rebuild no core is free for optimising, which less inlining makes a third cheaper.
  if (isRebuilding) setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
  // The cores are busy grading, so a collection that waits for helper threads only loses time.
  setFlagsFromString('--no-parallel-scavenge');
}

/** Building a site runs much code briefly, and optimising all of it costs more than it saves. */
export function tuneForBuild(): void {
  for (const flag of ['turbo-inlining', 'wasm-tier-up', 'wasm-dynamic-tiering'])
    setFlagsFromString(`--no-${flag}`);
}
