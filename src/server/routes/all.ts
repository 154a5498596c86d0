import { authoringRoutes } from './authoring.ts';
import { homeRoutes } from './home.ts';
import { profileRoutes } from './profile.ts';
import { recallRoutes } from './recall.ts';
import { reviewRoutes } from './review.ts';
import { skillRoutes } from './skill.ts';
import { skillsRoutes } from './skills.ts';

export const routes = {
  ...homeRoutes,
  ...skillsRoutes,
  ...authoringRoutes,
  ...recallRoutes,
  ...profileRoutes,
  ...skillRoutes,
  ...reviewRoutes,
};

export type Routes = typeof routes;
