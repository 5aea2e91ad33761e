import { expect, test } from 'vitest';
import { compileSource } from '../support/run';

test.each([
  ['std::auto_ptr<int> p;', 'unsupported'],
  ['wifstream file("a");', 'unsupported'],
  ['return std::beta(1, 2);', 'unsupported'],
  ['return beta;', 'unknown-name'],
  ['return std::betta(1, 2);', 'unknown-name'],
])('%s gives %s', (statement, code) => {
  const source = `#include <fstream>\n#include <memory>\nusing namespace std;\nint main() { ${statement} }`;
  expect(compileSource(source).diagnostics).toMatchObject([{ code, span: { line: 4 } }]);
});
