import { readdirSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parseProgram } from '../../src/compiler/program';
import { headerLibrary } from '../../src/headers';
import { located, NO_HEADERS, parseText } from './support';

function parseFiles(files, options = {}) {
  const input = { files: Object.entries(files).map(([name, text]) => ({ name, text })), ...options };
  return parseProgram(input, NO_HEADERS);
}

const declared = ({ items }) => items.map(({ declarators }) => declarators[0].declarator.name.last.text);

describe("the program's files", () => {
  test('are found by relative path, backslashes and include directories', () => {
    const { units, diagnostics } = parseFiles(
      {
        'src/main.cu': '#include "..\\common\\a.h"\n#include <b.h>\n#include "../common/a.h"\nint m;',
        'common/a.h': '#pragma once\n#include "c.h"\nint a;',
        'common/c.h': 'int c;',
        'inc/b.h': 'int b;',
      },
      { includeDirs: ['inc'] },
    );
    expect(diagnostics).toEqual([]);
    expect(units.map(declared)).toEqual([['c', 'a', 'b', 'm']]);
  });

  test('are units unless another includes them', () => {
    const { units } = parseFiles({
      'k.cu': 'int k;',
      'main.cu': '#include "k.cu"\nint m;',
      'util.cpp': 'int u;',
    });
    expect(units.map(declared)).toEqual([['k', 'm'], ['u']]);
  });

  test('may come from disk, and see the defines', () => {
    const readFile = (path) => (path === 'lib/a.h' ? 'int NAME;' : undefined);
    const { units, files } = parseFiles(
      { 'lib/main.cu': '#include "a.h"' },
      { readFile, defines: { NAME: 'n' } },
    );
    expect(units.map(declared)).toEqual([['n']]);
    expect(files[units[0].items[0].span.file]).toMatchObject({ name: 'lib/a.h', library: false });
  });

  test('that include each other give one error', () => {
    const { diagnostics } = parseFiles({
      'main.cu': '#include "a.h"',
      'a.h': '#include "a.h"\n#include "a.h"',
    });
    expect(located(diagnostics)).toEqual(['1 include-cycle']);
  });

  test('may not include an unguarded header of ours without end', () => {
    const errorsAfter = (count) =>
      parseProgram(
        { files: [{ name: 'main.cu', text: '#include <assert.h>\n'.repeat(count) }] },
        headerLibrary,
      ).diagnostics;
    expect(errorsAfter(50)).toEqual([]);
    expect(located(errorsAfter(5000))).toEqual(['1000 include-cycle']);
  });
});

describe('a header that we lack', () => {
  test('of a known library is one unsupported error', () => {
    const { diagnostics } = parseText(
      '#include <cudnn.h>\n#include <mpi.h>\nCUDNN_API int f();',
      headerLibrary,
    );
    expect(located(diagnostics)).toEqual(['1 unsupported']);
    expect(diagnostics[0].message).toContain('cuDNN');
  });

  test('is otherwise an ordinary error', () => {
    const { diagnostics } = parseText('#include <iostream.h>', headerLibrary);
    expect(diagnostics).toMatchObject([{ code: 'missing-header', fix: { edits: [{ text: '<iostream>' }] } }]);
  });
});

describe('our headers', () => {
  const texts = { 'a.h': '#define FROM_A 1\n#ifdef NDEBUG\nint quiet;\n#else\nint size;\n#endif' };
  const headers = { ...NO_HEADERS, read: (name) => texts[name] };
  const inclusion = (text) => parseText(text, headers).units[0].items[0];
  const names = (text) => declared({ items: inclusion(text).declarations });

  test("do not see the student's macros, but for NDEBUG", () => {
    expect(names('#define size 4\n#include <a.h>')).toEqual(['size']);
    expect(names('#define NDEBUG\n#include <a.h>')).toEqual(['quiet']);
  });

  test('are parsed once for many compiles', () => {
    expect(inclusion('#include <a.h>\nint x = FROM_A;')).toBe(inclusion('\n#include "a.h"\nint y;'));
  });

  test('parse without error, lazy parts included', { timeout: 60_000 }, () => {
    const folder = fileURLToPath(new URL('../../src/headers/include', import.meta.url));
    const includes = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, `${entry.parentPath}/${entry.name}`))
      .filter((name) => !name.startsWith('ww'))
      .map((name) => `#include <${name}>`);
    const { units, diagnostics } = parseText(includes.join('\n'), { ...headerLibrary });
    let bodies = 0;
    const visit = (node) => {
      if (node?.kind === 'function') bodies++;
      if (typeof node === 'function') visit(node());
      else if (node && typeof node === 'object') Object.values(node).forEach(visit);
    };
    visit(units);
    expect(diagnostics).toEqual([]);
    expect(bodies).toBeGreaterThan(1000);
  });
});
