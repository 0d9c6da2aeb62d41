/* What commands that also work without a game load only when they are given one. */

export { characterId } from "../game/seats.ts";
export { inGame } from "./play.ts";
