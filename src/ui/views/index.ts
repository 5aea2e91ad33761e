import './styles/frame.css';
import './styles/marks.css';
import './styles/timeline.css';
import './styles/motion.css';
import './styles/controls.css';

export { Legend } from './Legend';
export { Narration } from './Narration';
export type { ViewProps } from './props';
export { Stage } from './Stage';
export { ViewOptions } from './ViewOptions';
export { TimelineStrip } from './timeline/TimelineStrip';
