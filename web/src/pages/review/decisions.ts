import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { type ApiError, call } from '../../api/client.ts';
import { queryClient } from '../../api/hooks.ts';
import { useNotify } from '../../components/notify.ts';

export interface Decision {
  verdict: 'approve' | 'dismiss';
  /** What its button said. */
  label: string;
  name: string;
  revision: string;
}

interface Held {
  /** The server's. There is none if the decision did not reach it. */
  id: Promise<string | undefined>;
  timer: number;
}

const UNDO_MS = 6000;

/**
 * The server holds a decision before it applies it. So a slip that is taken back has never
 * happened: no agent saw the skill, and nothing was merged or archived.
 */
export function useDecisions() {
  const notify = useNotify();
  const held = useRef(new Map<Decision, Held>()).current;
  const [unsettled, setUnsettled] = useState<Decision[]>([]);
  const [last, setLast] = useState<Decision>();

  /** Ends the offer to take it back, and gives its id. */
  function release(decision: Decision) {
    const { id, timer } = held.get(decision) ?? {};
    clearTimeout(timer);
    held.delete(decision);
    setLast([...held.keys()].at(-1));
    return id;
  }

  function settle(decision: Decision) {
    setUnsettled((all) => all.filter((it) => it !== decision));
  }

  function decide(decision: Decision) {
    const { verdict, name, revision } = decision;
    const id = call('POST /decisions', { verdict, name, revision }).catch((error) => {
      notify.failed(error);
      void takeBack(decision);
      return undefined;
    });
    held.set(decision, { id, timer: window.setTimeout(() => confirm(decision), UNDO_MS) });
    setLast(decision);
    setUnsettled((all) => [...all, decision]);
  }

  async function takeBack(decision: Decision) {
    settle(decision);
    const id = await release(decision);
    if (id) await call('DELETE /decisions/:id', { id }).catch(notify.failed);
  }

  async function confirm(decision: Decision) {
    const id = await release(decision);
    if (id) await call('POST /decisions/:id/confirm', { id }).catch(tellOfRefusal);
    await queryClient.invalidateQueries();
    settle(decision);
  }

  /** A server that was stopped has applied what it held. */
  function tellOfRefusal(error: ApiError) {
    if (error.code !== 'stopped') notify.failed(error);
  }

  const confirmAll = useEffectEvent(() => {
    for (const decision of held.keys()) void confirm(decision);
  });
  useEffect(() => () => confirmAll(), []);

  return {
    /** The latest that can still be taken back. */
    last,
    isDecided: (name: string) => unsettled.some((it) => it.name === name),
    decide,
    takeBack,
  };
}
