// What every CUDA call has in common: set-up on first use, its cost, waiting, and how it fails.
import { isNull, type Pointer } from '../../machine/memory/pointer';
import {
  type NativeCall,
  type NativeResult,
  type NativeTable,
  type ScalarValues,
  WAIT,
} from '../../machine/native';
import { COSTS } from '../costs';
import { callerOf, clockOf, closeStretch, closeWorking } from '../host-threads';
import type { HostThread } from '../state';
import { makeRoom } from '../limits';
import type { System } from '../system';
import { record } from '../timeline';
import type { ErrorName } from './error-codes';
import {
  ApiError,
  errorCode,
  errorName,
  invalidValue,
  markSeen,
  noteUnseen,
  resultIsUsed,
  threadKey,
} from './failures';
import type { Mark } from './happens-before';
import { closeHostFootprint, learn } from './missing-sync';
import type { CudaState } from './state';

export interface Api {
  /** What must exist first, and is made if it does not. By default a context. */
  readonly needs?: 'nothing' | 'driver' | 'context';
  readonly costNs?: number;
  /** It succeeds even after a kernel's fault. */
  readonly ignoresFault?: boolean;
  /** It may find the GPU busy, and is often called in a loop. */
  readonly polls?: boolean;
  /** Checks the arguments, and queues work or asks to wait. It fails by throwing an `ApiError`. */
  readonly begin?: (call: ApiCall) => void;
  /** Runs after any wait, once the GPU has caught up with the thread's clock. */
  readonly finish?: (call: ApiCall) => 'NotReady' | undefined;
  /** The same call made from a kernel. */
  readonly device?: (call: DeviceCall) => void;
}

export type ApiTable = Readonly<Record<string, Api>>;

const BLOCKING_SYNC_FLAG = 4;
/** The handle of the context that the runtime API uses. */
export const PRIMARY_CONTEXT = 0x800;

/** A call's arguments and results, on either side. */
export class DeviceCall {
  constructor(
    readonly system: System,
    readonly native: NativeCall,
  ) {}

  get cuda(): CudaState {
    return this.system.state.cuda;
  }

  get context(): CudaState['context'] {
    return this.cuda.context;
  }

  /** A pointer argument that must not be null. */
  required(index: number): Pointer {
    const pointer = this.native.pointer(index);
    if (isNull(pointer)) throw invalidValue(`argument ${index + 1} is a null pointer`);
    return pointer;
  }

  /** Stores a result through a pointer argument. */
  give<Type extends keyof ScalarValues>(index: number, type: Type, value: ScalarValues[Type]): void {
    this.native.store(type, this.required(index), value);
  }

  /** Makes a handle, and stores it through a pointer argument. */
  giveHandle(index: number): number {
    const { graphs, executables, textures, modules, pools } = this.context;
    const kept = graphs.size + executables.size + textures.size + modules.size + pools.size;
    makeRoom('graphs, textures, modules and memory pools', kept);
    const handle = (this.cuda.nextHandle += 16);
    this.give(index, 'u64', BigInt(handle));
    return handle;
  }
}

export class ApiCall extends DeviceCall {
  /** What the timeline and findings call it. */
  name: string;
  work: number | undefined;
  awaited: readonly Mark[] | undefined;
  asleep = false;

  constructor(
    system: System,
    native: NativeCall,
    readonly host: HostThread,
    name: string,
  ) {
    super(system, native);
    this.name = name;
  }

  get nowNs(): number {
    return clockOf(this.system, this.host);
  }

  charge(ns: number): void {
    this.host.offsetNs += ns;
  }

  /** A cost that is paid only once. It has its own entry on the timeline, ahead of the call's. */
  setUp(name: string, ns: number): void {
    const { host, system, native } = this;
    const [startNs, step] = [host.sinceNs, system.machine.state.step];
    this.charge(ns);
    host.sinceNs += ns;
    this.cuda.setUpEndNs = Math.max(this.cuda.setUpEndNs, this.nowNs);
    const times = { startNs, endNs: host.sinceNs, startStep: step, endStep: step };
    record(system, { track: host.track, name, kind: 'setup', span: native.span, ...times });
  }

