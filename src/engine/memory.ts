export { readScalar } from '../machine/inspect';
