import { ChevronDown } from 'lucide-react';
import { Menu, MenuToggle } from '../controls/Menu';
import { changeSettings } from '../store/files';
import { useStore } from '../store/state';

const GENERATIONS = {
  75: 'Turing, T4',
  80: 'Ampere, A100',
  89: 'Ada, L4',
  90: 'Hopper, H100',
  100: 'Blackwell, B200',
};

/** Each stands for `-gencode arch=compute_N,code=…`. */
const TARGETS = Object.entries(GENERATIONS).flatMap(([version, generation]) => [
  { code: `sm_${version}`, detail: `Machine code: ${generation}` },
  { code: `compute_${version}`, detail: 'PTX, compiled at load for this or later' },
]);

export function BuildTargets() {
  const targets = useStore((state) => state.project.targets) ?? [];
  const summary = targets.join(', ') || 'The chosen GPU';
  const toggle = (code: string) =>
    changeSettings({
      targets: targets.includes(code) ? targets.filter((other) => other !== code) : [...targets, code],
    });
  return (
    <Menu
      trigger={
        <button className="button small" aria-label={`Build for: ${summary}`}>
          {summary} <ChevronDown size={13} className="muted" />
        </button>
      }
    >
      {TARGETS.map(({ code, detail }) => (
        <MenuToggle
          key={code}
          label={code}
          detail={detail}
          checked={targets.includes(code)}
          onToggle={() => toggle(code)}
        />
      ))}
    </Menu>
  );
}
