import type { LastLearn } from '../../hook/background.ts';
import { hookPath } from '../../hook/files.ts';
import { readLog } from '../../hook/logs.ts';
import type { UserPlaces } from '../../hosts/host.ts';
import { parseOrUndefined } from '../../hosts/json.ts';
import { readOwn } from '../../store/own-files.ts';
import { messageOf } from '../../text/error.ts';
import { hostNamed } from '../install/machine.ts';
import { readManifest } from '../install/manifest.ts';
import type { Workspace } from '../workspace.ts';
import { HOST_CHECKS, reinstall } from './host-checks.ts';
import { OWN_CHECKS } from './own-checks.ts';
import { type DoctorReport, type Finding, fault, type Result } from './report.ts';
import { readWiring } from './wiring.ts';

const SHOWN_ERRORS = 5;

/** Tries every link between the hosts and the library, and changes nothing. */
export async function doctor(workspace: Workspace, user: UserPlaces): Promise<DoctorReport> {
  const manifest = readManifest(workspace);
  const findings: Finding[] = [];
  for (const [name, installed] of Object.entries(manifest.hosts)) {
    const wiring = await readWiring(workspace, user, hostNamed(name), installed);
    const found = await runChecks(HOST_CHECKS, wiring, reinstall(wiring));
    findings.push(...found.map((finding) => ({ host: wiring.host.title, ...finding })));
  }

  const logs = hookLogs(workspace.folder);
  const home = { workspace, user, manifest, ...logs };
  findings.push(...(await runChecks(OWN_CHECKS, home, 'Mend it, then: wonted doctor')));
  return { ok: findings.every(({ status }) => status !== 'fault'), findings, ...logs };
}

async function runChecks<Subject>(
  checks: Record<string, (subject: Subject) => Result[] | Promise<Result[]>>,
  subject: Subject,
  afterError: string,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [check, examine] of Object.entries(checks)) {
    try {
      findings.push(...(await examine(subject)).map((result) => ({ check, ...result })));
    } catch (error) {
      findings.push({ check, ...fault(`It failed: ${messageOf(error)}`, afterError) });
    }
  }
  return findings;
}

function hookLogs(home: string): Pick<DoctorReport, 'hookErrors' | 'lastLearn'> {
  const lastLearn = parseOrUndefined(readOwn(hookPath(home, 'last-learn.json'))) as LastLearn;
  return { hookErrors: readLog(home, 'errors').slice(-SHOWN_ERRORS).reverse(), lastLearn };
}
