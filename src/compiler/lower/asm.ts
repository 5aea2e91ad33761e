import { lowerInlinePtx, PtxError } from '../../ir/ptx';
import type { ExpressionOf } from '../check/model';
import { registerType } from './abi';
import { load, store } from './access';
import type { Lowering } from './context';
import { place } from './places';
import { value } from './values';

/** Outputs get registers of their own, since the text may write one before it has read every input. */
export function lowerAsm(f: Lowering, { template, outputs, inputs, span }: ExpressionOf<'asm'>): void {
  const results = outputs.map(({ target, alsoRead }) => {
    const to = place(f, target);
    const before = alsoRead ? load(f, to, target.type) : undefined;
    const register = f.at(span).newRegister(registerType(target.type, f.side) ?? 'i64');
    f.at(span).emit(
      before === undefined
        ? { op: 'undefine', dest: register }
        : { op: 'move', dest: register, value: before },
    );
    return { to, type: target.type, register };
  });
  const values = inputs.map((input) => {
    const operand = value(f, input);
    return f.at(span).keep(f.at(span).snapshot(operand));
  });
  try {
    if (f.side === 'host') throw new PtxError('unsupported', 'inline assembly in host code');
    lowerInlinePtx(f.at(span), template, [...results.map(({ register }) => register), ...values]);
  } catch (error) {
    if (!(error instanceof PtxError)) throw error;
    const { kind, message } = error;
    f.linker.report(
      kind === 'invalid'
        ? { code: 'invalid-asm', message, span }
        : { code: 'unsupported', message: `Warpwalk does not support ${message}`, span },
    );
  }
  for (const { to, type, register } of results) store(f, to, type, register);
}
