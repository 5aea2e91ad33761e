import { Check } from 'lucide-react';
import { type ComponentType, useEffect, useState } from 'react';
import type { Block, Part, Prediction } from '../../lessons/model';
import { Listing } from '../editor/Listing';
import { CodeExcerpt } from '../lesson/CodeExcerpt';
import { KnobCard } from '../lesson/KnobCard';
import '../lesson/lesson.css';
import { playsLesson } from '../lesson/pages';
import { goToStage, type Playing, present, usePlayer } from '../lesson/player';
import { StageText } from '../lesson/StageText';
import { Blocks, Inlines } from '../lesson/Text';
import { beatsOf } from './beats';
import { type Deck, EXCERPT_LINES } from './deck';
import { Lecture } from './Lecture';

const isBlock = (part: Part): part is Block =>
  ['paragraph', 'list', 'formula', 'table', 'quote', 'listing'].includes(part.kind);

function Question({ prediction, answered }: { readonly prediction: Prediction; readonly answered: boolean }) {
  return (
    <>
      <p className="lecture-question">
        <Inlines words={prediction.question} />
      </p>
      <ol className="lecture-choices">
        {prediction.choices.map(({ words, right }, index) => (
          <li key={index} data-state={answered ? (right ? 'right' : 'wrong') : 'open'}>
            <b>
              {answered && right ? (
                <Check size={15} strokeWidth={3} aria-label="The answer" />
              ) : (
                String.fromCharCode(65 + index)
              )}
            </b>
            <span>
              <Inlines words={words} />
            </span>
          </li>
        ))}
      </ol>
      <div className="lesson-text" aria-live="polite">
        {answered && (
          <Blocks
            prose={
              prediction.reveal.length > 0
                ? prediction.reveal
                : prediction.choices.flatMap(({ right, why }) => (right ? why : []))
            }
          />
        )}
      </div>
    </>
  );
}

/** Its slides are its stages. The answers given here are not recorded as the student's guesses. */
function Stages({ playing: { lesson } }: { readonly playing: Playing }) {
  const index = usePlayer((state) => state.index);
  const [position, setPosition] = useState({ index, beat: 0 });
  const [reading, setReading] = useState(false);
  const stage = lesson.stages[index];
  const beats = beatsOf(stage);
  const beat = position.index === index ? Math.min(position.beat, beats.length - 1) : 0;
  const { show, excerpt, prediction, answered = false } = beats[beat];
  useEffect(() => {
    if (usePlayer.getState().shown !== show) present(show);
  }, [show, index]);

  const go = (to: number, toBeat = 0) => {
    if (!lesson.stages[to]) return;
    setPosition({ index: to, beat: toBeat });
    setReading(false);
    if (to !== index) goToStage(to);
  };
  const prose = (
    <div className="lesson-text">
      <Blocks prose={stage.parts.filter(isBlock)} />
    </div>
  );
  const asking = prediction && !reading;
  const deck: Deck = {
    title: stage.title || lesson.title,
    slides: lesson.stages.map(({ title }) => title),
    index,
    card: asking ? <Question prediction={prediction} answered={answered} /> : (reading || !show) && prose,
    code: excerpt ? <CodeExcerpt excerpt={excerpt} /> : show && <Listing length={EXCERPT_LINES} follow />,
    knobs: stage.parts.map((part, at) => part.kind === 'knob' && <KnobCard key={at} knob={part} />),
    next: () => (beat + 1 < beats.length ? go(index, beat + 1) : go(index + 1)),
    previous: () => (beat > 0 ? go(index, beat - 1) : go(index - 1, Infinity)),
    go,
    actions: [{ keys: ['n'], label: 'Show the stage’s text', run: () => setReading(!reading) }],
  };
  return (
    <StageText>
      <Lecture deck={deck} />
    </StageText>
  );
}

/** Until the lesson is open, the page says why it is not. */
export default function LessonLecture({ Body }: { readonly Body: ComponentType }) {
  const playing = usePlayer((state) => state.playing);
  return playing && playsLesson(Body) ? <Stages playing={playing} /> : <Body />;
}
