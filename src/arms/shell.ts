const PLAIN = { posix: /^[\w@%+=:,./-]+$/, windows: /^[\w@+:./\\-]+$/ };

/** One word for the user's shell, in quotes where it needs them. */
export function quoteWord(word: string): string {
  if (process.platform !== 'win32')
    return PLAIN.posix.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  if (PLAIN.windows.test(word)) return word;
  // A backslash escapes only a quote. cmd.exe fills in %NAME% even within quotes, unless an empty value parts it.
  const quoted = word.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""');
  return `"${quoted.replaceAll('%', '%%cd:~,%')}"`;
}
