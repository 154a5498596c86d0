import type { Approval } from '../../library/api/agent.ts';
import type { Surroundings } from './tool.ts';

export const NOT_APPROVED = 'The user has not approved this: ';

export async function requireApproval({ approve }: Surroundings, request: Approval): Promise<void> {
  if (await approve(request)) return;
  throw new Error(`${NOT_APPROVED}${request.target}\nDo without it, or say so.`);
}
