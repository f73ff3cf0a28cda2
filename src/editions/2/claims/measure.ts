export { compare, type Draft, type Measurement, measure } from '../../1/claims/arm-claims.js';
