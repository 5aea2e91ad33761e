// Pieces that the Profile view's sections share.
import type { ReactNode } from 'react';
import type { Hue, Sentence } from '../../analysis/narrate/sentence';
import type { Basis } from '../../engine/profile';
import { SentenceText } from '../controls/SentenceText';
import { useSize } from '../views/parts/use-size';

const MEANINGS: Record<Basis, string> = {
  counted: 'Counted exactly in this run',
  modelled: 'Worked out from the counts by the time model',
  measured: 'Measured on a real card',
};

export function BasisMark({ basis }: { readonly basis: Basis }) {
  return (
    <span className="p-basis" title={MEANINGS[basis]}>
      {basis}
    </span>
  );
}

export function Verdict({ sentence }: { readonly sentence: Sentence }) {
  return (
    <p className="p-verdict">
      <SentenceText sentence={sentence} />
    </p>
  );
}

interface CardProps {
  readonly title: string;
  readonly note?: ReactNode;
  /** A card about the whole program is under no kernel's heading. */
  readonly Heading?: 'h2' | 'h3';
  readonly children: ReactNode;
}

export function Card({ title, note, Heading = 'h3', children }: CardProps) {
  return (
    <section className="p-card" aria-label={title}>
      <header>
        <Heading>{title}</Heading>
        <span className="p-note">{note}</span>
      </header>
      {children}
    </section>
  );
}

interface MeterProps {
  readonly share: number;
  readonly hue?: Hue;
  /** `pale` is not what matters most, and `outlined` is the host in an API call. */
  readonly look?: 'solid' | 'pale' | 'outlined';
}

export function Meter({ share, hue, look = 'solid' }: MeterProps) {
  return (
    <span className={`p-meter hue-${hue ?? 'ink'}`} data-look={look} aria-hidden>
      {share > 0 && <span style={{ width: `${100 * Math.min(1, share)}%` }} />}
    </span>
  );
}

interface PictureProps {
  readonly label: string;
  readonly height: number;
  readonly children: (width: number) => ReactNode;
}

/** An SVG as wide as its place. */
export function Picture({ label, height, children }: PictureProps) {
  const [measured, size] = useSize();
  return (
    <div ref={measured} className="p-picture" style={{ height }}>
      {size && (
        <svg className="v-picture" width={size.width} height={height} role="img" aria-label={label}>
          {children(size.width)}
        </svg>
      )}
    </div>
  );
}
