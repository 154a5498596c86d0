import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './theme/global.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/hooks.ts';
import { takeTokenFromAddress } from './api/token.ts';
import { LanguageProvider } from './i18n/language.tsx';
import { Layout } from './layout/layout.tsx';
import { Pages } from './pages/pages.tsx';
import { cssVariables, theme } from './theme/theme.ts';

takeTokenFromAddress();

createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
    <QueryClientProvider client={queryClient}>
      <LanguageProvider>
        <Notifications />
        <Layout>
          <Pages />
        </Layout>
      </LanguageProvider>
    </QueryClientProvider>
  </MantineProvider>,
);
