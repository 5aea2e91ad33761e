import type { Sentence } from '../../engine/scene/types';

/** The one sentence about this step, which is also what a screen reader says. */
export function Narration({ sentence }: { readonly sentence: Sentence }) {
  return (
    <p className="v-narration" aria-live="polite" aria-atomic data-narration>
      {sentence.map(({ text, style, hue }, index) => {
        const Element = style ?? 'span';
        return (
          <Element key={index} className={`hue-${hue ?? 'ink'}`}>
            {text}
          </Element>
        );
      })}
    </p>
  );
}
