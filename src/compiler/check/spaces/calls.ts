import type { Diagnostic, Fix } from '../../../ir/diagnostic';
import type { Span } from '../../../ir/span';

import { qualifiedName } from '../model';
import type { FunctionEntity } from '../model';
import { isInstance } from '../model/walk';
import { describeFunction, type Site, Stage } from './findings';
import { isLambda, runsOn, spaceOf } from './sides';

type Advice = Pick<Diagnostic, 'help' | 'fix'>;

/** What to use in device code in place of parts of the host's library. */
const ALTERNATIVES: readonly (readonly [RegExp, string])[] = [
  [
    /stream|^std::endl$|^std::operator<<$|^(f?puts|putchar|fprintf)$/,
    'Print with `printf`, which works in device code.',
  ],
  [/^std::(min|max)$/, 'Leave out `std::`. CUDA has its own `min` and `max` for device code.'],
  [/^std::swap$/, 'Swap the values through a temporary variable.'],
  [
    /_limits::|::float_format::/,
    'Use a constant such as `FLT_MAX` or `INT_MAX`, or keep the value in a `constexpr` variable outside the function.',
  ],
  [
    /^(s?rand|random|drand48)$/,
    'Make the random numbers on the host and copy them over, or write a small generator as a `__device__` function.',
  ],
  [
    /^(std|thrust)::.*(vector|string|array|map|set|list|deque)/,
    'Copy the elements to device memory, and pass the kernel a pointer and a length.',
  ],
];

/** nvcc lets device code call these although they have no qualifier. */
const EXEMPT = /^std::(move|forward|initializer_list::\w+)$/;

/** Gives false if `callee` cannot be called from here. */
export function checkCall(site: Site, callee: FunctionEntity, at: Span): boolean {
  if (callee.space === 'kernel' || runsOn(callee, site.side)) return true;

  const name = qualifiedName(callee);
  if (EXEMPT.test(name) || (site.inLibrary && (callee.library || callee.constexpr) && !isLambda(callee)))
    return true;
  // The checker has already blamed the launch that was given this lambda.
  if (isLambda(callee) && site.program.diagnostics.some(({ code }) => code === 'host-lambda-in-kernel'))
    return false;
  const span = site.blame ?? at;
  const caller = site.inLibrary ? `the ${site.side} code that this line runs` : describeFunction(site.owner);
  const message = `${caller} cannot call ${describeFunction(callee)}`;
  const declared = callee.library ? [] : [{ text: 'It is declared here.', span: callee.span }];
  if (site.side === 'host') {
    const notes = [
      { text: 'It is compiled only for the GPU, so the CPU has no such code to run.' },
      ...declared,
    ];
    site.findings.error({
      code: 'device-function-on-host',
      message,
      span,
      notes,
      ...adviseHost(site, callee),
    });
    return false;
  }
  const onlyWarned = !site.inLibrary && spaceOf(site.owner) === 'both';
  const why = `A function without \`__device__\` is compiled only for the CPU.${onlyWarned ? ' This compiles, but fails if the GPU gets here.' : ''}`;
  site.findings.add(
    {
      severity: onlyWarned ? 'warning' : 'error',
      code: 'host-function-on-device',
      message,
      span,
      notes: [{ text: why }, ...declared],
      ...adviseDevice(site, callee, name),
    },
    site.owner.inline || isInstance(site.owner) ? Stage.InlineBodies : Stage.Parsing,
  );
  return false;
}

/** Gives false if this side has no such function. nvcc lets the host name a device function, but not the reverse. */
export function checkAddressTaken(site: Site, named: FunctionEntity, at: Span): boolean {
  return site.side === 'host' ? runsOn(named, 'host') : checkCall(site, named, at);
}

function adviseHost(site: Site, callee: FunctionEntity): Advice {
  if (!callee.library) {
    return {
      help: 'Call it from a kernel, or mark it `__host__ __device__` to use it on both sides.',
      fix: qualify(site, callee, '__host__'),
    };
  }
  const both = spaceOf(site.owner) === 'both';
  return { help: both ? 'Put the call under `#ifdef __CUDA_ARCH__`.' : 'Move the call into a kernel.' };
}

function adviseDevice(site: Site, callee: FunctionEntity, name: string): Advice {
  if (isLambda(callee))
    return { help: 'Write `__device__` after its brackets: `[=] __device__ (...) { ... }`.' };
  if (callee.templateArguments && callee.detail.unit.checker.files[callee.span.file].name === 'math.h') {
    return {
      help: `On the GPU, \`${callee.name}\` takes only \`float\` or \`double\` arguments, all of one type. Add a cast such as \`(float)n\`, or write \`0.0f\` for \`0\`.`,
    };
  }
  if (callee.library) {
    return {
      help:
        ALTERNATIVES.find(([pattern]) => pattern.test(name))?.[1] ??
        'Do this on the host, before or after the launch.',
    };
  }
  return {
    help: 'Mark it `__device__`, or `__host__ __device__` if the host calls it too.',
    fix: qualify(site, callee, callee.detail.spaceWritten ? '__device__' : '__host__ __device__'),
  };
}

function qualify({ program }: Site, callee: FunctionEntity, qualifiers: string): Fix | undefined {
  const start = isLambda(callee) ? undefined : program.bodyOf(callee)?.span;
  if (!start) return undefined;
  const span = { ...start, endLine: start.line, endColumn: start.column };
  return { title: `Add \`${qualifiers}\` to \`${callee.name}\``, edits: [{ span, text: `${qualifiers} ` }] };
}
