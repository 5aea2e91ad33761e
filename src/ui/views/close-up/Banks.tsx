import type { BankCloseUp } from '../../../engine/scene/types';
import { bottom, clamp, middleX, middleY, right, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { laneBoxes, LanePicker } from '../parts/Lanes';
import { SNUG_ADVANCE } from '../parts/text';
import { layoutBanks, TALLEST_LEVEL, turnDelay } from './bank-layout';
import { Panel, PANEL_HEADER } from './Panel';
import { Wires, type Wire } from './Wires';

interface Props extends Selecting {
  readonly closeUp: BankCloseUp;
  readonly box: Box;
  /** The horizontal extent of the banks. */
  readonly lanes: Box;
  /** Also draws the lanes, wired to their banks. */
  readonly wired: boolean;
}

const VERBS = { load: 'reads', store: 'writes', atomic: 'updates' };

export function Banks({ closeUp, box, lanes, wired, ...selecting }: Props) {
  const { access, warp, passes } = closeUp;
  const laneRow = { ...lanes, y: bottom(box) - 32, height: 21 };
  const top = box.y + PANEL_HEADER + 2;
  // The wires get the height that the stacks do not need.
  const axisY = wired
    ? clamp(top + 19 + passes * TALLEST_LEVEL, laneRow.y - 90, laneRow.y - 42)
    : bottom(box) - 15;
  const { banks, words, passLabels } = layoutBanks(closeUp, { ...lanes, y: top, height: axisY - 13 - top });
  const chosen = selectedLane(selecting.selection, warp);
  const own = access.lanes.find(({ lane }) => lane === chosen);
  const busy = new Set(words.map((word) => word.bank));
  const laneMarks = laneBoxes(laneRow);
  const wires = access.lanes.flatMap(({ lane }): Wire[] => {
    const word = words.find((it) => it.lanes.includes(lane));
    if (!word) return [];
    const bank = { x: middleX(word.box), y: axisY + 9 };
    const thread = { x: middleX(laneMarks[lane]), y: laneRow.y };
    return [access.kind === 'load' ? { lane, from: bank, to: thread } : { lane, from: thread, to: bank }];
  });
  const example = own
    ? `Thread ${warp.warp * 32 + chosen} ${VERBS[access.kind]} ${own.element}. `
    : `${access.kind} of ${access.expression}. `;
  return (
    <Panel
      box={box}
      hue="shared"
      title="Shared memory"
      explanation={`${example}Bank = word mod 32, and a bank serves one word per pass.`}
      verdict={closeUp.verdict}
      basis="counted"
    >
      {banks.map((bank, index) => (
        <g key={index}>
          <rect className="v-bank" {...bank} rx={2} />
          <path className="v-bank-foot" d={`M${bank.x},${bottom(bank) + 3}H${right(bank)}`} />
          {index % (bank.width > 17 ? 1 : bank.width > 10 ? 2 : 4) === 0 && (
            <text
              className={busy.has(index) ? 'v-middle v-bold v-hued' : 'v-middle'}
              x={middleX(bank)}
              y={axisY}
            >
              {index}
            </text>
          )}
        </g>
      ))}
      {[...passLabels, { text: 'bank', y: axisY }].map(({ text, y }) => (
        <text key={text} className="v-end" x={lanes.x - 12} y={y}>
          {text}
        </text>
      ))}
      {words.map((word) => (
        <g
          key={`${word.bank} ${word.pass}`}
          className={word.lanes.includes(chosen) ? 'v-stacked v-pressable hue-ink' : 'v-stacked v-pressable'}
          style={{
            animationDelay: turnDelay(word.pass, passes),
          }}
          data-bank={word.bank}
          data-pass={word.pass}
          onClick={() => selecting.onSelect({ ...selecting.selection, lane: word.lanes[0] })}
        >
          <rect className="v-solid" {...word.box} rx={Math.min(3, word.box.height / 3)} />
          {word.box.height >= 13 && `${word.word}`.length * SNUG_ADVANCE <= word.box.width - 1.5 && (
            <text className="v-code v-snug v-middle v-on-hue" x={middleX(word.box)} y={middleY(word.box)}>
              {word.word}
            </text>
          )}
        </g>
      ))}
      {wired && (
        <>
          <Wires wires={wires} chosen={chosen} />
          <text className="v-end" x={lanes.x - 12} y={middleY(laneRow)}>
            warp {warp.warp}
          </text>
          <LanePicker warp={warp} box={laneRow} {...selecting} />
        </>
      )}
    </Panel>
  );
}
