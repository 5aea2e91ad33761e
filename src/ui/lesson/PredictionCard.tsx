import { Check } from 'lucide-react';
import { useId } from 'react';
import type { Prediction } from '../../lessons/model';
import { guess, predictAgain, reveal } from './player';
import { Blocks, Inlines } from './Text';

interface Props {
  readonly prediction: Prediction;
  readonly answered: boolean;
  /** Absent if the answer was revealed with no guess. */
  readonly chosen?: number;
}

export function PredictionCard({ prediction, answered, chosen }: Props) {
  const questionId = useId();
  const { question, choices } = prediction;
  const why = (chosen === undefined ? undefined : choices[chosen]?.why) ?? [];
  return (
    <section className="lesson-card prediction" role="group" aria-labelledby={questionId}>
      <p className="card-label">
        Predict, then reveal
        <button className="text-button" onClick={answered ? predictAgain : reveal}>
          {answered ? 'Ask again' : 'Just show me'}
        </button>
      </p>
      <p className="question" id={questionId}>
        <Inlines words={question} />
      </p>
      <div className="choices">
        {choices.map(({ words, right }, index) => {
          const state = !answered ? 'open' : right ? 'right' : index === chosen ? 'guessed' : 'other';
          return (
            <button
              key={index}
              className="choice"
              data-state={state}
              aria-disabled={answered}
              onClick={() => answered || guess(index)}
            >
              {state === 'right' ? (
                <Check size={15} strokeWidth={2.6} aria-hidden />
              ) : (
                <span className="dot" />
              )}
              <span className="choice-words">
                <Inlines
                  words={words.map((word) =>
                    word.kind === 'term' ? { kind: 'emphasis', words: word.words } : word,
                  )}
                />
              </span>
              {state === 'right' && <small>{index === chosen ? 'You were right' : 'Answer'}</small>}
              {state === 'guessed' && <small>Your guess</small>}
            </button>
          );
        })}
      </div>
      <div className="reveal" aria-live="polite">
        {answered && <Blocks prose={[...why, ...prediction.reveal]} />}
      </div>
    </section>
  );
}
