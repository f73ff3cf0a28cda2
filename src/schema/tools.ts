import type { z } from 'zod';
import { JsonObject } from './basics.js';

/** The study's `tools` key. */
export const Tools = JsonObject;
export type Tools = z.infer<typeof Tools>;