  /** Looks without waiting. Seeing that work has ended orders the host after it, as a wait does. */
  hasEnded(marks: readonly Mark[]): boolean {
    const ended = marks.every(({ work }) => !this.cuda.work.has(work));
    if (ended) learn(this.system, marks);
    return ended;
  }

  /** Holds the thread, once `begin` has returned, until all this work has ended. */
  waitFor(marks: readonly Mark[], asleep = (this.cuda.deviceFlags & BLOCKING_SYNC_FLAG) !== 0): void {
    const unfinished = marks.map(({ work }) => work).filter((id) => this.cuda.work.has(id));
    this.awaited = marks;
    this.asleep = asleep;
    this.host.wait = unfinished.length > 0 ? { kind: 'gpu', work: unfinished, asleep } : null;
  }
}

export function startDriver(call: ApiCall): void {
  if (!call.cuda.driverStarted) call.setUp('start the driver', COSTS.driverStart);
  call.cuda.driverStarted = true;
}

export function createContext(call: ApiCall): void {
  if (call.cuda.deviceLost)
    throw new ApiError(
      'DevicesUnavailable',
      "a reset does not cure a kernel's fault: only a new process does",
      true,
    );
  if (!call.cuda.contextCreated) call.setUp('create a context', COSTS.contextCreation);
  call.cuda.contextCreated = true;
}

export function contextStack({ cuda, host }: ApiCall): number[] {
  const stack = cuda.driver.stacks.get(host.index) ?? [];
  cuda.driver.stacks.set(host.index, stack);
  return stack;
}

function isDriverApi(name: string): boolean {
  return /^cu[A-Z]/.test(name);
}

/** The runtime API makes what it needs; the driver API only checks. */
function prepare(call: ApiCall, { needs = 'context' }: Api, driverApi: boolean): void {
  if (needs === 'nothing') return;
  if (call.host.work !== undefined)
    throw new ApiError('NotPermitted', 'a queued host function may make no CUDA call');
  const { driver, setUpEndNs } = call.cuda;
  if (setUpEndNs - call.nowNs >= 1) call.setUp('wait for set-up', setUpEndNs - call.nowNs);
  if (driverApi) {
    if (!call.cuda.driverStarted) throw new ApiError('InitializationError', 'cuInit has not been called');
    if (needs === 'context' && !driver.contexts.has(contextStack(call).at(-1) ?? 0)) {
      throw new ApiError('DeviceUninitialized', 'this thread has no current context');
    }
    return;
  }
  startDriver(call);
  if (needs === 'driver') return;
  createContext(call);
  const stack = contextStack(call);
  if (stack.length === 0) stack.push(PRIMARY_CONTEXT);
  if (!driver.runtimeHoldsPrimary)
    driver.contexts.set(PRIMARY_CONTEXT, (driver.contexts.get(PRIMARY_CONTEXT) ?? 0) + 1);
  driver.runtimeHoldsPrimary = true;
}

function checkSticky({ system, native, context: { sticky } }: ApiCall, api: Api): void {
  if (!sticky || api.ignoresFault || (api.needs ?? 'context') !== 'context') return;
  system.flushDevicePrintf(native.span);
  sticky.known = true;
  if (system.state.cuda.unseen.length > 0 && resultIsUsed(system, native)) markSeen(system, 'any');
  throw new ApiError(sticky.error, sticky.why, true);
}

function fail(
  { system, native, cuda }: DeviceCall,
  name: string,
  { error, why, cure, explained }: ApiError,
): number {
  const thread = threadKey(native);
  if (!isDriverApi(native.name) && error !== 'NotReady') cuda.lastErrors.set(thread, error);
  if (!explained && !resultIsUsed(system, native))
    noteUnseen(system, { error, why, cure, call: name, span: native.span, thread });
  return errorCode(error);
}

