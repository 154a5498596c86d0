import { skillName } from '../../skill/name.ts';
import type { Evidence, MinedProposal, Replay } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { count, groupBy, meanOf, share } from '../../text/tally.ts';
import { changeOfForm } from '../drift/documents.ts';
import { asSuccessor } from '../drift/successor.ts';
import { datesOf, evidenceOf, STATED_BAR } from '../evidence.ts';
import type { Trait } from '../profile/trait.ts';
import { glossed } from '../write/glossary.ts';
import { reachOf, type Scope } from '../write/scope.ts';
import { documentContent } from './content.ts';
import {
  areAlike,
  type Delivery,
  hasDocument,
  isAccepted,
  type KeptDelivery,
} from './deliveries.ts';
import { keyedSections } from './headings.ts';

export const DOCUMENT_HABIT = 'document:';

/** A template follows the latest few, so that it changes when the person's documents do. */
const MOST_EXAMPLES = 3;
const MOST_SEARCHED = 30;
const FEWEST = { accepted: 2, kept: 3, firings: 3 };

type Place = Pick<Scope, 'project' | 'existing'>;

/** A skill for each kind of document that keeps one form. */
export function writeDocuments(deliveries: Delivery[], profile: Trait[], place: Place) {
  return [...groupBy(deliveries, ({ kind }) => kind.en).values()].flatMap((asked) => {
    const kept = asked.filter(hasDocument).slice(-MOST_SEARCHED);
    const change = changeOfForm(kept, isEnough);
    const series = change?.series ?? seriesIn(kept);
    const latest = series.at(-1);
    if (!latest) return [];
    const proposal = writeDocument(latest, series, asked, profile, place);
    return change ? asSuccessor(proposal, proposal.habit.key, change) : proposal;
  });
}

/** The documents of the latest form that has enough of them, or else of one that has two. */
function seriesIn(kept: KeptDelivery[]): KeptDelivery[] {
  const forms = kept.map((one) => kept.filter((other) => areAlike(one.document, other.document)));
  return forms.findLast(isEnough) ?? forms.findLast(({ length }) => length > 1) ?? [];
}

const isEnough = (series: KeptDelivery[]) =>
  series.length >= FEWEST.kept || count(series, isAccepted) >= FEWEST.accepted;

function writeDocument(
  { kind }: KeptDelivery,
  series: KeptDelivery[],
  asked: Delivery[],
  profile: Trait[],
  place: Place,
): MinedProposal {
  const name = skillName(glossed(kind.en));
  const evidence = evidenceFor(series, asked);
  if (place.existing.some((skill) => skill.name === name)) {
    evidence.lacks.push(`a need for it beside your own ${name}`);
  }
  const key = DOCUMENT_HABIT + kind.en;
  const examples = series.slice(-MOST_EXAMPLES);
  return {
    origin: 'mined',
    action: 'write',
    reason: 'written in the same form each time',
    name,
    kind: 'routine',
    project: place.project?.id,
    habit: { key, marks: [key] },
    content: documentContent({ kind, examples, profile, reach: reachOf(place) }, evidence),
    evidence,
  };
}

function evidenceFor(series: KeptDelivery[], asked: Delivery[]): Evidence {
  const evidence = evidenceOf(series, STATED_BAR);
  return {
    ...evidence,
    dates: datesOf(series),
    lacks: isEnough(series) ? [] : ['1 more document'],
    replay: replayOf(series, asked),
    requests: series.flatMap(({ clause, origin }) =>
      clause ? { text: maskPrivate(clause), episode: origin.id } : [],
    ),
    occasions: series.map(({ origin }) => ({ at: origin.at ? Date.parse(origin.at) : undefined })),
  };
}

/** Each document is held out in turn, and must have the headings that all the others have. */
function replayOf(series: KeptDelivery[], asked: Delivery[]): Replay {
  const documents = keyedSections(series.map(({ document }) => document));
  const headings = documents.map((sections) => new Set(sections.map(({ key }) => key)));
  const shares = headings.map((heldOut) => {
    const [first = [], ...others] = headings.filter((keys) => keys !== heldOut);
    const required = [...first].filter((key) => others.every((keys) => keys.has(key)));
    return share(required, (key) => heldOut.has(key));
  });
  const inSeries = new Set<Delivery>(series);
  const first = asked.findIndex((delivery) => inSeries.has(delivery));
  const fired = asked.slice(first).filter(({ clause }) => clause);
  const isSure = fired.length >= FEWEST.firings;
  return {
    steps: meanOf(shares),
    trigger: isSure ? share(fired, ({ episode }) => episode.document) : undefined,
  };
}
