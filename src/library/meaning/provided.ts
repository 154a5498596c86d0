import type { Cosines } from '../../recall/meaning/spread.ts';
import { dot, lengthOf } from '../../recall/meaning/vectors.ts';
import { YARDSTICKS } from '../../recall/meaning/yardsticks.ts';
import { queryOf } from '../../recall/query.ts';
import { loadEmbeddings, saveEmbeddings } from '../../store/embeddings.ts';
import { loadSkills } from '../../store/skills.ts';
import { messageOf } from '../../text/error.ts';
import { endsOf, startOf } from '../../text/excerpt.ts';
import { contentId } from '../../text/hash.ts';
import { maskPrivate } from '../../text/private.ts';
import { slicesOf } from '../../text/tally.ts';
import { modelOf } from '../model.ts';
import type { Problem } from '../reports.ts';
import { loadView } from '../views.ts';
import { isUser, teamOf, type Workspace } from '../workspace.ts';

/** Meaning from a provider's model. Use it outside transactions. A failed call throws nothing. */
export interface Embedder {
  name: string;
  /** How many texts wait to be embedded. */
  backlog(): Promise<number>;
  /** Embeds the skills that are new or changed. What is done before a failure is kept. */
  catchUp(pace: Pace): Promise<Problem[]>;
  /** Nothing if the model fails or is late. */
  cosinesTo(request: string): Promise<Cosines | undefined>;
}

export type Pace = 'patiently' | 'briefly';

/** How long a command waits that can do without the answer. */
const DEADLINE_MS = 1500;
/** Small, so that a slow server answers in time, and the last of the daily cap is of use. */
const BATCH_SIZE = 32;
const TEXT_LENGTH = 1000;

const yardstickId = (place: number) => `yardstick ${place}`;

export function openEmbedder(workspace: Workspace, name: string): Embedder {
  const { store } = workspace;

  async function embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors = await modelOf(workspace, 'recall', name).embed(texts, signal);
    return vectors.map(unitVector);
  }

  async function waiting() {
    const bases = await loadEmbeddings(store, name, 'basis');
    return (await textsOf(workspace)).filter(({ skill, basis }) => bases.get(skill) !== basis);
  }

  async function embedWaiting(signal?: AbortSignal): Promise<void> {
    for (const batch of slicesOf(await waiting(), BATCH_SIZE)) {
      const texts = batch.map(({ text }) => startOf(maskPrivate(text), TEXT_LENGTH));
      const vectors = await embed(texts, signal);
      const embeddings = batch.map(({ skill, basis }, at) => {
        const vector = vectors[at];
        if (!vector || vectors.length > batch.length) throw new Error('it miscounted the texts');
        return { skill, basis, model: name, vector: new Uint8Array(vector.buffer) };
      });
      await saveEmbeddings(store, embeddings);
    }
  }

  async function catchUp(pace: Pace): Promise<Problem[]> {
    try {
      await embedWaiting(pace === 'briefly' ? AbortSignal.timeout(DEADLINE_MS) : undefined);
      return [];
    } catch (error) {
      const cause = `cannot embed skills until the next learn: ${messageOf(error)}`;
      return [{ path: name, cause }];
    }
  }

  async function cosinesTo(request: string): Promise<Cosines | undefined> {
    // Masked before it is cut into clauses, since half of an address would not be known for one.
    const { text } = queryOf(maskPrivate(endsOf(request, 2 * TEXT_LENGTH)));
    const shared = isUser(workspace)
      ? await loadEmbeddings(teamOf(workspace).store, name, 'vector')
      : [];
    const stored = new Map([...shared, ...(await loadEmbeddings(store, name, 'vector'))]);
    if (text === '' || stored.size <= YARDSTICKS.length) return undefined;
    const [asked] = await embed([text], AbortSignal.timeout(DEADLINE_MS)).catch(() => []);
    return asked && cosinesOf(asked, stored);
  }

  return { name, backlog: async () => (await waiting()).length, catchUp, cosinesTo };
}

/** The yardsticks come first, because no skill's vector is of use without them. */
async function textsOf(workspace: Workspace) {
  const { isExcluded } = await loadView(workspace);
  const active = await loadSkills(workspace.store, { state: 'active' });
  const skills = active
    .filter((skill) => !isExcluded(skill))
    .map(({ id, name, description }) => ({
      skill: id,
      text: `${name.replaceAll('-', ' ')}: ${description}`,
    }));
  const yardsticks = YARDSTICKS.map((text, place) => ({ skill: yardstickId(place), text }));
  return [...yardsticks, ...skills].map((it) => ({ ...it, basis: contentId(it.text) }));
}

function unitVector(numbers: number[]): Float32Array {
  const vector = new Float32Array(numbers);
  const length = lengthOf(vector) || 1;
  return vector.map((number) => number / length);
}

function cosinesOf(asked: Float32Array, stored: Map<string, Uint8Array>): Cosines {
  const skills = new Map<string, number>();
  for (const [id, bytes] of stored) {
    // The copy aligns the bytes.
    const vector = new Float32Array(new Uint8Array(bytes).buffer);
    if (vector.length === asked.length) skills.set(id, dot(vector, asked));
  }
  return { skills, yardsticks: YARDSTICKS.flatMap((_, at) => skills.get(yardstickId(at)) ?? []) };
}
