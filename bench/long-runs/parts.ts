export { compileProgram, Session } from '../../src/engine';
export { findChromium } from '../../tests/browser/chromium';
