import type { Access, BaseClause, ClassKey, Enumerator, Name, TypeSpecifier } from './ast';
import { parseAttributes } from './attributes';
import { parseDeclarationList } from './declarations';
import { parseTypeId } from './declarators';
import { parseConditional } from './expressions';
import { isType, type Scope } from './name-table';
import { atName, parseName, plainWord } from './names';
import type { Parser } from './parser';
import { expectClosingBrace } from './recovery';
import { atDecltypeQualifier, parseDecltype } from './specifiers';

export function tryAccess(p: Parser): Access | undefined {
  const { text } = p.token;
  if (text !== 'public' && text !== 'protected' && text !== 'private') return undefined;
  p.advance();
  return text;
}

/** class: key attributes [ name ] [ [ 'final' ] [ ':' bases ] '{' { member } '}' attributes ] */
export function parseClass(p: Parser, key: ClassKey, mayDefine: boolean, friend: boolean): TypeSpecifier {
  const start = p.position;
  p.advance();
  const leading = parseAttributes(p);
  const name = atName(p) ? parseName(p, 'type') : undefined;
  const final = /^[:{]$/.test(p.peek().text) && p.accept('final');
  if (!mayDefine || !(p.at('{') || p.at(':'))) {
    if (!name) return p.expected('a class name');
    declareElaborated(p, name, p.at(';') && !friend);
    return { kind: 'elaborated', key, name, span: p.spanFrom(start) };
  }
  const scope = openClassScope(p, name);
  const bases = p.accept(':') ? p.inScope(scope, () => p.commaSeparated(parseBase)) : [];
  const pack = p.source.packing.findLast(({ position }) => position <= p.position)?.pack;
  const members = parseMembers(p, scope, bases.length > 0);
  const attributes = p.at('__attribute__') || p.at('__align__') ? parseAttributes(p, leading) : leading;
  if (!name && p.at(';')) p.names.addBase(p.declaringScope, scope);
  return { kind: 'class', key, name, final, bases, members, attributes, pack, span: p.spanFrom(start) };
}

function declareClass(p: Parser, home: Scope, word: string): Scope {
  const earlier = p.names.declaredIn(home, word, true);
  const scope = (isType(earlier) && earlier?.scope) || p.names.createScope('class', home, word);
  p.names.declare(home, word, { kind: p.scope.kind === 'template' ? 'type-template' : 'type', scope });
  return scope;
}

/** `struct S;` declares S here. Any other mention of an unknown `struct S` declares it outside every class. */
function declareElaborated(p: Parser, name: Name, alone: boolean): void {
  const word = plainWord(name);
  if (!word || (!alone && p.names.lookup(p.scope, word, true))) return;
  let home = p.declaringScope;
  while (!alone && home.parent && (home.kind === 'class' || home.kind === 'template')) home = home.parent;
  declareClass(p, home, word);
}

/** A specialisation's members are added to its template's, since we never tell them apart. */
function openClassScope(p: Parser, name: Name | undefined): Scope {
  if (name?.last.kind !== 'identifier') return p.names.createScope('class', p.scope);
  const { text, templateArguments } = name.last;
  const word = plainWord(name);
  const declared = word
    ? declareClass(p, p.declaringScope, word)
    : p.names.resolve(p.scope, name, true)?.scope;
  const owner = p.names.qualifiedScope(p.scope, false, name.qualifiers);
  const outer = owner ? p.names.createScope('template', p.scope) : p.scope;
  if (owner) p.names.addBase(outer, owner);
  const scope = p.names.createScope('class', outer, text);
  const templated = p.scope.kind === 'template' || templateArguments !== undefined;
  p.names.declare(scope, text, { kind: templated ? 'type-template' : 'type', scope });
  if (declared) p.names.addBase(declared, scope);
  return scope;
}

/** base: { 'virtual' | access } ( name | decltype ) [ '...' ] */
function parseBase(p: Parser): BaseClause {
  const start = p.position;
  const virtualFirst = p.accept('virtual');
  const access = tryAccess(p);
  const virtual = p.accept('virtual') || virtualFirst;
  const specifier = p.at('decltype') && !atDecltypeQualifier(p) ? parseDecltype(p) : undefined;
  if (specifier?.kind === 'decltype') {
    return { type: specifier, access, virtual, pack: p.accept('...'), span: p.spanFrom(start) };
  }
  const name = parseName(p, 'type');
  const scope = p.names.resolve(p.scope, name, true)?.scope;
  if (scope) p.names.addBase(p.scope, scope);
  const type = { kind: 'named', name, typename: false, span: name.span } as const;
  return { type, access, virtual, pack: p.accept('...'), span: p.spanFrom(start) };
}

/** Member functions can use members declared after them, so their bodies are parsed last. */
function parseMembers(p: Parser, scope: Scope, hasBases: boolean) {
  p.expect('{');
  if (p.failed) return [];
  const outer = p.deferred;
  const bodies = (p.deferred ??= []);
  const members = p.withAngle('nothing', () =>
    p.inScope(scope, () => parseDeclarationList(p, 'class', hasBases)),
  );
  expectClosingBrace(p);
  p.deferred = outer;
  if (!outer) for (const parseBody of bodies) parseBody();
  return members;
}

/** enum: 'enum' [ 'class' | 'struct' ] attributes [ name ] [ ':' type-id ] [ '{' enumerators '}' ] */
export function parseEnum(p: Parser, mayDefine: boolean): TypeSpecifier {
  const start = p.position;
  p.advance();
  const scoped = p.accept('class') || p.accept('struct');
  let attributes = parseAttributes(p);
  const name = atName(p) ? parseName(p, 'type') : undefined;
  const hasBase = mayDefine && p.at(':') && p.peek().kind !== 'number' && p.accept(':');
  const underlying = hasBase ? parseTypeId(p, 'conversion') : undefined;
  if (!(mayDefine && p.at('{')) && !scoped && !underlying) {
    return name ? { kind: 'elaborated', key: 'enum', name, span: p.spanFrom(start) } : p.expected('a name');
  }
  const word = plainWord(name);
  const scope = p.names.createScope('class', p.scope);
  if (word) p.names.declare(p.declaringScope, word, { kind: 'type', scope });
  const homes = scoped ? [scope] : [scope, p.declaringScope];
  const enumerators = p.at('{') ? p.inScope(scope, () => parseEnumerators(p, homes)) : undefined;
  if (p.at('__attribute__')) attributes = parseAttributes(p, attributes);
  return { kind: 'enum', name, scoped, underlying, enumerators, attributes, span: p.spanFrom(start) };
}

/** enumerators: [ enumerator { ',' enumerator } [ ',' ] ], where enumerator: identifier [ '=' conditional ] */
function parseEnumerators(p: Parser, homes: readonly Scope[]): Enumerator[] {
  const enumerators: Enumerator[] = [];
  p.bracketed('{', '}', () => {
    while (!p.at('}')) {
      const start = p.position;
      const name = p.expectIdentifier('a name');
      if (p.failed) break;
      const attributes = parseAttributes(p);
      const value = p.accept('=') ? parseConditional(p) : undefined;
      for (const home of homes) p.names.declare(home, name.text, { kind: 'value' });
      enumerators.push({ name, value, attributes, span: p.spanFrom(start) });
      if (!p.accept(',')) break;
    }
  });
  return enumerators;
}

/** Where the members of this type are, for an alias of it. */
export function scopeOfType(p: Parser, type: TypeSpecifier | undefined): Scope | undefined {
  const name = type && 'name' in type && typeof type.name === 'object' ? type.name : undefined;
  return name && p.names.resolve(p.scope, name, true)?.scope;
}
