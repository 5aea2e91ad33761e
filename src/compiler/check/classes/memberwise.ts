import { constructWith } from '../conversions/construct';
import { copyArray, defaultInitialize, directInitialize } from '../conversions/initialize';
import { checkAssignment } from '../expressions/assignment';
import { asXvalue, element, make, thisObject, variableAccess } from '../expressions/build';
import { callCandidates } from '../expressions/calls';
import { classType, innermostElement, isScalar, qualified, VOID } from '../model';
import type {
  BaseClass,
  ClassEntity,
  Expression,
  FieldEntity,
  FunctionBody,
  FunctionEntity,
  Statement,
  VariableEntity,
} from '../model';
import { createSynthesized, createVariable } from '../names/entities';
import { lookupMember } from '../names/lookup';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, isCallable } from '../names/symbols';
import { fail } from '../report';
import { basesToConstruct, defaultFields } from './construction';

export function parametersFor(scope: Scope, { type, span }: FunctionEntity): VariableEntity[] {
  return type.parameters.map((parameter) =>
    Object.assign(createVariable(scope, '', span, parameter, 'parameter'), { hidden: true }),
  );
}

/** Passes a parameter on as it arrived. */
export function forwarded(parameter: VariableEntity): Expression {
  const value = variableAccess(parameter, parameter.span);
  return parameter.type.kind === 'reference' && !parameter.type.rvalue ? value : asXvalue(value);
}

export function bodyFrom(
  { span }: FunctionEntity,
  parameters: readonly VariableEntity[],
  statements: readonly Statement[],
): FunctionBody {
  return { parameters, bases: [], fields: [], block: { kind: 'block', statements, span }, span };
}

function basePart(object: Expression, base: BaseClass): Expression {
  return make(
    { kind: 'base', operand: object, path: [base] },
    classType(base.entity, object.type.cv),
    object.span,
    object.category,
  );
}

function fieldPart(object: Expression, field: FieldEntity): Expression {
  const { type } = field;
  if (type.kind === 'reference')
    return make(
      { kind: 'member', object, field },
      type.target,
      object.span,
      type.rvalue ? 'xvalue' : 'lvalue',
    );
  return make(
    { kind: 'member', object, field },
    qualified(type, field.mutable ? 0 : object.type.cv),
    object.span,
    object.category,
  );
}

function assignPart(scope: Scope, target: Expression, source: Expression): Expression[] {
  const { type, span } = target;
  if (type.kind === 'class') {
    const operators = lookupMember(type.entity, { name: 'operator=' }).filter(isCallable);
    return [
      callCandidates(scope, 'operator=', operators, {
        object: target,
        args: [source],
        span,
        qualified: true,
      }),
    ];
  }
  if (type.kind !== 'array') return [checkAssignment(scope, '=', target, source, span, span)];
  if (!type.length) return [];
  const first = assignPart(scope, element(target, 0), element(source, 0));
  if (isScalar(innermostElement(type)) || first.every(({ kind }) => kind === 'assign')) {
    return [
      make(
        { kind: 'assign', target, value: make({ kind: 'load', operand: source }, type, span) },
        type,
        span,
        'lvalue',
      ),
    ];
  }
  return Array.from({ length: type.length }, (_, index) =>
    assignPart(scope, element(target, index), element(source, index)),
  ).flat();
}

/** The body of an implicit or defaulted member. On `trial`, default member initialisers are left out. */
export function memberwiseBody(scope: Scope, entity: FunctionEntity, trial: boolean): FunctionBody {
  const { span, parent: owner, role } = entity;
  const parameters = parametersFor(scope, entity);
  const empty = bodyFrom(entity, parameters, []);
  if (owner?.kind !== 'class' || role === 'destructor') return empty;
  if (parameters.length === 0) {
    const bases = basesToConstruct(owner).map((base) => ({
      base,
      value: defaultInitialize(scope, classType(base.entity), span),
    }));
    return { ...empty, bases, fields: defaultFields(scope, owner, span, trial) };
  }
  const source = forwarded(parameters[0]);
  if (role === 'constructor') {
    const bases = basesToConstruct(owner).map((base) => ({
      base,
      value: directInitialize(scope, classType(base.entity), [basePart(source, base)], span),
    }));
    const fields = owner.fields.map((field) => {
      const part = fieldPart(source, field);
      return {
        field,
        value:
          field.type.kind === 'array'
            ? copyArray(scope, field.type, part)
            : directInitialize(scope, field.type, [part], span),
      };
    });
    return { ...empty, bases, fields };
  }
  const self = thisObject(classType(owner), span);
  const steps = [
    ...owner.bases.flatMap((base) => assignPart(scope, basePart(self, base), basePart(source, base))),
    ...owner.fields.flatMap((field) =>
      field.type.kind === 'reference'
        ? [fail(scope, span, 'not-assignable', 'a reference cannot be reseated')]
        : assignPart(scope, fieldPart(self, field), fieldPart(source, field)),
    ),
  ];
  const statements = steps.map((expression): Statement => ({ kind: 'expression', expression, span }));
  return bodyFrom(entity, parameters, [...statements, { kind: 'return', value: self, span }]);
}

/** The constructor that `using Base::Base` gives `heir`, which passes its arguments on. */
export function inheritedConstructor(heir: ClassEntity, original: FunctionEntity): FunctionEntity {
  const heirs = (original.detail.heirs ??= new Map<ClassEntity, FunctionEntity>());
  const known = heirs.get(heir);
  if (known) return known;
  const entity = createSynthesized(heir, heir.name, { ...original.type, result: VOID }, 'constructor');
  entity.templateArguments = original.templateArguments;
  entity.detail.defaults.push(...original.detail.defaults);
  entity.detail.synthesize = (scope) => {
    const { span } = entity;
    const parameters = parametersFor(scope, entity);
    const provides = ({ entity: base }: BaseClass) =>
      base === original.parent ||
      lookupMember(base, { name: CONSTRUCTOR }).includes(original.detail.template ?? original);
    const bases = basesToConstruct(heir).map((base) => ({
      base,
      value: provides(base)
        ? constructWith(scope, base.entity, original, parameters.map(forwarded), span)
        : defaultInitialize(scope, classType(base.entity), span),
    }));
    return { ...bodyFrom(entity, parameters, []), bases, fields: defaultFields(scope, heir, span, false) };
  };
  heirs.set(heir, entity);
  return entity;
}
