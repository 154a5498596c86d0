import { type Episode, RUNNER } from '../episode/episode.ts';
import { type Trace, traceHistory } from '../learn/actions/trace.ts';
import { sessionsOf } from '../learn/evidence.ts';
import { count, groupByEach } from '../text/tally.ts';
import { guideOf, type Known, topicFinders, wentWrong } from './topics.ts';

/** Related episodes of one project, for one call of the curator. */
export interface Batch {
  topic: string;
  shown: Episode[];
  /** All the episodes that those stand for. They are curated with them. */
  related: Episode[];
  /** What replay may use: the project's other work that went well, and that no skill guided. */
  heldOut: Episode[];
  /** The more, the sooner it is curated. */
  worth: number;
}

const MOST_SHOWN = 4;
const FEWEST_SHOWN = 2;
/** Where nothing went wrong, it takes this many sessions to make work worth a call. */
const FEWEST_SESSIONS = 3;
const WORTH_OF_A_FAILURE = 3;

/** Groups the work that is not yet curated. An episode joins the first batch that it fits. */
export function batchesOf(all: Episode[], known: Known, curated: Set<string>): Batch[] {
  const episodes = all.filter(({ host }) => host !== RUNNER);
  const heldOut = episodes.filter((episode) => !wentWrong(episode) && !guideOf(episode, known));
  const history = traceHistory(episodes);
  const isWaiting = ({ episode, origin }: Trace) =>
    origin === episode && episode.request && !curated.has(episode.id);
  const free = new Set(history.traces.filter(isWaiting));

  const batches: Batch[] = [];
  for (const topicsOf of topicFinders(history, known)) {
    const byTopic = [...groupByEach(free, topicsOf)];
    for (const [topic, fitting] of byTopic.sort(([, a], [, b]) => b.length - a.length)) {
      const traces = fitting.filter((trace) => free.has(trace));
      const worth = worthOf(traces);
      if (worth === 0) continue;
      for (const trace of traces) free.delete(trace);
      const related = traces.map(({ episode }) => episode);
      batches.push({ topic, shown: sampleOf(related), related, heldOut, worth });
    }
  }
  return batches;
}

/** Zero where the work comes from too few sessions. */
function worthOf(traces: Trace[]): number {
  const sessions = sessionsOf(traces);
  const failures = count(traces, ({ episode }) => wentWrong(episode));
  if (sessions < (failures > 0 ? FEWEST_SHOWN : FEWEST_SESSIONS)) return 0;
  return sessions + WORTH_OF_A_FAILURE * failures;
}

/** The latest, one from a session: failures beside successes, and some left over for replay. */
function sampleOf(related: Episode[]): Episode[] {
  const wrongLast = related.toSorted((a, b) => Number(wentWrong(a)) - Number(wentWrong(b)));
  const latest = [...new Map(wrongLast.map((it) => [it.session, it])).values()];
  const size = Math.max(FEWEST_SHOWN, Math.min(MOST_SHOWN, latest.length - FEWEST_SESSIONS));
  const successes = latest.filter((episode) => !wentWrong(episode));
  const forFailures = Math.max(Math.floor(size / 2), size - successes.length);
  const failures = latest.filter(wentWrong).slice(-forFailures);
  return [...successes, ...failures].slice(-size);
}
