import { Component, type ReactNode } from 'react';
import { ErrorState } from '../components/error-state.tsx';

/** A page that fails, or whose code cannot be fetched any more, leaves the rest in place. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <ErrorState error={error} onRetry={() => location.reload()} />;
  }
}
