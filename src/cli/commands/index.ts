import type { Declare } from '../command.js';
import { auditCommand } from './audit.js';
import { checkCommand } from './check.js';
import { datasetCommand } from './dataset.js';
import { explainCommand } from './explain.js';
import { exportCommand } from './export.js';
import { gateCommand } from './gate.js';
import { gradeCommand } from './grade.js';
import { importCommand } from './import.js';
import { initCommand } from './init.js';
import { mergeCommand } from './merge.js';
import { previewCommand } from './preview.js';
import { publishCommand } from './publish.js';
import { regenerateCommand } from './regenerate.js';
import { regradeCommand } from './regrade.js';
import { reviewCommand } from './review.js';
import { rowsCommand } from './rows.js';
import { runCommand } from './run.js';
import { stampCommand } from './stamp.js';

/** In the order that `--help` lists them. */
export const COMMANDS: Declare[] = [
  initCommand,
  checkCommand,
  datasetCommand,
  runCommand,
  gateCommand,
  reviewCommand,
  publishCommand,
  previewCommand,
  auditCommand,
  explainCommand,
  rowsCommand,
  regenerateCommand,
  gradeCommand,
  regradeCommand,
  mergeCommand,
  stampCommand,
  importCommand,
  exportCommand,
];
