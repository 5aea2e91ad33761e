import type { MachineScene } from '../../../engine/scene/machine/types';
import { formatSize, plural } from '../../wording';
import { clamp, middleX, middleY, right } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { buttonWidth, TextButton } from '../parts/TextButton';
import type { Size } from '../parts/use-size';
import { Caches } from './Caches';
import { DeviceMemory } from './DeviceMemory';
import { HostSide } from './HostSide';
import './machine.css';
import { layoutMachine, type PathLayout } from './machine-layout';
import { MachineText } from './MachineText';
import { Packet } from './Packet';
import { Arrow, choosePart, Heading } from './parts';
import { Scheduler } from './Scheduler';
import { SmCloseUp } from './SmCloseUp';
import { Sms } from './Sms';
import { LOADS, PHASES } from './words';

const BACK = 'Back';
/** On a larger stage the whole picture grows, and not just the gaps in it. */
const ROOMY = { width: 960, height: 590 };

interface Props extends Selecting {
  readonly machine: MachineScene;
  readonly step: number;
}

function Regions({ machine, layout }: { readonly machine: MachineScene; readonly layout: PathLayout }) {
  const { host, bus, device, module, stacked, wires } = layout;
  return (
    <>
      {(
        [
          ['host', 'Host', host],
          ['device', 'Device', device],
        ] as const
      ).map(([hue, title, box]) => (
        <g key={hue} className={`hue-${hue}`}>
          <rect className="v-region" {...box} rx={10} />
          <text className="m-title v-hued" x={box.x + 12} y={box.y + 18}>
            {title}
          </text>
        </g>
      ))}
      <rect className="v-recess" {...bus} rx={10} />
      <g className="v-middle">
        <text
          className="v-bold"
          x={stacked ? bus.x + 24 : middleX(bus)}
          y={stacked ? middleY(bus) : bus.y + 18}
        >
          Bus
        </text>
        <text {...wires.once.label}>once</text>
        <text className="v-bold v-ink" {...wires.launch.label}>
          every{' '}
          <tspan x={stacked ? undefined : wires.launch.label?.x} dy={stacked ? 0 : 15}>
            launch
          </tspan>
        </text>
      </g>
      <text className="hue-global v-end" x={right(module)} y={module.y - 16}>
        {module.width > 540 && <tspan>{machine.memoryUse}</tspan>}
        <tspan className="v-larger v-bold v-hued" dx={module.width > 540 ? 8 : 0}>
          Device memory
        </tspan>
      </text>
    </>
  );
}

function LaunchPath({ machine, step, layout, ...selecting }: Props & { readonly layout: PathLayout }) {
  const { launch, part, sent, sms } = machine;
  const { wires, module, packet, stacked } = layout;
  const heading = { lit: part, ...selecting };
  const phase = launch
    ? [`${formatSize(launch.packetBytes)} of arguments, ${PHASES[launch.phase]}`, PHASES[launch.phase]]
    : [];
  const warps = launch ? [`${plural(launch.warpsPerBlock, 'warp')} a block`] : [];
  return (
    <>
      <Regions machine={machine} layout={layout} />
      <Heading number={1} part="executable" titles={['Executable']} box={layout.executable} {...heading} />
      <HostSide machine={machine} layout={layout} />
      <Heading
        number={2}
        part="module"
        titles={['Module']}
        notes={stacked ? [] : [LOADS[machine.load]]}
        box={{ ...module, width: module.width - 100 }}
        {...heading}
      />
      <DeviceMemory machine={machine} layout={layout} />
      <Heading
        number={3}
        part="packet"
        titles={['Packet']}
        notes={phase}
        box={{ ...packet, width: packet.width - 16 }}
        {...heading}
      />
      <Packet machine={machine} layout={layout} />
      <Heading
        number={4}
        part="scheduler"
        titles={['Block scheduler', 'Scheduler']}
        box={layout.scheduler}
        {...heading}
      />
      <Scheduler launch={launch} lit={part === 'scheduler'} box={layout.scheduler} />
      <Heading
        number={5}
        part="sms"
        titles={[`${sms.length} SMs`]}
        notes={stacked ? [] : warps}
        box={layout.sms}
        {...heading}
      />
      <Sms machine={machine} box={layout.sms} {...selecting} />
      <Arrow wire={wires.toScheduler} kind="plain" />
      <Arrow wire={wires.toSms} kind="plain" />
      <g key={step}>
        <Arrow wire={wires.once} kind="once" carrying={sent.module} />
        <Arrow wire={wires.launch} kind="launch" carrying={sent.packet} />
      </g>
    </>
  );
}

export default function MachineView({ size, ...props }: Props & { readonly size: Size }) {
  const { machine } = props;
  if (props.selection.display?.text) return <MachineText machine={machine} />;
  const closeUp = machine.part === 'sm' || machine.part === 'caches' ? machine.part : undefined;
  const scale = clamp(Math.min(size.width / ROOMY.width, size.height / ROOMY.height), 1, 2);
  const inner = { width: size.width / scale, height: size.height / scale };
  const { height, path, sm, caches } = layoutMachine(inner, machine.images.length, closeUp);
  const alone = path ? undefined : (sm ?? caches);
  const reserved = alone ? buttonWidth(BACK) : 0;
  return (
    <svg
      className="v-picture"
      width={size.width}
      height={Math.floor(height * scale)}
      viewBox={`0 0 ${inner.width} ${height}`}
      role="group"
      aria-label="Machine"
    >
      {path && <LaunchPath layout={path} {...props} />}
      {sm && <SmCloseUp machine={machine} box={sm} reserved={reserved} />}
      {caches && <Caches machine={machine} box={caches} reserved={reserved} />}
      {alone && (
        <TextButton
          text={BACK}
          end={right(alone) - 10}
          y={alone.y + 19}
          onPress={() => choosePart(props, undefined)}
        />
      )}
      {path && !sm && (
        <>
          <TextButton
            text="Inside an SM"
            end={right(path.module) - buttonWidth('Caches') - 6}
            y={path.device.y + 18}
            onPress={() => choosePart(props, 'sm')}
          />
          <TextButton
            text="Caches"
            end={right(path.module)}
            y={path.device.y + 18}
            onPress={() => choosePart(props, 'caches')}
          />
        </>
      )}
    </svg>
  );
}
