import { useId } from 'react';
import type { Hazard } from '../../../analysis/hazards';
import type { PlaceTrace } from '../../../engine/hazard-trace';
import { useSize } from '../parts/use-size';
import type { Mark } from './drawing';
import { layoutPicture, NARROWEST } from './layout';

function MarkShape({ mark, hatch }: { readonly mark: Mark; readonly hatch: string }) {
  const { className } = mark;
  switch (mark.shape) {
    case 'rect':
      return (
        <rect
          className={className}
          {...mark.box}
          rx={mark.radius}
          fill={className.includes('h-hatched') ? `url(#${hatch})` : undefined}
        />
      );
    case 'path':
      return <path className={className} d={mark.d} />;
    case 'text':
      return (
        <text className={className} {...mark.at}>
          {mark.text}
        </text>
      );
  }
}

interface HazardPictureProps {
  readonly hazard: Hazard;
  readonly traces?: readonly PlaceTrace[];
}

export function HazardPicture({ hazard: { picture, title, message }, traces }: HazardPictureProps) {
  const [measure, size] = useSize();
  const hatch = useId();
  const width = Math.max(NARROWEST, size?.width ?? 0);
  const { height, marks } = layoutPicture(picture, width, traces);
  const scale = (size?.width ?? width) / width;
  return (
    <div className="h-picture" ref={measure} data-picture={picture.family}>
      <svg
        className="v-picture"
        viewBox={`0 0 ${width} ${height}`}
        width={width * scale}
        height={height * scale}
        role="img"
        aria-label={`${title}. ${message.replaceAll('`', '')}`}
      >
        <pattern id={hatch} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <path className="v-edge" d="M2.5,0v5" opacity={0.75} />
        </pattern>
        {marks.map((mark, index) => (
          <MarkShape key={index} mark={mark} hatch={hatch} />
        ))}
      </svg>
    </div>
  );
}
