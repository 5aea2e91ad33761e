import { useId } from 'react';
import type { Knob } from '../../lessons/model';
import { findConstant, knobValue } from '../../worker/client';
import { opened, programCalled, turnKnob, usePlayer } from './player';
import { Inlines } from './Text';

const SETTINGS = new Map([
  ['seed', 'Schedule'],
  ['gpu', 'GPU'],
  ['args', 'Arguments'],
  ['targets', 'Build targets'],
]);
const MOST_TICKS = 9;

export function KnobCard({ knob }: { readonly knob: Knob }) {
  const player = usePlayer();
  const labelId = useId();
  const { name, choices, label } = knob;
  const names = [player.shown?.program, player.shown?.against, ...opened(player).lesson.programs.keys()];
  const program = names
    .flatMap((each) => (each && programCalled(each, player)) || [])
    .find((each) => choices.some(({ value }) => value === knobValue(knob, each)));
  const value = player.turns.get(name) ?? (program && knobValue(knob, program));
  const position = Math.max(
    0,
    choices.findIndex((choice) => choice.value === value),
  );
  const constant = SETTINGS.has(name) ? undefined : program && findConstant(program.files, name);
  const slides = choices.length > 2 && choices.every((choice) => /^-?[\d.]+[KM]?$/.test(choice.label));
  const everyNth = Math.ceil(choices.length / MOST_TICKS);

  return (
    <section className="lesson-card knob">
      <p className="knob-head">
        <span id={labelId}>
          {label ? (
            <Inlines words={label} />
          ) : (
            (SETTINGS.get(name) ?? (
              <code>
                <span className="muted">{constant?.macro ? '#define' : 'const'}</span> {name}
              </code>
            ))
          )}
        </span>
        {slides && <code className="knob-value">{choices[position].label}</code>}
        {constant && <small>edits line {constant.line}</small>}
      </p>
      {slides ? (
        <div className="slider" style={{ '--share': position / (choices.length - 1) } as React.CSSProperties}>
          <input
            type="range"
            aria-labelledby={labelId}
            aria-valuetext={choices[position].label}
            min={0}
            max={choices.length - 1}
            value={position}
            onChange={(event) => turnKnob(name, choices[event.target.valueAsNumber].value)}
          />
          <div className="ticks" aria-hidden>
            {choices.map((choice, index) => (
              <span key={choice.value} data-current={index === position}>
                {index % everyNth === 0 && choice.label}
              </span>
            ))}
          </div>
        </div>
      ) : (
        <div className="segments" role="radiogroup" aria-labelledby={labelId}>
          {choices.map((choice, index) => (
            <label key={choice.value}>
              <input
                type="radio"
                name={labelId}
                checked={index === position}
                onChange={() => turnKnob(name, choice.value)}
              />
              {choice.label}
            </label>
          ))}
        </div>
      )}
    </section>
  );
}
