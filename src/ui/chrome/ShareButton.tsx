import { Check, Share } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useEffect, useState } from 'react';
import { encodeLink } from '../../worker/client';
import { addressWith } from '../store/address';
import { useStore } from '../store/state';
import { plural } from '../wording';

/** Beyond this, mail and chat programs start to cut links. */
const SAFE_LENGTH = 8000;

function LinkField({ link }: { readonly link: string }) {
  const [copied, setCopied] = useState<boolean>();
  // There is no clipboard on a page served over plain HTTP.
  const copy = async () => navigator.clipboard.writeText(link);
  return (
    <>
      <div className="link-row">
        <input
          className="field"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        <button
          className="button primary"
          autoFocus
          onClick={() =>
            copy().then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          {copied && <Check size={14} />}
          {copied ? 'Copied' : 'Copy link'}
        </button>
      </div>
      {copied === false && (
        <p role="alert">The browser would not copy it. Select the link and copy it yourself.</p>
      )}
      {link.length > SAFE_LENGTH && (
        <p>At {plural(link.length, 'character')}, some apps may cut this link short.</p>
      )}
    </>
  );
}

function ShareCard() {
  const project = useStore((state) => state.project);
  const [result, setResult] = useState<string | Error>();
  useEffect(() => void encodeLink(project).then(addressWith).then(setResult, setResult), [project]);
  return (
    <>
      <h2>Share this program</h2>
      <p className="muted">The link itself holds the files, the input and the GPU. Nothing is uploaded.</p>
      {typeof result === 'string' ? <LinkField link={result} /> : <p role="alert">{result?.message}</p>}
    </>
  );
}

export function ShareButton() {
  return (
    <Popover.Root>
      <Popover.Trigger className="button" aria-label="Share">
        <Share size={15} />
        <span className="wide-only">Share</span>
      </Popover.Trigger>
      <Popover.Content
        className="popup card"
        aria-label="Share"
        align="end"
        sideOffset={6}
        collisionPadding={8}
      >
        <ShareCard />
      </Popover.Content>
    </Popover.Root>
  );
}
