import type { DoctorReport, Finding } from '../../library/doctor/report.ts';
import type { Section } from '../output.ts';
import { accent, fields, section } from './layout.ts';

export function view({ findings }: DoctorReport): Section[] {
  const hosts = [...new Set(findings.map(({ host }) => host))];
  return hosts.map((host) => {
    const rows = findings.filter((finding) => finding.host === host).flatMap(rowsOf);
    return section(host ?? 'Wonted', fields(rows));
  });
}

function rowsOf({ status, check, detail, next }: Finding): [string, string | undefined][] {
  const label = (status === 'fault' ? 'FAULT' : status).padEnd('FAULT'.length);
  return [
    [`${label} ${check}`, detail],
    ['', next && accent(next)],
  ];
}
