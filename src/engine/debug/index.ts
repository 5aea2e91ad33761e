// The debugger, which the worker loads when it is first used.
export { suggestShrink } from '../shrink';
export { inspect } from './inspection';
export { printedBy } from './printed-by';
export { Search } from './search';
export { sweepTouches } from './touches';
