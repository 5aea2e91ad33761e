import { Download } from 'lucide-react';
import { type FormEvent, useLayoutEffect, useRef, useState } from 'react';
import { programName } from '../../worker/client';
import { Prose } from '../controls/Prose';
import { downloadOutput, downloadWrittenFile, typeInput } from '../store/run';
import { type RunState, useStore } from '../store/state';
import { plural } from '../wording';
import { FileChip } from './FileChip';
import { Leads } from './Leads';
import { Output } from './Output';
import { ProblemList } from './Problems';

const ENDINGS = {
  crashed: 'Crashed',
  deadlock: 'Deadlocked',
  limit: 'Reached a limit',
  unsupported: 'Unsupported',
};

function endingOf({ state, steps, outcome }: RunState): string {
  if (state === 'stopped') return `Stopped after ${plural(steps, 'step')}. What ran can still be explored.`;
  if (!outcome) return 'Still running…';
  if (outcome.status === 'ok') return `Exited with code ${outcome.exitCode}.`;
  return [ENDINGS[outcome.status], outcome.reason].filter(Boolean).join(': ');
}

function Prompt({ ready }: { readonly ready: boolean }) {
  const [line, setLine] = useState('');
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!ready) return;
    typeInput(`${line}\n`);
    setLine('');
  }
  return (
    <form className="console-prompt" onSubmit={submit}>
      <input
        className="field"
        aria-label="Input for the program"
        placeholder="The program is waiting: type a line and press Enter"
        value={line}
        spellCheck={false}
        autoCapitalize="off"
        onChange={(event) => setLine(event.target.value)}
      />
      <button type="button" className="button" disabled={!ready} onClick={() => typeInput('')}>
        End input
      </button>
    </form>
  );
}

function Footer({
  run,
  printed,
  more,
}: {
  readonly run: RunState;
  readonly printed: boolean;
  readonly more: boolean;
}) {
  const atEnd = useStore((state) => state.showAllOutput || state.step === run.steps);
  if (run.state === 'needs-input' || run.state === 'answered')
    return <Prompt ready={run.state === 'needs-input'} />;
  const troubled = run.state !== 'ended' || run.outcome?.status !== 'ok';
  return (
    <>
      {!atEnd && (
        <p className="console-note">
          {!printed && 'Nothing printed yet. '}
          {(more || run.writtenFiles.length > 0) && (
            <button className="text-button" onClick={() => useStore.setState({ showAllOutput: true })}>
              Show what is still to come
            </button>
          )}
        </p>
      )}
      {(atEnd || troubled) && (
        <p className="console-note">
          {!atEnd && run.outcome && 'At the end of the run: '}
          <Prose text={endingOf(run)} /> <Leads run={run} printed={printed} />
        </p>
      )}
      {atEnd && (
        <div className="file-list">
          {run.writtenFiles.map(({ name, size }, index) => (
            <FileChip
              key={name}
              name={name}
              size={size}
              action="Download"
              onAction={() => downloadWrittenFile(index, name)}
            >
              <Download size={13} />
            </FileChip>
          ))}
        </div>
      )}
    </>
  );
}

export function Console() {
  const command = useStore((state) => `$ ${programName(state.project)} ${state.project.args}`);
  const text = useStore((state) => state.console);
  const step = useStore((state) => state.scene?.step ?? 0);
  const run = useStore((state) => state.run);
  const stale = useStore((state) => state.stale);
  const error = useStore((state) => state.diagnostics.find(({ severity }) => severity === 'error'));
  const body = useRef<HTMLDivElement>(null);

  // Only new output scrolls, so that the student can read back while stepping.
  const newest = `${text?.chunks.length} ${text?.chunks.at(-1)?.step} ${run?.state}`;
  useLayoutEffect(() => {
    const page = body.current?.parentElement;
    page?.scrollTo(0, page.scrollHeight);
  }, [newest]);

  // Before any run, the stage itself shows the error.
  if (error && run) return <ProblemList problems={[error]} />;
  return (
    <div ref={body} className="fades" inert={stale}>
      <pre className="console-text muted">{command}</pre>
      {text?.cut && (
        <p className="console-note">
          Earlier output is left out.{' '}
          <button className="text-button" onClick={downloadOutput}>
            Download all of it
          </button>
        </p>
      )}
      <pre className="console-text">{text && <Output chunks={text.chunks} step={step} />}</pre>
      {text && run && <Footer run={run} printed={text.chunks.length > 0} more={text.more} />}
    </div>
  );
}
