import { expect, test } from 'vitest';
import { run } from '../support/run';

const NUMBER =
  '#include <fstream>\nint main() {\n  int n = 0; std::ifstream("Data\\\\In.txt") >> n; return n;\n}';
const withInput = (source, bytes) => run(source, { files: [{ name: 'in.txt', bytes }] });

test('an input file is found whatever its folder, slashes and letter case', () => {
  expect(withInput(NUMBER, Buffer.from('7\r\n'))).toMatchObject({ exitCode: 7, hints: [] });
});

test('input is read byte for byte, and a form that misleads gets a hint', () => {
  const hint = (words) => ({ hints: [{ code: 'input-encoding', message: expect.stringContaining(words) }] });
  expect(withInput(NUMBER, Buffer.from('\ufeff7'))).toMatchObject({
    exitCode: 0,
    ...hint('byte-order mark'),
  });
  expect(withInput(NUMBER, Buffer.from('\ufeff7', 'utf16le'))).toMatchObject(hint('UTF-16'));
  const line = 'int main() { char line[9]; return strlen(fgets(line, 9, stdin)); }';
  expect(run(line, { stdin: 'ab\r\n' })).toMatchObject({
    exitCode: 4,
    ...hint('Standard input has carriage returns'),
  });
});
