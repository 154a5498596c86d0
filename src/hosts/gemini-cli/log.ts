import { type JsonObject, objectOf, objectsOf } from '../json.ts';

/** Replays the lines of a session's file. An old file is a single line of this kind. */
export class Log {
  readonly header: JsonObject = {};
  readonly messages: JsonObject[] = [];
  readonly #places = new Map<unknown, number>();

  apply(record: JsonObject): void {
    if ('$rewindTo' in record) this.#cutAt(this.#places.get(record.$rewindTo));
    else if ('$set' in record) this.#set(objectOf(record.$set));
    else if ('sessionId' in record) this.#set(record);
    else if ('id' in record) this.#put(record);
  }

  #set({ messages, ...header }: JsonObject): void {
    Object.assign(this.header, header);
    if (!Array.isArray(messages)) return;
    this.#cutAt(0);
    for (const message of objectsOf(messages)) this.#put(message);
  }

  /** A message is written again, under the same id, as its calls finish. */
  #put(message: JsonObject): void {
    const place = this.#places.get(message.id) ?? this.messages.length;
    this.#places.set(message.id, place);
    this.messages[place] = message;
  }

  #cutAt(place = this.messages.length): void {
    for (const { id } of this.messages.splice(place)) this.#places.delete(id);
  }
}
