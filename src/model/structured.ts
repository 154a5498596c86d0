import type { JSONSchema7, LanguageModelV3Middleware } from '@ai-sdk/provider';
import { en } from 'zod/locales';
import * as z from 'zod/mini';

/** The schema also goes as text, because some servers neither enforce it nor show it. */
export function askingFor(shape: z.ZodMiniType): LanguageModelV3Middleware {
  const schema = z.toJSONSchema(shape, { target: 'draft-7', io: 'input' }) as JSONSchema7;
  const content = `Answer with only JSON that meets this schema:\n${JSON.stringify(schema)}`;
  return {
    specificationVersion: 'v3',
    async transformParams({ params }) {
      const given = params.prompt.flatMap((it) => (it.role === 'system' ? it.content : []));
      const talk = params.prompt.filter(({ role }) => role !== 'system');
      return {
        ...params,
        prompt: [{ role: 'system', content: [...given, content].join('\n\n') }, ...talk],
        responseFormat: { type: 'json', schema },
      };
    },
  };
}

/** Models like to put a code fence or a sentence around the object. */
export function readAnswer<Value>(text: string, shape: z.ZodMiniType<Value>) {
  let value: unknown;
  try {
    value = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    value = text;
  }
  return checkShape(value, shape);
}

/** Its errors are in words that a model can act on, which `zod/mini` lacks by itself. */
export function checkShape<Value>(value: unknown, shape: z.ZodMiniType<Value>) {
  return z.safeParse(shape, value, { error: en().localeError });
}
