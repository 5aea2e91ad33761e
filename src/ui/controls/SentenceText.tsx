import type { Sentence } from '../../analysis/narrate/sentence';

/** A sentence from the engine, with each piece in its own style and colour. */
export function SentenceText({ sentence }: { readonly sentence: Sentence }) {
  return sentence.map(({ text, style, hue }, index) => {
    const Element = style ?? 'span';
    return (
      <Element key={index} className={`hue-${hue ?? 'ink'}`}>
        {text}
      </Element>
    );
  });
}
