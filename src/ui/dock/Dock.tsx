import { RotateCw } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { CommandButton } from '../controls/CommandButton';
import { Tab } from '../controls/Tab';
import { problemsOf } from '../store/problems';
import { type DockTab, useStore } from '../store/state';
import { Console } from './Console';
import './dock.css';
import { InputForm } from './InputForm';
import { ProblemList } from './Problems';

function AllOutputToggle() {
  const showAllOutput = useStore((state) => state.showAllOutput);
  return (
    <label className="dock-toggle">
      <input
        type="checkbox"
        checked={showAllOutput}
        onChange={() => useStore.setState({ showAllOutput: !showAllOutput })}
      />
      All output
    </label>
  );
}

export function Dock() {
  const tab = useStore((state) => state.dockTab);
  const diagnostics = useStore((state) => state.diagnostics);
  const run = useStore((state) => state.run);
  const stale = useStore((state) => state.stale);
  const asking = !stale && run?.state === 'needs-input';
  const problems = problemsOf({ diagnostics, run, stale });
  const hue = problems.some(({ severity }) => severity === 'error') ? 'hazard' : 'ink';
  return (
    <Tabs.Root
      className="dock"
      value={tab}
      onValueChange={(name) => useStore.setState({ dockTab: name as DockTab })}
    >
      <div className="tab-row">
        <Tabs.List className="tab-list" aria-label="Output and input">
          <Tab value="console">
            Console {asking && tab !== 'console' && <span className="count-pill hue-ink">waiting</span>}
          </Tab>
          <Tab value="problems">
            Problems{' '}
            {problems.length > 0 && <span className={`count-pill hue-${hue}`}>{problems.length}</span>}
          </Tab>
          <Tab value="input">Input</Tab>
        </Tabs.List>
        <div className="dock-tools">
          {tab === 'console' && <AllOutputToggle />}
          <CommandButton command="rerun" className="icon-button small">
            <RotateCw size={13} />
          </CommandButton>
        </div>
      </div>
      <Tabs.Content className="dock-page" value="console">
        <Console />
      </Tabs.Content>
      <Tabs.Content className="dock-page" value="problems">
        <ProblemList problems={problems} hints={stale ? [] : run?.hints} />
      </Tabs.Content>
      <Tabs.Content className="dock-page" value="input">
        <InputForm />
      </Tabs.Content>
    </Tabs.Root>
  );
}
