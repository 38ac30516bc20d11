export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

/** A turn must end while the token that opened it, good for 15 minutes, can still edit the board. */
export const MAX_TURN_SECONDS = 840;
