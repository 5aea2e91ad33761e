import type { MachineLaunch, MachineScene } from '../../../engine/scene/machine/types';
import { formatCount, formatSize, plural } from '../../wording';
import { amount, imageName, LOADS, occupancyOf, PHASES, trafficOf } from './words';

function launchFacts(launch: MachineLaunch, { sms, sm, queue }: MachineScene): Record<string, string> {
  const { counts, resources } = launch;
  const args = launch.args.map(({ name, value }) => (value === undefined ? name : `${name} = ${value}`));
  const blocks = sms[sm].places?.flatMap((block) => block?.name ?? []) ?? [];
  const taken = resources
    .slice(1)
    .map(
      (each) =>
        `${each.name.toLowerCase()}, ${amount(each, each.perBlock)} of ${amount(each, each.capacity)}`,
    );
  return {
    Packet: `${launch.kernel}, ${PHASES[launch.phase]}. Grid ${launch.grid.join(' × ')}, block ${launch.block.join(' × ')}, stream ${launch.stream}. ${formatSize(launch.packetBytes)} of arguments: ${args.join(', ') || 'none'}. ${queue ? `Next in the queue: ${queue.next}.` : ''}`,
    'Block scheduler': `${formatCount(counts.done)} done, ${formatCount(counts.resident)} running, ${formatCount(counts.waiting)} waiting. Wave ${formatCount(launch.wave)} of ${formatCount(launch.waves)}.`,
    SMs: `${sms.filter(({ resident }) => resident > 0).length} of ${sms.length} hold blocks. Each has room for ${plural(launch.blocksPerSm, 'block')}, which is ${occupancyOf(launch)} occupancy, limited by ${resources.find(({ limiting }) => limiting)?.name.toLowerCase()}.`,
    [`SM ${sm}`]: `Blocks here: ${blocks.join(', ') || 'none'}. Each takes ${taken.join('; ')}. Registers are estimated.`,
    'Counted so far': `${trafficOf(launch).join(', ')}.`,
  };
}

export function MachineText({ machine }: { readonly machine: MachineScene }) {
  const { images, kernels, buffers, bufferCount, launch, refusal, caches } = machine;
  const loaded = kernels.filter((kernel) => kernel.loaded).map(({ name }) => name);
  const facts = {
    GPU: machine.gpu,
    Executable: `Its fat binary holds ${images.map(({ code, used }) => imageName(code) + (used ? ' (used)' : '')).join(', ')}.`,
    Module: `Code: ${LOADS[machine.load]}. Loaded so far: ${loaded.join(', ') || 'nothing'}.`,
    'Device memory': `${machine.memoryUse}, in ${plural(bufferCount, 'array')}. ${buffers.map(({ name, size }) => `${name} is ${size}.`).join(' ')}`,
    ...(launch
      ? launchFacts(launch, machine)
      : { Packet: refusal ? `The launch was refused: ${refusal}.` : 'No kernel is launched.' }),
    Caches: `Code and data go from device memory (${caches.dram.cycles} cycles) through L2 (${caches.l2.size}, ${caches.l2.cycles} cycles) to each SM’s L1 (${caches.l1.cycles} cycles), constant cache and instruction caches.`,
  };
  return (
    <dl className="m-text">
      {Object.entries(facts).map(([name, fact]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}
