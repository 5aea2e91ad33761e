import { WORK } from '../checker';
import { classType } from '../model';
import type { Type } from '../model';
import { checkGlobalName } from '../names/clashes';
import { addName, declaredIn } from '../names/scope';
import type { Scope } from '../names/scope';
import { isCallable, isTag } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { declaredHere, error } from '../report';
import { hasError, sameType } from '../types/relations';

function typeNamed(meaning: Meaning): Type | undefined {
  if (meaning.kind === 'enum') return { kind: 'enum', cv: 0, entity: meaning };
  return meaning.kind === 'class' ? classType(meaning) : meaning.kind === 'alias' ? meaning.type : undefined;
}

function clash(earlier: Meaning, later: Meaning): boolean {
  if (isCallable(earlier) && isCallable(later)) return false;
  const [first, second] = [typeNamed(earlier), typeNamed(later)];
  if (first && second) return !sameType(first, second) && !hasError(first) && !hasError(second);
  return !isTag(earlier) && !isTag(later);
}

/** Adds a name to a scope, and reports it if it is already taken. */
export function introduce(scope: Scope, meaning: Meaning, name = meaning.name): void {
  if (name === '') return;
  const shared = scope.continuesParent ? (scope.parent?.names.get(name) ?? []) : [];
  const earlier = [...declaredIn(scope, name), ...shared];
  scope.checker.budget.spend(earlier.length * WORK.overload);
  if (meaning.kind === 'variable' || meaning.kind === 'class') checkGlobalName(scope, meaning, earlier);
  if (earlier.includes(meaning)) return;
  // Our headers expose more names than the real ones might, so the student may take one over.
  const rival = earlier.find((each) => each.library === meaning.library && clash(each, meaning));
  if (rival) {
    error(scope, meaning.span, 'redefinition', `\`${meaning.name}\` is already declared in this scope`, {
      ...declaredHere(rival, 'The first declaration is here.'),
      help:
        meaning.kind === 'variable'
          ? 'To assign to it again, leave out the type. For a second variable, choose another name.'
          : 'Choose another name, or remove one of the two.',
    });
  } else if (!(
    meaning.kind === 'alias' && earlier.some((each) => typeNamed(each) && !clash(each, meaning))
  )) {
    addName(scope, name, meaning);
  }
}
