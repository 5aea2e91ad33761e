import { expect, test } from 'vitest';
import { compile } from '../../src/compiler/compile';
import { packedHeaders } from '../../src/engine/packed-headers';

test('a pack of headers is fetched when first included, and again after a failure', () => {
  const asked = [];
  const fetchNow = (file) => {
    if (asked.push(file) === 1) throw new Error('offline');
    return JSON.stringify({ 'one.h': { text: '#define ONE 1' }, 'two.h': { text: '#define TWO 2' } });
  };
  const packs = [{ file: 'numbers.json', names: ['one.h', 'two.h'] }];
  const find = packedHeaders({ 'ww/prelude.h': { text: 'void exit(int) {}' } }, packs, fetchNow);
  const headers = { read: (name) => find(name)?.text, missingLibrary() {} };
  const messagesOf = (text) =>
    compile({ files: [{ name: 'main.cu', text }] }, headers).diagnostics.map(({ code, message }) => [
      code,
      message,
    ]);
  const both = '#include <one.h>\n#include <two.h>\nint main() { return ONE + TWO; }';

  expect(messagesOf('int main() {}')).toEqual([]);
  expect(messagesOf('#include <three.h>')[0][0]).toBe('missing-header');
  expect(asked).toEqual([]);
  expect(messagesOf(both)).toEqual([['header-unavailable', 'the header <one.h> could not be downloaded']]);
  expect(messagesOf(both)).toEqual([]);
  expect(asked).toEqual(['numbers.json', 'numbers.json']);
});
