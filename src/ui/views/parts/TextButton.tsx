import { middleX } from './geometry';
import { asButton } from './interaction';
import { wordsWidth } from './text';

interface Props {
  readonly text: string;
  /** Its name, where the text is only a sign. */
  readonly label?: string;
  /** Its right edge. */
  readonly end: number;
  readonly y: number;
  /** For one of a set of choices. */
  readonly pressed?: boolean;
  readonly onPress: () => void;
}

export function buttonWidth(text: string): number {
  return wordsWidth(text) + 18;
}

export function TextButton({ text, label = text, end, y, pressed, onPress }: Props) {
  const box = { x: end - buttonWidth(text), y: y - 11, width: buttonWidth(text), height: 22 };
  return (
    <g className="v-button v-pressable" aria-pressed={pressed} {...asButton(label, onPress)}>
      <rect {...box} rx={7} />
      <text className="v-middle v-ink" x={middleX(box)} y={y}>
        {text}
      </text>
    </g>
  );
}
