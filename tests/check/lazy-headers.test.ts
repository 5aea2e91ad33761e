import { expect, test } from 'vitest';
import { check } from '../../src/compiler/check';
import { completeClass } from '../../src/compiler/check/classes/complete';
import { declaredIn } from '../../src/compiler/check/names/scope';
import { parseProgram } from '../../src/compiler/program';
import { headerLibrary } from '../../src/headers';

/** Looks up everything that a scope has put off, and gives how many names that was. */
function resolveAll(scope, order) {
  let count = 0;
  for (const name of order([...(scope.pending?.keys() ?? [])])) {
    count++;
    for (const meaning of declaredIn(scope, name)) {
      if (meaning.kind === 'class' && completeClass(meaning)) count += resolveAll(meaning.scope, order);
    }
  }
  for (const [meaning] of scope.names.values()) {
    if (meaning.kind === 'namespace' && meaning.scope.parent === scope)
      count += resolveAll(meaning.scope, order);
  }
  return count;
}

test.each([
  ['forwards', (names) => names],
  ['backwards', (names) => names.toReversed()],
])(
  'our headers resolve when their names are looked up %s',
  (_, order) => {
    const text = ['bits/stdc++.h', 'unistd.h', 'cooperative_groups.h', 'thrust/device_vector.h']
      .map((name) => `#include <${name}>\n`)
      .join('');
    const { units, files } = parseProgram({ files: [{ name: 'main.cu', text }] }, headerLibrary);
    const scopes = [];
    const { diagnostics } = check(units, files, {
      onName() {},
      onMember() {},
      onScope: (_, scope) => scopes.push(scope),
    });
    expect(resolveAll(scopes[0], order)).toBeGreaterThan(2000);
    expect(diagnostics.filter(({ code }) => code !== 'unsupported')).toEqual([]);
  },
  60_000,
);
