import type { IrFunction, KernelInfo } from '../../ir/module';
import { classType, pointerTo, qualifiedName, sizeOf } from '../check/model';
import type { FunctionBody, FunctionEntity } from '../check/model';
import { endOf } from '../check/model/walk';
import { livesInMemory, packetLayout, type Unit } from './abi';
import { addressOf, copyObject, load } from './access';
import { Lowering, memoryAt } from './context';
import { forbidExceptions } from './exceptions';
import { lowerWrapper } from './forwarders';
import { prepareAlloca } from './heap';
import type { Linker, Placement } from './linker';
import { bindParameter, homeIndirectly, homeInSlot } from './locals';
import { ObjectParts } from './object-parts';
import { i32 } from './operands';
import { lowerStatements, resolveGotos } from './statements';
import { usageOf } from './usage';

export function lowerFunction(
  linker: Linker,
  unit: Unit,
  entity: FunctionEntity,
  symbol: string,
  placement?: Placement,
): IrFunction {
  const body = unit.program.bodyOf(entity);
  if (!body) return lowerWrapper(linker, unit, entity, symbol);
  const library = entity.library || entity.synthesized;
  const f = new Lowering(linker, unit, { name: qualifiedName(entity), symbol, library, span: body.span });
  const { b } = f;
  f.activation = {
    usage: usageOf(body),
    homes: new Map(),
    visible: !library,
    resultType: entity.type.result,
    mark: undefined,
    namedResult: body.namedResult,
  };
  f.at(entity.span);
  const kernel =
    entity.space === 'kernel' ? receivePacket(f, entity, body) : receiveArguments(f, entity, body);
  if (f.side === 'host' && !library && entity.noexcept) forbidExceptions(f);
  if (f.activation.usage.callsAlloca) prepareAlloca(f);

  const { self } = f.activation;
  if (self !== undefined && entity.parent?.kind === 'class') {
    const parts = new ObjectParts(f, entity.parent, memoryAt(self), placement);
    if (entity.role === 'constructor') parts.construct(body);
    if (entity.role === 'destructor') parts.destroyLater();
  }
  lowerStatements(f, body.block.statements);
  f.step('end', endOf(body.block.span));
  f.cleanups.run(undefined, 'leave');
  b.end(entity === unit.program.main ? { op: 'return', value: i32(0) } : { op: 'return' });
  resolveGotos(f);
  return f.finish(kernel);
}

function receiveArguments(f: Lowering, entity: FunctionEntity, body: FunctionBody): undefined {
  const { activation } = f;
  const { result, parameters, variadic } = entity.type;
  if (livesInMemory(result, f.side)) activation.resultAddress = f.parameter('i64');
  const self = entity.role === 'free' ? undefined : f.parameter('i64');
  const registers = parameters.map((type) => f.parameter(f.registerType(type) ?? 'i64'));
  if (variadic) activation.variadicArguments = f.parameter('i64');

  activation.self = self;
  if (self !== undefined && activation.visible && entity.parent?.kind === 'class') {
    const type = f.typeId(pointerTo(classType(entity.parent)));
    const home = { kind: 'register', register: self } as const;
    f.variables.push({ name: 'this', type, home, parameter: true, span: entity.span, scope: f.scope });
  }
  body.parameters.forEach((parameter, index) => bindParameter(f, parameter, registers[index]));
  return undefined;
}

function receivePacket(f: Lowering, entity: FunctionEntity, body: FunctionBody): KernelInfo {
  const packet = f.parameter('i64');
  const { offsets, size } = packetLayout(entity.type.parameters);
  if (entity.library) f.b.emit({ op: 'statement', role: 'library' });
  const parameters = body.parameters.map((parameter, index) => {
    const { name, type, restrict } = parameter;
    const argument = memoryAt(packet, offsets[index]);
    f.at(parameter.span);
    if (f.registerType(type)) {
      bindParameter(f, parameter, load(f, argument, { ...type, cv: 0 }));
    } else if (f.activation.usage.changed.has(parameter)) {
      copyObject(f, memoryAt(homeInSlot(f, parameter, f.scope).dest), argument, type);
    } else {
      // Every thread can share an object that none of them changes.
      homeIndirectly(f, parameter, addressOf(f, argument), f.scope);
    }
    return {
      name,
      type: f.typeId(type),
      offset: offsets[index],
      size: sizeOf(type),
      ...(restrict && { restrict }),
    };
  });
  const maxThreadsPerBlock = entity.attributes?.maxThreadsPerBlock;
  return { parameters, packetBytes: size, ...(maxThreadsPerBlock !== undefined && { maxThreadsPerBlock }) };
}
