import { QrCode as QrIcon } from 'lucide-react';
import { useMemo } from 'react';
import { useLink } from '../store/share';
import { formatCount } from '../wording';
import { MOST_QR_CHARACTERS, type QrCode, qrCodeOf } from './qr';

/** A denser code cannot be read from a seat until it fills the screen. */
const MOST_CORNER_MODULES = 53;
const LONGEST_TO_TYPE = 90;
const LOCAL = /^(localhost|127\.|\[::1\])/;

function Code({ code: { size, path }, link }: { readonly code: QrCode; readonly link: string }) {
  return (
    <svg className="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code" data-link={link}>
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  );
}

function Large({ link, code }: { readonly link: string | Error; readonly code?: QrCode }) {
  if (link instanceof Error) return <p>{link.message}</p>;
  if (!code) {
    return (
      <p>
        This link has {formatCount(link.length)} characters, and a QR code holds at most{' '}
        {formatCount(MOST_QR_CHARACTERS)}. Post the link from Share where the class can click it.
      </p>
    );
  }
  return (
    <>
      <Code code={code} link={link} />
      <div>
        <h2>Follow along</h2>
        {link.length <= LONGEST_TO_TYPE && <code>{link.replace(/^https?:\/\//, '')}</code>}
        {LOCAL.test(location.hostname) && (
          <p className="muted">
            This address works only on this computer. For the room, open Warpwalk by an address that their
            phones can reach.
          </p>
        )}
      </div>
    </>
  );
}

interface Props {
  readonly large: boolean;
  readonly onToggle: () => void;
}

/** The small code leaves out the step, so that it holds still while the class scans it. */
export function FollowAlong({ large, onToggle }: Props) {
  const link = useLink(large, false);
  const code = useMemo(() => (typeof link === 'string' ? qrCodeOf(link) : undefined), [link]);
  const small = typeof link === 'string' && code && code.size <= MOST_CORNER_MODULES;
  return (
    <>
      <button className="follow-along" aria-expanded={large} onClick={onToggle}>
        <span>
          {link && !code ? 'Too long for a QR code' : small ? 'Follow along' : 'Follow along: press Q'}
        </span>
        {small ? <Code code={code} link={link} /> : code && <QrIcon size={40} strokeWidth={1.5} />}
      </button>
      {large && link && (
        <section className="lecture-sheet lecture-qr" aria-label="Follow along" onClick={onToggle}>
          <Large link={link} code={code} />
        </section>
      )}
    </>
  );
}
