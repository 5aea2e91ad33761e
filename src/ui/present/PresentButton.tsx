import { Presentation } from 'lucide-react';
import { CommandButton } from '../controls/CommandButton';
import { usePage } from '../store/page';

export function PresentButton() {
  // Whether there is anything to present changes with the page.
  const crumbs = usePage((page) => page.crumbs);
  return (
    <CommandButton key={crumbs?.join()} command="present" className="button wide-only">
      <Presentation size={15} /> Present
    </CommandButton>
  );
}
