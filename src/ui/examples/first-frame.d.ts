/** The first example at its kernel, on the toy GPU. `scripts/first-frame/` makes it with the real engine. */
declare module 'virtual:first-frame' {
  // eslint-disable-next-line @typescript-eslint/consistent-type-imports -- a declared module has no relative imports
  export const preview: import('../store/run').Preview;
}
