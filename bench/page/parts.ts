// What the page benchmark needs of the TypeScript sources.
export { createProject, encodeRoute } from '../../src/share';
export { EXAMPLES } from '../../src/ui/examples';
export { findChromium } from '../../tests/browser/chromium';
