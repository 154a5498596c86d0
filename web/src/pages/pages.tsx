import { useQuery } from '@tanstack/react-query';
import type { ComponentType } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { Loaded } from '../components/loaded.tsx';
import { PageHeader } from '../components/page-header.tsx';
import { useWords } from '../layout/words.ts';
import { ErrorBoundary } from './error-boundary.tsx';

type Load = () => Promise<{ default: ComponentType }>;

const PAGES: Record<string, Load> = {
  '/': () => import('./overview/page.tsx'),
  '/review': () => import('./review/page.tsx'),
  '/skills': () => import('./skills/page.tsx'),
  '/skills/:name': () => import('./skill/page.tsx'),
  '/skills/:name/edit': () => import('./edit/page.tsx'),
  '/teach': () => import('./teach/page.tsx'),
  '/try': () => import('./try/page.tsx'),
  '/graph': () => import('./graph/page.tsx'),
  '/profile': () => import('./profile/page.tsx'),
  '/training': () => import('./training/page.tsx'),
};

export function Pages() {
  const words = useWords();
  const [location] = useLocation();
  return (
    <ErrorBoundary key={location}>
      <Switch>
        {Object.entries(PAGES).map(([path, load]) => (
          <Route key={path} path={path}>
            <LazyPage path={path} load={load} />
          </Route>
        ))}
        <Route>
          <PageHeader title={words.notFound} description={words.notFoundHint} />
        </Route>
      </Switch>
    </ErrorBoundary>
  );
}

/** React's `lazy` would hold a page back for 300 ms, however soon its code is there. */
function LazyPage({ path, load }: { path: string; load: Load }) {
  const query = useQuery({
    queryKey: ['page', path],
    queryFn: load,
    staleTime: 'static',
    structuralSharing: false,
    throwOnError: true,
  });
  return <Loaded query={query}>{({ default: Page }) => <Page />}</Loaded>;
}
