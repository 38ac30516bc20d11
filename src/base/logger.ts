/** Takes a message alone, or details and then a message, as pino does. */
interface LogMethod {
  (message: string): void;
  (details: object, message: string): void;
}

/** What the game needs of a logger. Both pino and `console` fit. */
export interface Logger {
  readonly debug: LogMethod;
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}
