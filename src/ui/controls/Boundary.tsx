import { Component, type ReactNode } from 'react';

interface Props {
  readonly fallback: ReactNode;
  /** A change of this tries the children again. */
  readonly retryOn?: unknown;
  readonly children: ReactNode;
}

/** Keeps a fault in one part from blanking the page, and the student's code with it. */
export class Boundary extends Component<Props, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidUpdate(previous: Props) {
    if (this.state.failed && previous.retryOn !== this.props.retryOn) this.setState({ failed: false });
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
