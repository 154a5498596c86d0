import type { Check } from './checks.ts';

/** A call's arguments by name, in their order. */
export type Signature = Record<string, Check>;

type Call = (...args: unknown[]) => unknown;

/** The names of the calls that take an argument and return a promise. */
type Checkable<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => Promise<unknown>
    ? Args extends []
      ? never
      : Name
    : never;
}[keyof Calls];

/** A new call does not compile until it has its signature. */
export type Signatures<Calls> = Record<Checkable<Calls>, Signature>;

export function checkArguments(call: string, signature: Signature, args: unknown[]): void {
  for (const [place, [name, check]] of Object.entries(signature).entries()) {
    check(args[place], `${call}(): ${name}`);
  }
}

/** The same calls, each of which first refuses an argument of the wrong type. */
export function checked<Calls extends object>(
  calls: Calls,
  signatures: Signatures<Calls>,
  prefix = '',
): Calls {
  const checking = Object.entries<Signature>(signatures).map(([name, signature]) => {
    const call = calls[name as keyof Calls] as Call;
    async function checkedCall(...args: unknown[]) {
      checkArguments(prefix + name, signature, args);
      return call(...args);
    }
    return [name, checkedCall];
  });
  return { ...calls, ...Object.fromEntries(checking) };
}
