import type { Entry, ToolUse } from '../episode/entry.ts';
import type { Status } from '../episode/episode.ts';
import type { StepReport } from '../library/api/run.ts';
import { endsOf } from '../text/excerpt.ts';

const OUTPUT_LENGTH = 2000;
const STATUSES: Partial<Record<StepReport['status'], Status>> = {
  done: 'ok',
  failed: 'failed',
  stopped: 'blocked',
};

/** What a run has done: as steps for its report, and as entries for its episode. */
export class Journal {
  readonly steps: StepReport[] = [];
  readonly entries: Entry[] = [];
  /** How many steps may have changed something, and so must not be taken again. */
  changes = 0;
  readonly #onStep?: (step: StepReport) => void;

  constructor(onStep?: (step: StepReport) => void) {
    this.#onStep = onStep;
  }

  add({ output = '', ...rest }: StepReport, use?: ToolUse): void {
    const step = { ...rest, output: endsOf(output, OUTPUT_LENGTH) || undefined };
    this.steps.push(step);
    this.#onStep?.(step);

    const status = STATUSES[step.status];
    if (!use || !status) return;
    const id = String(this.steps.length);
    this.entries.push({ kind: 'call', id, uses: [use] }, { kind: 'result', id, status, output });
  }
}
