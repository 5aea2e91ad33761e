import { X } from 'lucide-react';
import { useId } from 'react';
import { chooseFiles } from '../disk';
import { addInputFiles, changeProject, changeSettings, removeInputFile } from '../store/files';
import { useStore } from '../store/state';
import { BuildTargets } from './BuildTargets';
import { FileChip } from './FileChip';

export function InputForm() {
  const { args, stdin, inputFiles, secondProcess = false, seed = 0 } = useStore((state) => state.project);
  const id = useId();
  return (
    <div className="input-form">
      <label htmlFor={`${id}-args`}>Arguments</label>
      <input
        id={`${id}-args`}
        className="field"
        value={args}
        placeholder="As on a command line"
        spellCheck={false}
        autoCapitalize="off"
        onChange={(event) => changeProject({ args: event.target.value })}
      />
      <label htmlFor={`${id}-stdin`}>Standard input</label>
      <textarea
        id={`${id}-stdin`}
        className="field"
        rows={2}
        value={stdin}
        placeholder="Leave empty to type it in the console"
        spellCheck={false}
        autoCapitalize="off"
        onChange={(event) => changeProject({ stdin: event.target.value, typed: [] })}
      />
      <span>Files to read</span>
      <div className="file-list">
        {inputFiles.map((file) => (
          <FileChip
            key={file.name}
            name={file.name}
            size={file.bytes.length}
            action="Remove"
            onAction={() => removeInputFile(file.name)}
          >
            <X size={13} />
          </FileChip>
        ))}
        <button className="button small" onClick={() => chooseFiles(addInputFiles)}>
          Add input files…
        </button>
      </div>
      <span>Build for</span>
      <div>
        <BuildTargets />
      </div>
      <span>GPU</span>
      <label className="dock-toggle">
        <input
          type="checkbox"
          checked={secondProcess}
          onChange={() => changeSettings({ secondProcess: !secondProcess })}
        />
        Shared with a second process
      </label>
      {seed !== 0 && (
        <>
          <span>Schedule {seed}</span>
          <div>
            <button className="button small" onClick={() => changeSettings({ seed: 0 })}>
              Go back to the usual schedule
            </button>
          </div>
        </>
      )}
    </div>
  );
}
