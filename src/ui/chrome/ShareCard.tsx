import { Check, CodeXml, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CommandButton } from '../controls/CommandButton';
import { routeToShare } from '../store/address';
import { useLink } from '../store/share';
import { useStore } from '../store/state';
import { plural } from '../wording';
import './share.css';

/** Beyond this, mail and chat programs start to cut links. */
const SAFE_LENGTH = 8000;

function embedCode(link: string, title: string): string {
  const frame = Object.assign(document.createElement('iframe'), { src: link.replace('#', '?embed#'), title });
  Object.assign(frame, { width: '100%', height: '640', loading: 'lazy' }).setAttribute(
    'style',
    'border: 1px solid #ccc',
  );
  return frame.outerHTML;
}

interface CopyProps {
  readonly text?: string;
  readonly className: string;
  readonly onRefused: (text: string) => void;
  readonly children: ReactNode;
}

function CopyButton({ text, className, onRefused, children }: CopyProps) {
  const [copied, setCopied] = useState<string>();
  // There is no clipboard on a page served over plain HTTP.
  const copy = async (wanted: string) => navigator.clipboard.writeText(wanted);
  return (
    <button
      className={className}
      disabled={text === undefined}
      onClick={() =>
        text &&
        copy(text).then(
          () => setCopied(text),
          () => onRefused(text),
        )
      }
    >
      {text && copied === text ? (
        <>
          <Check size={14} /> Copied
        </>
      ) : (
        children
      )}
    </button>
  );
}

function Links({ withPlace }: { readonly withPlace: boolean }) {
  const title = useStore((state) => state.project.title);
  const link = useLink(withPlace);
  const [refused, setRefused] = useState<string>();
  if (link instanceof Error) return <p role="alert">{link.message}</p>;
  return (
    <>
      <div className="link-row">
        <input
          className="field"
          aria-label="Link"
          readOnly
          value={refused ?? link ?? ''}
          onFocus={(event) => event.target.select()}
        />
        <CopyButton text={link} className="button primary" onRefused={setRefused}>
          Copy link
        </CopyButton>
      </div>
      {refused && (
        <p role="alert">The browser would not copy it. Select the text above and copy it yourself.</p>
      )}
      {link && link.length > SAFE_LENGTH && (
        <p>At {plural(link.length, 'character')}, some apps may cut this link short.</p>
      )}
      <div className="share-row">
        <span>Put it in a web page</span>
        <CopyButton
          text={link && embedCode(link, `${title}, in Warpwalk`)}
          className="button small"
          onRefused={setRefused}
        >
          <CodeXml size={14} /> Copy embed code
        </CopyButton>
      </div>
    </>
  );
}

export default function ShareCard() {
  const [withPlace, setWithPlace] = useState(true);
  const lesson = routeToShare() !== undefined;
  return (
    <>
      <h2>Share this {lesson ? 'lesson' : 'program'}</h2>
      <p className="muted">
        {lesson
          ? 'The link opens it at this stage.'
          : 'The link itself holds the files, the input and the GPU.'}{' '}
        Nothing is uploaded.
      </p>
      {!lesson && (
        <label className="share-choice">
          <input type="checkbox" checked={withPlace} onChange={() => setWithPlace(!withPlace)} />
          Open at this step, with this view and selection
        </label>
      )}
      <Links key={`${withPlace}`} withPlace={withPlace} />
      <div className="share-row">
        <span>This view as a picture</span>
        <CommandButton command="exportSvg" className="button small">
          SVG
        </CommandButton>
        <CommandButton command="exportPng" className="button small">
          PNG
        </CommandButton>
      </div>
      <div className="share-row">
        <span>Files to build with nvcc</span>
        <CommandButton command="exportProgram" className="button small">
          <Download size={13} /> Zip
        </CommandButton>
      </div>
    </>
  );
}
