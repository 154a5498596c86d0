import type { LastLearn } from '../../hook/background.ts';
import type { HookError } from '../../hook/logs.ts';

export interface DoctorReport {
  /** False if any finding is a fault. */
  ok: boolean;
  findings: Finding[];
  /** The latest first. */
  hookErrors: HookError[];
  /** The last one that a hook started. */
  lastLearn?: LastLearn;
}

export interface Finding extends Result {
  /** The host's title. Without one it concerns Wonted itself. */
  host?: string;
  check: string;
}

export interface Result {
  status: 'ok' | 'note' | 'fault';
  detail: string;
  /** What to do about it. Every fault has one. */
  next?: string;
}

export const ok = (detail: string): Result => ({ status: 'ok', detail });
export const note = (detail: string, next?: string): Result => ({ status: 'note', detail, next });
export const fault = (detail: string, next: string): Result => ({ status: 'fault', detail, next });
