import type { Part } from '../../library/api/middleware.ts';

/** Passes a stream on unchanged, and hands over the whole answer before its last part. */
export function watchAnswer(onAnswer: (parts: Part[]) => Promise<void>) {
  const calls: Part[] = [];
  let text = '';
  return new TransformStream<Part, Part>({
    async transform(part, controller) {
      if (part.type === 'text-delta') text += part.delta;
      if (part.type === 'tool-call' || part.type === 'tool-result') calls.push(part);
      if (part.type === 'finish') await onAnswer([{ type: 'text', text }, ...calls]);
      controller.enqueue(part);
    },
  });
}
