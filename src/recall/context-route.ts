import { type Context, isEmpty, signsFor } from './context.ts';
import type { Layer } from './indexing/layer.ts';
import { type Query, THE_USUAL, wordingOf } from './query.ts';
import { usualAmong } from './usual.ts';
import type { Signs } from './verdict.ts';

/** What speaks for a skill apart from the subject of the request. */
type ContextSigns = Pick<Signs, 'context' | 'usual'> & { isUsual: boolean };

export const NO_SIGNS: ContextSigns = { context: [], usual: 0, isUsual: false };

/** The context route, by each skill's number. A request that asks for nothing has none. */
export function searchContext(
  query: Query,
  layer: Layer,
  context: Context,
): Map<number, ContextSigns> {
  if (query.wantsTheUsual) return theUsual(query, layer, context);
  if (query.text === '' || isEmpty(context)) return new Map();
  return new Map(
    layer.cues().flatMap((cues) => {
      const signs = signsFor(cues, context);
      return signs.length > 0 ? [[cues.number, { ...NO_SIGNS, context: signs }]] : [];
    }),
  );
}

/** By itself it is a request. Beside other words it may mean "in the usual way", so it is a hint. */
function theUsual(query: Query, layer: Layer, context: Context): Map<number, ContextSigns> {
  const skills = layer
    .cues()
    .filter(({ isHabitual }) => isHabitual)
    .flatMap((cues) => {
      const { occasions = [], rejected } = layer.card(cues.number);
      return rejected?.includes(THE_USUAL) ? [] : { ...cues, occasions };
    });
  const isAllItSays = wordingOf(query) === THE_USUAL;
  return new Map(
    [...usualAmong(skills, context)].map(([number, sign]) => {
      const signs = isAllItSays ? { context: [], usual: sign.odds } : { context: [sign], usual: 0 };
      return [number, { ...signs, isUsual: true }];
    }),
  );
}
