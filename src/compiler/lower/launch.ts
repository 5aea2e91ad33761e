import { isScalar } from '../check/model';
import type { ExpressionOf } from '../check/model';
import { packetLayout } from './abi';
import { goesRightToLeft, invoke, lowerArguments } from './calls';
import { memoryAt, type Lowering } from './context';
import { initialize } from './initialize';
import { destroyLater } from './lifetimes';
import { value } from './values';

/** The configuration is handed over last, because evaluating an argument may launch another kernel. */
export function launch(
  f: Lowering,
  { configure, kernel, signature, args, span }: ExpressionOf<'launch'>,
): void {
  if (configure.kind !== 'call') throw new Error('A launch is configured by a call');
  const backwards = goesRightToLeft(f);
  const shape = lowerArguments(f, configure.function.type, configure.args, backwards).map((it) =>
    f.b.keep(it),
  );
  const target = value(f, kernel);

  const { offsets, size, align } = packetLayout(signature.parameters);
  f.at(span);
  const packet = f.beginSlot({ size, align, type: f.linker.types.opaque('kernel arguments', size) }).dest;
  const indexes = signature.parameters.map((_, index) => index);
  for (const index of backwards ? indexes.toReversed() : indexes) {
    const type = signature.parameters[index];
    const at = memoryAt(packet, offsets[index]);
    initialize(f, at, type, args[index]);
    if (!isScalar(type)) destroyLater(f, at, type);
  }
  const b = f.at(span);
  invoke(f, configure.function, shape);
  b.emit({ op: 'native', name: '__ww_launch', args: [target, packet] });
}
