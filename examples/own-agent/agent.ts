import { randomUUID } from 'node:crypto';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs, wrapLanguageModel } from 'ai';
import { open } from 'wonted';
import { shopTools } from './shop.ts';

const [user, prompt] = process.argv.slice(2);
const { MODEL, MODEL_URL: baseURL, MODEL_KEY: apiKey } = process.env;
if (!user || !prompt || !MODEL || !baseURL) {
  console.error('Usage: MODEL=NAME MODEL_URL=URL node agent.ts USER "refund order A1042"');
  process.exit(2);
}
const model = createOpenAICompatible({ name: 'shop', baseURL, apiKey })(MODEL);

const wonted = await open();
const { middleware, tools, report } = await wonted.forConversation({ user, id: randomUUID() });
const { text, finishReason } = await generateText({
  model: wrapLanguageModel({ model, middleware }),
  tools: { ...shopTools, ...tools },
  stopWhen: stepCountIs(10),
  prompt,
});
if (finishReason !== 'stop') await report({ success: false });
await wonted.close();

console.log(text);
