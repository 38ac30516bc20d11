/** A turn must end while the token that opened it, good for 15 minutes, can still edit the board. */
export const MAX_TURN_SECONDS = 840;
