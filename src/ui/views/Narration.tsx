import type { Sentence } from '../../engine/scene/types';
import { SentenceText } from '../controls/SentenceText';

/** The one sentence about this step, which is also what a screen reader says. */
export function Narration({ sentence }: { readonly sentence: Sentence }) {
  return (
    <p className="v-narration" aria-live="polite" aria-atomic data-narration>
      <SentenceText sentence={sentence} />
    </p>
  );
}
