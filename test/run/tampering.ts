import { sha256 } from '../../src/digest/sha256.js';

/** Rewrites a file of a workspace by its lines. */
export function editLines(space, path, change) {
  const lines = change(space.read(path).trimEnd().split('\n'));
  return space.write(path, lines.map((line) => `${line}\n`).join(''));
}

/** Gives each line of a run the hash that a forger would, who has read the format. */
export function rechain(run, lines) {
  let head = sha256(run);
  return lines.map((line) => {
    const body = line.replace(/(,"chain":"\w+")?}$/, '');
    head = sha256(head + body);
    return `${body},"chain":"${head}"}`;
  });
}
