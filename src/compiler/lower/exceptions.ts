import type { BlockId } from '../../ir/instruction';
import { sizeOf } from '../check/model';
import type { ExpressionOf, Handler, StatementOf } from '../check/model';
import { callHelper } from './calls';
import { EVERY_EXIT } from './cleanups';
import { memoryAt, type Lowering } from './context';
import { initialize } from './initialize';
import { bindParameter, defineLocal } from './locals';
import { i64 } from './operands';
import { inScope, lowerStatement } from './statements';
import { destroyerOf } from './statics';
import { typeInfo } from './type-info';

/** Starts to unwind for the exception that `ww/support.h` has put in flight. */
export function unwind(f: Lowering): void {
  f.linker.throws = true;
  f.cleanups.continueUnwinding();
}

export function lowerThrow(f: Lowering, { value, span }: ExpressionOf<'throw'>): void {
  if (f.side === 'device')
    return f.at(span).end({ op: 'trap', reason: 'device code cannot throw an exception' });
  if (value) {
    const { type } = value;
    const object = f.b.keep(callHelper(f, '__ww_allocate_exception', [i64(sizeOf(type))], span));
    initialize(f, memoryAt(object), type, value);
    const described = [typeInfo(f.linker, f.unit, type, span), destroyerOf(f.linker, f.unit, type, span)];
    callHelper(f, '__ww_prepare_throw', [object, ...described], span);
  } else {
    callHelper(f, '__ww_prepare_rethrow', [], span);
  }
  unwind(f);
}

/** An exception that reaches this point of a `noexcept` function ends the program. */
export function forbidExceptions(f: Lowering): void {
  const emit = () => {
    callHelper(f, '__ww_terminate', []);
    f.b.end({ op: 'trap', reason: 'an exception left a `noexcept` function' });
  };
  f.cleanups.push({ on: { unwind: true }, catches: true, emit });
}

export function lowerTry(f: Lowering, { body, handlers }: StatementOf<'try'>): void {
  if (f.side === 'device') return lowerStatement(f, body);
  const { b, cleanups } = f;
  const [dispatch, done] = [b.newBlock(), b.newBlock()];
  const mark = cleanups.top;
  cleanups.push({ on: { unwind: true }, catches: true, emit: () => b.jump(dispatch) });
  lowerStatement(f, body);
  cleanups.top = mark;
  b.jump(done);
  b.place(dispatch);
  for (const handler of handlers) lowerHandler(f, handler, done);
  cleanups.continueUnwinding();
  b.place(done);
}

function lowerHandler(f: Lowering, { type, variable, copy, body, span }: Handler, done: BlockId): void {
  const { b } = f;
  const [matched, next] = [b.newBlock(), b.newBlock()];
  if (type)
    b.branch(callHelper(f, '__ww_catches', [typeInfo(f.linker, f.unit, type, span)], span), matched, next);
  b.place(matched);
  inScope(f, span, () => {
    const caught = b.keep(callHelper(f, '__ww_begin_catch', [], span));
    f.cleanups.push({ on: EVERY_EXIT, emit: () => callHelper(f, '__ww_end_catch', []) });
    if (variable?.type.kind === 'reference') {
      bindParameter(f, variable, caught);
    } else if (variable && copy) {
      f.bound = { sourceElement: memoryAt(caught) };
      defineLocal(f, { variable, initializer: copy }, span);
    }
    lowerStatement(f, body);
  });
  b.jump(done);
  b.place(next);
}
