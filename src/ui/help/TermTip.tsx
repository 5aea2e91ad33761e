import { useEffect, useState } from 'react';
import { Prose } from '../controls/Prose';
import { loadGlossary, type Mention, mentionsUnder } from './terms';

/** Where the page's own words are, and not the student's or a lesson's. */
const EXPLAINED =
  '.caption, .v-legend, .view-page :is(text, p, h2, h3, th, dt, li), .problem, .inspector p, .badge';
const REST_MS = 450;
const WIDTH = 300;

function mentionAt({ target, clientX: x, clientY: y }: PointerEvent): Mention | undefined {
  const holder = target instanceof Element && !target.closest('button, a') ? target.closest(EXPLAINED) : null;
  return (holder ? mentionsUnder(holder) : []).find(({ range }) =>
    [...range.getClientRects()].some(
      ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom,
    ),
  );
}

/** Explains a term of the glossary when the pointer rests on it, or a finger taps it. */
export default function TermTip() {
  const [tip, setTip] = useState<Mention & { readonly box: DOMRect }>();
  useEffect(() => {
    // Without the glossary, words are only words.
    loadGlossary().catch(() => {});
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hide = () => {
      clearTimeout(timer);
      setTip(undefined);
    };
    const look = (event: PointerEvent) => {
      const mention = mentionAt(event);
      setTip(mention && { ...mention, box: mention.range.getBoundingClientRect() });
    };
    const rest = (event: PointerEvent) => {
      clearTimeout(timer);
      timer = setTimeout(look, REST_MS, event);
      if (!(event.target instanceof Element && event.target.closest(EXPLAINED))) hide();
    };
    const options = { signal: controller.signal, capture: true };
    addEventListener('pointermove', rest, options);
    addEventListener('pointerup', (event) => (event.pointerType === 'mouse' ? hide() : look(event)), options);
    addEventListener('keydown', hide, options);
    addEventListener('wheel', hide, options);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, []);

  if (!tip) return null;
  const { box, term, meaning } = tip;
  const left = Math.max(8, Math.min(box.left, innerWidth - WIDTH - 8));
  const place =
    box.bottom > innerHeight - 160 ? { bottom: innerHeight - box.top + 6 } : { top: box.bottom + 6 };
  return (
    <p className="popup term-tip" role="tooltip" style={{ left, width: WIDTH, ...place }}>
      <b>{term}</b> <Prose text={meaning} />
    </p>
  );
}
