import { type Episode, isChat } from '../../episode/episode.ts';
import { isProseFile } from '../../episode/outline/document.ts';
import { maskPrivate } from '../../text/private.ts';
import { groupBy, prevailing, unique } from '../../text/tally.ts';
import { type Delivery, hasDocument, type KeptDelivery } from '../documents/deliveries.ts';
import { messagesOf, statedWishes } from '../preferences/stated.ts';
import { changesBetween } from './changes.ts';
import { type Choice, type Trait, type TraitOrigin, WORD } from './trait.ts';
import { wishesIn } from './wishes.ts';

/** What `feedback correct` was told. */
export interface Correction {
  before: string;
  after: string;
  at: string;
  /** It was made to a global skill in one project, and its words must stay there. */
  isConfined?: boolean;
}

/** One time that the person showed a choice. */
interface Sign extends Choice {
  origin: TraitOrigin;
  /** Signs of one occasion, such as a session, are no separate evidence. */
  occasion: string;
  episode?: string;
  at?: string;
  /** It was said for the future, so once is enough. */
  isStanding?: boolean;
}

const FEWEST_OCCASIONS = 2;
const FEWEST_DOCUMENTS = 3;
const LATEST_DOCUMENTS = 10;
const LANGUAGES = { en: 'English', 'zh-Hans': 'Chinese', 'zh-Hant': 'Traditional Chinese' };

/** The traits that one project's work shows. All are of style, so none is ever a recipient. */
export function learnTraits(
  episodes: readonly Episode[],
  deliveries: Delivery[],
  corrections: Correction[],
): Trait[] {
  const signs = [...episodes.flatMap(signsIn), ...corrections.flatMap(signsOfFeedback)]
    .filter(({ key, value }) => maskPrivate(`${key} ${value}`) === `${key} ${value}`)
    .sort((a, b) => (a.at && b.at ? Date.parse(a.at) - Date.parse(b.at) : 0));
  const corrected = [...groupBy(signs, ({ key }) => key).values()].flatMap(traitOf);
  const accepted = traitsOfDocuments(deliveries.filter(hasDocument).slice(-LATEST_DOCUMENTS));
  return [...corrected, ...accepted.filter(({ key }) => !signs.some((sign) => sign.key === key))];
}

function signsIn(episode: Episode): Sign[] {
  const seen = { occasion: episode.session, episode: episode.id, at: episode.at };
  const said = messagesOf(episode).flatMap(wishesIn);
  // In a chat, "from now on" often means that chat alone.
  const mayStand = said.length > 0 && !isChat(episode);
  const standing = mayStand ? statedWishes(episode).flatMap((it) => wishesIn(it.text)) : [];
  const rewritten = (episode.rewrites ?? [])
    .filter(({ path }) => isProseFile(path))
    .flatMap(({ before, after }) => changesBetween(before, after));
  return [
    ...said.map((choice) => {
      const isStanding = standing.some(({ key }) => key === choice.key);
      return { ...choice, ...seen, origin: 'said' as const, isStanding };
    }),
    ...rewritten.map((choice) => ({ ...choice, ...seen, origin: 'rewrote' as const })),
  ];
}

function signsOfFeedback({ before, after, at, isConfined }: Correction): Sign[] {
  const seen = { origin: 'feedback', occasion: before, at } as const;
  return changesBetween(before, after)
    .filter(({ key }) => !isConfined || !key.startsWith(WORD))
    .map((choice) => ({ ...choice, ...seen }));
}

/** The latest choice, if it has been made often enough since the last that went against it. */
function traitOf(signs: Sign[]): Trait[] {
  const latest = signs.at(-1);
  if (!latest) return [];
  const { key, value, origin } = latest;
  const run = signs.slice(signs.findLastIndex((sign) => sign.value !== value) + 1);
  const isSettled =
    run.some(({ isStanding }) => isStanding) ||
    unique(run.map(({ occasion }) => occasion)).length >= FEWEST_OCCASIONS;
  const episodes = unique(run.flatMap(({ episode }) => episode ?? []));
  return isSettled ? [{ key, value, origin, episodes }] : [];
}

/** What the latest documents all agree on. The form of one kind says nothing of any other. */
function traitsOfDocuments(kept: KeptDelivery[]): Trait[] {
  const agreed = (
    key: string,
    valueIn: (delivery: KeptDelivery) => string | undefined,
  ): Trait[] => {
    const showing = kept.filter(valueIn);
    const value = prevailing(showing.map(valueIn), 1);
    const episodes = showing.map(({ episode }) => episode.id);
    if (!value || showing.length < FEWEST_DOCUMENTS) return [];
    return [{ key, value, origin: 'accepted', episodes }];
  };
  const isVaried = unique(kept.map(({ kind }) => kind.en)).length > 1;
  return [
    ...agreed('language', ({ document }) => LANGUAGES[document.language]),
    ...agreed('dates', ({ document }) => document.dates),
    ...(isVaried ? agreed('bullets', usesBullets) : []),
  ];
}

function usesBullets({ document }: KeptDelivery): string {
  return document.sections.some(({ form }) => form === 'bullets') ? 'yes' : 'no';
}
