import { expect, test } from 'vitest';
import { splitArguments } from '../../src/share';

test.each([
  ['', []],
  ['  -n   4 ', ['-n', '4']],
  [`"two words" 'and "more"'`, ['two words', 'and "more"']],
  ['--name="a b"c ""', ['--name=a bc', '']],
  [String.raw`a\ b "say \"hi\"" 'c\d'`, ['a b', 'say "hi"', String.raw`c\d`]],
  ["it's", ["it's"]],
])('splits %j', (line, words) => {
  expect(splitArguments(line)).toEqual(words);
});
