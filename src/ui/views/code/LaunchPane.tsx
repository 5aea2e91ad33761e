import type { ReactNode } from 'react';
import type { LaunchSite } from '../../../engine/scene/code/types';
import type { PacketArgument } from '../../../engine/scene/machine/types';
import { plural } from '../../wording';
import { Intro, Nothing } from './Intro';
import type { PaneProps } from './props';

const nameOf = ({ kernel, span }: LaunchSite) => `${kernel}, line ${span.line}`;

function Step({
  number,
  title,
  note,
  children,
}: {
  number: number;
  title: string;
  note: string;
  children: ReactNode;
}) {
  return (
    <li>
      <h2>
        <span className="c-number">{number}</span> {title} <span className="muted">{note}</span>
      </h2>
      {children}
    </li>
  );
}

function PacketBytes({ site, values }: { site: LaunchSite; values?: readonly PacketArgument[] }) {
  if (site.args.length === 0) return <p className="muted">This kernel takes no arguments.</p>;
  return (
    <dl className="c-bytes">
      {site.args.map(({ name, declaration, text, offset, size }, index) => (
        <div key={index} className={`hue-${values?.[index]?.hue ?? 'ink'}`} data-argument={name}>
          <dt>
            <code>{declaration}</code>
          </dt>
          <dd>
            <code>{values?.[index]?.value ?? text}</code>
          </dd>
          <dd className="muted">
            {plural(size, 'byte')} at {offset}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The host code that nvcc writes in place of `<<<>>>`, in outline. */
export function LaunchPane({ outline: { launches }, code, chosen, onChoose }: PaneProps) {
  const site =
    launches.find((each) => nameOf(each) === chosen || each.kernel === chosen) ??
    launches.find(({ span }) => span.line === code?.packet?.line) ??
    launches.at(0);
  if (!site) {
    return (
      <Nothing title="No launch to expand">
        Write one such as <code>{'kernel<<<blocks, threads>>>(…)'}</code> to see the host code that it stands
        for.
      </Nothing>
    );
  }
  const { kernel, args, configuration } = site;
  const [grid, block, shared = '0', stream = '0'] = configuration;
  const name = <b className="hue-device">{kernel}</b>;
  return (
    <>
      <Intro
        choice={{ label: 'Launch', value: nameOf(site), names: [...new Set(launches.map(nameOf))], onChoose }}
      >
        <code>{site.text}</code> is ordinary host code in disguise. In outline, nvcc writes this:
      </Intro>
      <ol className="c-steps">
        <Step number={1} title="Register" note="once, before main">
          <pre>
            {'binary = __cudaRegisterFatBinary(&fatBinary);\n__cudaRegisterFunction(binary, '}
            {name}, …);
          </pre>
        </Step>
        <Step number={2} title="Push the configuration" note={`at line ${site.span.line}`}>
          <pre>
            if (!__cudaPushCallConfiguration(<b>{[grid, block, shared, stream].join(', ')}</b>)){'\n  '}
            {name}({args.map(({ text }) => text).join(', ')});
          </pre>
        </Step>
        <Step number={3} title="Call the stub" note="a host function with the kernel’s name">
          <pre>
            void {name}({args.map(({ declaration }) => declaration).join(', ')}) {'{\n'}
            {args.length > 0
              ? `  void *args[] = {${args.map((each) => `&${each.name}`).join(', ')}};\n`
              : '  void **args = nullptr;\n'}
            {'  __cudaPopCallConfiguration(&grid, &block, &shared, &stream);\n  '}
            <b>cudaLaunchKernel</b>({name}, grid, block, args, shared, stream);{'\n}'}
          </pre>
        </Step>
        <Step
          number={4}
          title="Copy the arguments"
          note={`${plural(site.packetBytes, 'byte')}, however large the grid`}
        >
          <PacketBytes
            site={site}
            values={code?.packet?.line === site.span.line ? code.packet.args : undefined}
          />
        </Step>
      </ol>
    </>
  );
}
