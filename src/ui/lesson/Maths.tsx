import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef } from 'react';

/** KaTeX builds the elements itself, and without `trust` it makes no link, image or HTML. */
export default function Maths({ text, display }: { readonly text: string; readonly display: boolean }) {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (host.current)
      katex.render(text, host.current, {
        displayMode: display,
        throwOnError: false,
        strict: false,
        maxSize: 10,
      });
  }, [text, display]);
  return <span ref={host} className="maths" />;
}
