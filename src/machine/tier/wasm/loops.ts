import { goToIf, type Local, loop, type Wasm } from './code';
import { i32 } from './instructions';
import type { Scope } from './module';

/** Runs `body` for 0, `step`, and so on below `end`, and at least once. */
export function countUp(scope: Scope, end: Wasm, body: (index: Local) => Wasm, step = 1): Wasm {
  const index = scope.local();
  return [
    index.set(0),
    loop((again) => [body(index), goToIf(i32.ltU(index.tee(i32.add(index, step)), end), again)]),
  ];
}

/** Lowest first. The mask must not be empty. `offset` is the lane's in a vector. */
export function eachLane(scope: Scope, mask: Wasm, body: (offset: Local) => Wasm): Wasm {
  const [rest, offset] = scope.locals(2);
  return [
    rest.set(mask),
    loop((again) => [
      offset.set(i32.shl(i32.ctz(rest), 2)),
      body(offset),
      goToIf(rest.tee(i32.and(rest, i32.sub(rest, 1))), again),
    ]),
  ];
}
