import { scaleLog } from 'd3-scale';
import type { KernelProfile, RooflinePoint, RunProfile } from '../../engine/profile';
import { BasisMark, Card, Picture } from './parts';

const HEIGHT = 196;
const INSET = { left: 44, right: 8, top: 22, bottom: 36 };
const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P'];

function scaled(value: number): string {
  const power = Math.max(0, Math.min(PREFIXES.length - 1, Math.floor(Math.log10(value) / 3)));
  return `${Number((value / 1000 ** power).toPrecision(3))}\u00a0${PREFIXES[power]}`;
}

const perSecond = (perNs: number) => scaled(perNs * 1e9);

function decades([low, high]: number[], most: number): number[] {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const step = Math.ceil((last - first + 1) / most);
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) =>
    Number(`1e${first + index * step}`),
  );
}

interface Props {
  readonly profile: RunProfile;
  readonly kernel: KernelProfile;
}

function Plot({
  profile: { gpu, kernels },
  kernel,
  point,
  width,
}: Props & { readonly point: RooflinePoint; readonly width: number }) {
  const peak = gpu.peaks[point.precision];
  const ridge = peak / gpu.dramBytesPerNs;
  const others = kernels.flatMap(({ name, roofline }) =>
    name !== kernel.name && roofline?.precision === point.precision ? [{ name, ...roofline }] : [],
  );
  const intensities = [point, ...others].map(({ intensity }) => intensity);
  const [left, right, floor] = [INSET.left, width - INSET.right, HEIGHT - INSET.bottom];
  const x = scaleLog(
    [Math.min(ridge / 300, ...intensities) / 2, Math.max(ridge * 30, ...intensities) * 2],
    [left, right],
  );
  const roofAt = (intensity: number) => Math.min(peak, intensity * gpu.dramBytesPerNs);
  const lowest = Math.min(roofAt(x.domain()[0]), ...[point, ...others].map(({ rate }) => rate));
  const y = scaleLog([lowest / 3, peak], [floor, INSET.top]);
  const roof = `M${left},${y(roofAt(x.domain()[0]))}L${x(ridge)},${y(peak)}H${right}`;
  const slant = (Math.atan2(y(peak) - y(roofAt(x.domain()[0])), x(ridge) - left) * 180) / Math.PI;
  const [at, height] = [x(point.intensity), y(Math.min(peak, point.rate))];
  const flipped = at > right - 130;
  const xTicks = decades(x.domain(), width / 70);
  const yTicks = decades(y.domain(), 4);
  return (
    <>
      <path className="v-recess" d={`${roof}V${floor}H${left}Z`} />
      <path
        className="v-rule"
        d={
          xTicks.map((tick) => `M${Math.round(x(tick)) + 0.5},${floor}V${y(roofAt(tick))}`).join('') +
          `M${left},${floor + 0.5}H${right}`
        }
      />
      {xTicks.map((tick) => (
        <text key={tick} className="v-middle" x={x(tick)} y={floor + 11}>
          {tick < 1000 ? tick : scaled(tick)}
        </text>
      ))}
      {yTicks.map((tick) => (
        <text key={tick} className="v-end" x={left - 6} y={y(tick)}>
          {perSecond(tick)}
        </text>
      ))}
      <text className="v-end" x={right} y={HEIGHT - 8}>
        {point.precision} operations per byte of DRAM
      </text>
      <text x={0} y={7}>
        FLOP/s
      </text>
      <g className="hue-global">
        <path className="p-roof" d={`M${left},${y(roofAt(x.domain()[0]))}L${x(ridge)},${y(peak)}`} />
        <text
          className="v-end v-hued"
          transform={`translate(${x(ridge)},${y(peak)}) rotate(${slant})`}
          x={-14}
          y={-10}
        >
          {perSecond(gpu.dramBytesPerNs)}B/s, {gpu.basis}
        </text>
      </g>
      <g className="hue-device">
        <path className="p-roof" d={`M${x(ridge)},${y(peak)}H${right}`} />
        <text className="v-end v-hued" x={right} y={y(peak) - 11}>
          peak {perSecond(peak)}FLOP/s
        </text>
        {others.map(({ name, intensity, rate }) => (
          <circle key={name} className="p-pipe" cx={x(intensity)} cy={y(Math.min(peak, rate))} r={4}>
            <title>{name}</title>
          </circle>
        ))}
      </g>
      <path className="v-edge" strokeDasharray="2 3" d={`M${at},${height}V${y(roofAt(point.intensity))}`} />
      <circle className="p-spot" cx={at} cy={height} r={5} />
      <text
        className={`v-bold v-ink ${flipped ? 'v-end' : ''}`}
        x={at + (flipped ? -10 : 10)}
        y={Math.min(floor - 9, height + 8)}
      >
        {perSecond(point.rate)}FLOP/s
      </text>
    </>
  );
}

export function Roofline({ profile, kernel }: Props) {
  const { roofline: point, traffic, durationNs } = kernel;
  const { peaks, dramBytesPerNs, basis } = profile.gpu;
  if (!point) {
    const rate = traffic.dram.bytes / durationNs;
    return (
      <Card title="Roofline" note={<BasisMark basis="modelled" />}>
        <p className="muted">
          This kernel's SMs do no floating-point arithmetic, so only the memory roof applies to it.
        </p>
        {rate > 0 && (
          <p>
            It moves <strong>{perSecond(rate)}B/s</strong> through DRAM, against a {basis} limit of{' '}
            {perSecond(dramBytesPerNs)}B/s.
          </p>
        )}
      </Card>
    );
  }
  const reached = (100 * point.rate) / Math.min(peaks[point.precision], point.intensity * dramBytesPerNs);
  const share = `${reached < 1 ? 'under 1' : Math.min(100, Math.round(reached))}% of its roof`;
  const label = `${Number(point.intensity.toPrecision(2))} operations per byte, at ${perSecond(point.rate)}FLOP/s: ${share}`;
  return (
    <Card
      title="Roofline"
      note={
        <>
          {share} · <BasisMark basis="modelled" />
        </>
      }
    >
      <Picture label={label} height={HEIGHT}>
        {(width) => <Plot profile={profile} kernel={kernel} point={point} width={width} />}
      </Picture>
    </Card>
  );
}
