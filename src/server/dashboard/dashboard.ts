import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { Wonted } from '../../library/api.ts';
import { api } from '../api.ts';
import { answerFailure } from '../failure.ts';
import { listen, localOnly } from '../loopback.ts';
import { routes } from '../routes/all.ts';
import { holdDecisions } from './decisions.ts';
import { needsToken, newToken } from './token.ts';

// The build puts the pages beside this module.
const PAGES = join(import.meta.dirname, 'web');

const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    // The components write style elements. A style can load nothing from outside either.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:'],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

const caching: MiddlewareHandler = (context, next) => {
  // An asset's name holds a hash of its content.
  const isAsset = context.req.path.startsWith('/assets/');
  context.header('cache-control', isAsset ? 'max-age=31536000, immutable' : 'no-store');
  return next();
};

/** The pages hold nothing of the user's. All of that is behind the token, which `url` carries. */
export async function serveDashboard(wonted: Wonted, port: number) {
  const token = newToken();
  const decisions = holdDecisions();
  const app = new Hono()
    .use(headers, localOnly, caching)
    .use('/api/*', needsToken(token))
    .route(
      '/api',
      api({ ...routes, ...decisions.routes }, () => wonted),
    )
    .get('/assets/*', serveStatic({ root: PAGES }), (context) => context.notFound())
    .get('*', serveStatic({ root: PAGES, path: 'index.html' }))
    .onError(answerFailure);
  const { url, close } = await listen(app, port);
  return {
    url: `${url}/?token=${token}`,
    async close() {
      close();
      await decisions.confirmAll();
    },
  };
}
