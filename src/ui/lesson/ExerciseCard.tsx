import { Download, Lightbulb } from 'lucide-react';
import { useState } from 'react';
import type { Exercise } from '../../lessons/model';
import { solutionOf } from '../../worker/client';
import { Prose } from '../controls/Prose';
import { CheckList } from './CheckList';
import { CodeLines } from './CodeExcerpt';
import {
  answerFiles,
  checkAnswer,
  downloadAnswer,
  restoreDraft,
  startAgain,
  stopChecking,
  takeSolution,
  useExercise,
} from './exercise';
import './exercise.css';
import { noteProgress, programCalled, useStageProgress } from './player';
import { Blocks } from './Text';

const TASKS = { write: 'Write it', fix: 'Fix it', optimise: 'Optimise it' };

function Solution({ exercise }: { readonly exercise: Exercise }) {
  const files = programCalled(solutionOf(exercise.program))?.files ?? [];
  return (
    <section className="lesson-card solution" aria-label="A solution">
      <p className="card-label">
        A solution
        <button className="text-button" onClick={takeSolution}>
          Put it in the editor
        </button>
      </p>
      {files.flatMap(({ editable }, file) =>
        editable.map((lines) => (
          <CodeLines key={`${file} ${lines.from}`} files={files} file={file} lines={lines} />
        )),
      )}
      <Blocks prose={exercise.explanation} />
    </section>
  );
}

function Help({ exercise }: { readonly exercise: Exercise }) {
  const { hints: opened = 0, passed } = useStageProgress() ?? {};
  const [solved, setSolved] = useState(false);
  const { hints } = exercise;
  return (
    <>
      {hints.slice(0, opened).map((hint, index) => (
        <div key={index} className="aside">
          <p className="card-label">
            Hint {index + 1} of {hints.length}
          </p>
          <Blocks prose={hint} />
        </div>
      ))}
      {solved && <Solution exercise={exercise} />}
      <p className="button-row">
        {opened < hints.length && !passed && (
          <button className="button" onClick={() => noteProgress({ hints: opened + 1 })}>
            <Lightbulb size={14} aria-hidden /> {opened === 0 ? 'Give me a hint' : 'Another hint'}
          </button>
        )}
        {(opened >= hints.length || passed) && (
          <button className="button" onClick={() => setSolved(!solved)}>
            {solved ? 'Hide the solution' : passed ? 'Compare with a solution' : 'Show a solution'}
          </button>
        )}
        <button className="quiet-button" title="The file to hand in" onClick={downloadAnswer}>
          <Download size={14} aria-hidden /> Download my answer
        </button>
      </p>
    </>
  );
}

export function ExerciseCard({ exercise }: { readonly exercise: Exercise }) {
  const { checking, verdict, checked, error } = useExercise();
  const { draft, replaced, passed } = useStageProgress() ?? {};
  const stale = checked !== undefined && JSON.stringify(checked) !== JSON.stringify(answerFiles());
  const count = verdict?.checks.filter((check) => check.passed).length;
  const outcome = verdict?.passed ? 'All checks pass' : `${count} of ${exercise.checks.length} checks pass`;
  const status = checking
    ? 'Checking…'
    : stale
      ? 'Edited since the last check'
      : verdict
        ? outcome
        : passed && 'Passed before';
  return (
    <>
      <section
        className="lesson-card exercise"
        aria-label="Exercise"
        data-passed={Boolean(verdict?.passed) && !stale}
      >
        <p className="card-label">
          {TASKS[exercise.kind]}
          <b role="status">{status}</b>
        </p>
        <CheckList exercise={exercise} stale={stale} />
        {error && (
          <p className="failure" role="alert">
            <Prose text={`The check did not finish: ${error}.`} />
          </p>
        )}
        <p className="button-row">
          <button className="button primary" onClick={checking ? stopChecking : () => void checkAnswer()}>
            {checking ? 'Stop checking' : 'Check my answer'}
          </button>
          {draft && (
            <button className="quiet-button" onClick={startAgain}>
              Start again
            </button>
          )}
          {replaced && (
            <button className="quiet-button" onClick={restoreDraft}>
              Restore my draft
            </button>
          )}
        </p>
      </section>
      <Help exercise={exercise} />
    </>
  );
}
