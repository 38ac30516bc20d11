import type { Message } from './message.js';
import { text } from './parts.js';

export function noticeView(sentence: string): Message {
  return { components: [text(sentence)] };
}
