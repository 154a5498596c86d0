/** An active skill as recall indexes it: a guide with no text, unless `details` says otherwise. */
export function entry(name, details = {}) {
  const { kind = 'guide', description = '', keywords, priority, steps = [], ...rest } = details;
  return {
    id: name,
    skill: { name, description, kind, state: 'active', version: 1, path: `/skills/${name}` },
    body: '',
    procedure: {
      format: 1,
      scope: 'global',
      triggers: { keywords, priority },
      parameters: [],
      steps,
    },
    requests: [],
    counterRequests: [],
    ...rest,
  };
}
