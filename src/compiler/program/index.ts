// From the program's files to one syntax tree for each translation unit.
import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile } from '../../ir/span';
import type { CompileInput, HeaderLibrary } from '../input';
import type { TranslationUnit } from '../parse/ast';
import type { Damage } from '../parse/parser';
import { error, type Macro } from '../preprocess/macro';
import type { Source } from '../preprocess/open-file';
import { ExpandedSize } from '../source-limit';
import { pointAt } from '../spans';
import { isUnitName } from './paths';
import { Sources } from './sources';
import { type MacroMention, Unit } from './unit';

export { Sources };

export interface ParsedProgram {
  readonly files: readonly SourceFile[];
  readonly units: readonly TranslationUnit[];
  readonly diagnostics: readonly Diagnostic[];
  readonly damage: Damage;
  /** So much is missing from the trees that the checker's errors would mislead. */
  readonly crippled: boolean;
  /** As each unit leaves them. */
  readonly macros: readonly ReadonlyMap<string, Macro>[];
  readonly mentions: readonly MacroMention[];
}

export function parseProgram(input: CompileInput, headers: HeaderLibrary): ParsedProgram {
  return parsePass(new Sources(input, headers), false);
}

/** The device pass defines `__CUDA_ARCH__`. */
export function parsePass(sources: Sources, devicePass: boolean): ParsedProgram {
  const diagnostics: Diagnostic[] = [];
  const units = chooseUnits(sources, devicePass, diagnostics);
  const results = units.map((unit) => unit.parse());
  const fatal = sources.tooLarge ?? units.find((unit) => unit.fatal)?.fatal;
  if (fatal) diagnostics.push(fatal);
  return {
    files: sources.files,
    units: results.map(({ tree }) => tree),
    diagnostics: [
      ...units.flatMap((unit) => unit.diagnostics),
      ...diagnostics,
      ...results.flatMap(({ parsed }) => (fatal ? [] : parsed.diagnostics)),
    ],
    damage: {
      spans: results.flatMap(({ parsed }) => parsed.damage.spans),
      names: new Set(results.flatMap(({ parsed }) => [...parsed.damage.names])),
    },
    crippled: diagnostics.length > 0 || results.some(({ parsed }) => parsed.abandoned),
    macros: units.map((unit) => unit.macros),
    mentions: units.flatMap((unit) => unit.mentions),
  };
}

function chooseUnits(sources: Sources, devicePass: boolean, diagnostics: Diagnostic[]): Unit[] {
  const size = new ExpandedSize();
  const open = (source: Source) => {
    if (sources.tooLarge) return [];
    const known = sources.files.filter(({ library }) => !library).length;
    const unit = new Unit(source, sources, devicePass);
    const runaway = unit.diagnostics.find(({ code }) => code === 'unsupported' || code === 'include-cycle');
    sources.tooLarge ??= runaway ?? size.add(source.name, unit.preprocessed.tokens);
    if (sources.tooLarge) return [];
    // Files just found on disk may call for other implicit headers.
    return sources.files.filter(({ library }) => !library).length > known
      ? new Unit(source, sources, devicePass)
      : unit;
  };
  const named = sources.input.units?.flatMap((name) => {
    const source = sources.at(name);
    if (!source)
      diagnostics.push(error('missing-file', `cannot find the file \`${name}\``, pointAt(0, 1, 1)));
    return source ?? [];
  });
  if (named?.length) return named.flatMap(open);
  const candidates = sources.own.filter(({ name }) => isUnitName(name));
  const units = (candidates.length > 0 ? candidates : sources.own.slice(0, 1)).flatMap(open);
  const roots = units.filter(({ source }) => !units.some((other) => other.included.has(source)));
  return roots.length > 0 ? roots : units.slice(0, 1);
}
