import { type Check, rowsText } from './check.js';

export const intact: Check = {
  id: 'intact',
  title: 'The files are as they were written',
  voids: 'a file does not match its hash, or a line does not match its schema',
  why: 'Every other check, and every number, is only as good as the bytes that it reads.',
  fix: "Restore the run's files from version control or a backup, or start again with `run --new-series`.",
  inspect: () => ({
    end({ damage, rows }, offend) {
      for (const found of damage) offend(found);
      return `${rowsText(rows)} read and hashed`;
    },
  }),
};
