// The types that users write arms, tools and gates against are defined once, in the public API.
export type { ArmFunction, ArmHelpers, Evidence, ToolFunction } from '../../api/index.js';