function announce(call: ApiCall, kind: 'call' | 'call-return', failure?: ApiError): void {
  call.system.observer?.({
    kind,
    step: call.system.machine.state.step,
    name: call.name,
    thread: call.host.index,
    span: call.native.span,
    waits: call.awaited !== undefined,
    work: call.work,
    error: failure && { name: errorName(failure.error), why: failure.why },
  });
}

function attempt(action: () => void): ApiError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

function begin(call: ApiCall, api: Api, driverApi: boolean): ApiError | undefined {
  const { system, host, native } = call;
  closeHostFootprint(system);
  const failure = attempt(() => {
    if (!api.polls || host.polling !== call.name) closeWorking(system, host);
    prepare(call, api, driverApi);
    call.charge(api.costNs ?? COSTS.simpleCall);
    checkSticky(call, api);
    api.begin?.(call);
  });
  if (api.polls && !failure) host.polling = call.name;
  else closeStretch(system, host, { name: call.name, kind: 'call', span: native.span, work: call.work });
  announce(call, 'call', failure);
  return failure;
}

function finish(call: ApiCall, api: Api): NativeResult {
  const { system, host, native, name, work } = call;
  let status = 'Success' as ErrorName;
  if (!api.polls)
    closeStretch(system, host, { name, kind: call.asleep ? 'asleep' : 'spinning', span: native.span, work });
  if (call.awaited) {
    learn(system, call.awaited);
    system.flushDevicePrintf(native.span);
  }
  const failure = attempt(() => {
    checkSticky(call, api);
    status = api.finish?.(call) ?? 'Success';
  });
  if (status === 'Success')
    closeStretch(system, host, { name, kind: api.polls ? 'spinning' : 'call', span: native.span });
  if (call.awaited || failure) announce(call, 'call-return', failure);
  return failure ? fail(call, name, failure) : errorCode(status);
}

function callFromHost(call: ApiCall, api: Api, driverApi: boolean): NativeResult {
  const { system, host, native } = call;
  if (host.call) {
    const { name, work, awaited, asleep } = host.call;
    host.call = null;
    return finish(Object.assign(call, { name, work, awaited, asleep }), api);
  }
  const failure = begin(call, api, driverApi);
  if (failure) return fail(call, call.name, failure);
  const ahead = system.isAhead(host);
  const finishes = call.awaited !== undefined || api.finish !== undefined;
  if (host.wait || (ahead && finishes)) {
    const { name, work, awaited, asleep } = call;
    host.call = { name, span: native.span, work, awaited, asleep };
    return WAIT;
  }
  if (ahead) native.yieldAfter();
  return finishes ? finish(call, api) : errorCode('Success');
}

function callFromDevice(call: DeviceCall, name: string, { device }: Api): number {
  const failure = attempt(() => {
    if (!device) throw new ApiError('NotSupported', 'a kernel cannot make this call');
    device(call);
  });
  return failure ? fail(call, name, failure) : errorCode('Success');
}

/** A key may end in `/variant`, for an overload that takes other arguments. */
export function apiNatives(system: System, table: ApiTable): NativeTable {
  const entries = Object.entries(table).map(([key, api]) => {
    const name = key === '__ww_launch' ? 'the launch' : key.split('/')[0];
    const driverApi = isDriverApi(name);
    const run = (native: NativeCall) =>
      native.side === 'device'
        ? callFromDevice(new DeviceCall(system, native), name, api)
        : callFromHost(new ApiCall(system, native, callerOf(system, native), name), api, driverApi);
    return [key, run] as const;
  });
  return Object.fromEntries(entries);
}

/** For a call that does the same in a kernel as on the host. */
export function onBothSides(needs: Api['needs'], action: (call: DeviceCall) => void): Api {
  return { needs, begin: action, device: action };
}
