import type { SourceFile, Span } from '../../ir/span';
import type * as ast from '../parse/ast';
import { OverBudget } from '../source-limit';
import { checkingBudget, Runaway } from './checker';
import type { Checker, Observer, Unit } from './checker';
import { completeClass } from './classes/complete';
import { destructorOf } from './classes/special-members';
import { virtualTablesOf } from './classes/virtuals';
import { createEvaluator } from './constant';
import { declare } from './declarations/declare';
import { indexLibrary } from './declarations/lazy';
import { initializerOf } from './declarations/variables';
import { Linker } from './link';
import type { CheckedProgram, FunctionEntity, Semantics } from './model';
import { createGlobalScope } from './names/entities';
import { lookupLibrary } from './names/lookup';
import { observeScope } from './names/scope';
import type { Scope } from './names/scope';
import { error, quote } from './report';
import { checkBody } from './statements/body';

export type { Observer } from './checker';

function startOf(file: number): Span {
  return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
}

function drain({ queue }: Checker): void {
  for (let next = queue.shift(); next; next = queue.shift()) checkBody(next);
}

function checkUnit(scope: Scope, { items, file }: ast.TranslationUnit): void {
  observeScope(scope, startOf(file));
  for (const item of items) {
    if (item.kind !== 'library') declare(scope, item, { externC: scope.unit.isC });
    else for (const node of item.declarations) indexLibrary(scope, node, { late: true });
  }
  drain(scope.checker);
}

/** Gives false if the work had to be abandoned, which leaves the checker's state unfit for more. */
function bounded(scope: Scope, work: () => void): boolean {
  try {
    work();
    return true;
  } catch (thrown) {
    // A RangeError is the JavaScript stack running out before our own limits do.
    if (!(thrown instanceof Runaway || thrown instanceof OverBudget || thrown instanceof RangeError))
      throw thrown;
    const { checker } = scope;
    checker.trap = undefined;
    checker.queue.length = 0;
    checker.budget.waive();
    if (thrown instanceof OverBudget) {
      // Errors use the budget up too, and are then the better explanation.
      if (!checker.diagnostics.some(({ severity }) => severity === 'error'))
        checker.diagnostics.push(thrown.diagnosticAt(checker.origin));
      return false;
    }
    error(
      scope,
      checker.origin,
      'too-deep',
      'this code nests, inherits or instantiates templates too deeply to compile',
      { help: 'A recursive template needs a specialisation or an `if constexpr` that ends the recursion.' },
    );
    return false;
  }
}

/** After a check is abandoned, no question may set the same work off again. */
const ONLY_WHAT_IS_KNOWN: Partial<Semantics> = {
  bodyOf: ({ detail }) => detail.body,
  initializerOf: ({ detail }) => detail.initializer,
  complete: ({ layout }) => layout !== undefined,
  destructorOf: () => undefined,
};

function findMain(globals: readonly Scope[]): FunctionEntity | undefined {
  for (const scope of globals) {
    const main = scope.names
      .get('main')
      ?.find((each): each is FunctionEntity => each.kind === 'function' && each.detail.body !== undefined);
    if (!main) continue;
    const { result } = main.type;
    if (result.kind !== 'error' && (result.kind !== 'integer' || result.name !== 'int'))
      error(scope, main.span, 'invalid-main', `\`main\` must return \`int\`, not ${quote(result)}`);
    if (main.space !== 'host')
      error(
        scope,
        main.span,
        'invalid-main',
        '`main` runs on the host, so it cannot be `__device__` or `__global__`',
      );
    return main;
  }
  return undefined;
}

/** Gives meaning to the syntax of a whole program, and links its units. */
export function check(
  units: readonly ast.TranslationUnit[],
  files: readonly SourceFile[],
  observer?: Observer,
): CheckedProgram {
  const semantics: Semantics = {
    bodyOf: checkBody,
    initializerOf,
    complete: completeClass,
    destructorOf,
    virtualTablesOf,
  };
  const checker: Checker = {
    files,
    observer,
    evaluator: createEvaluator(semantics),
    diagnostics: [],
    reported: new Set(),
    queue: [],
    functions: [],
    variables: [],
    nextId: 0,
    trap: undefined,
    unevaluated: false,
    origin: startOf(units.at(0)?.file ?? 0),
    depth: 0,
    instantiations: 0,
    budget: checkingBudget(),
  };
  const globals = units.map(({ file }, index) => {
    const unit: Unit = { index, checker, isC: files[file].name.endsWith('.c'), outOfLine: new Map() };
    return createGlobalScope(checker, unit, startOf(file));
  });
  const finished = globals.every((scope, index) => bounded(scope, () => checkUnit(scope, units[index])));
  const linker = new Linker(checker, globals[0]);
  if (units.length > 1) linker.update();
  return {
    ...semantics,
    ...(!finished && ONLY_WHAT_IS_KNOWN),
    diagnostics: checker.diagnostics,
    main: findMain(globals),
    functions: checker.functions,
    get variables() {
      return checker.variables.toSorted((a, b) => Number(b.library) - Number(a.library));
    },
    definitionOf: (entity) => (units.length > 1 ? linker.definitionOf(entity) : entity),
    symbolOf: (subject) => linker.symbols.of(subject),
    libraryFunction: (name) => lookupLibrary(globals[0], name).find((each) => each.kind === 'function'),
  };
}
