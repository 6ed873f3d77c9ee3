// What the game calls.
import { CLIP_END } from "./actor";
import { actorOf, complain } from "./engine";
import type { Target } from "./engine";
import type { PlayOptions, Playback } from "./motion";

export type { PlayOptions, Playback };
type Vector = { x: number; y: number; z?: number; w?: number };
type Tint = { r: number; g: number; b: number; a: number };

export const SpriteFx = {
    /** Emitted on the node, with the clip's name, when a clip reaches its end. */
    CLIP_END,

    /** Starts a clip of the sprite's material, over any others that are playing. */
    play(target: Target, clip: string, options: PlayOptions = {}): Playback | null {
        const playback = actorOf(target)?.play(clip, options) ?? null;
        if (!playback) complain(target, `its material has no clip "${clip}"`);
        return playback;
    },

    /** Stops one clip, or all of them, in `blendOut` seconds. */
    stop(target: Target, clip?: string, blendOut?: number): void {
        actorOf(target)?.stop(clip, blendOut);
    },

    /** Gives this sprite a value of its own. With null, it has the material's again. */
    set(target: Target, property: string, value: number | readonly number[] | Vector | Tint | null): void {
        const numbers = value === null || typeof value === "number" ? value : componentsOf(value);
        if (!actorOf(target)?.set(property, numbers))
            complain(target, `its material has no number or vector "${property}"`);
    },
};

function componentsOf(value: readonly number[] | Vector | Tint): readonly number[] {
    if ("r" in value) return [value.r / 255, value.g / 255, value.b / 255, value.a / 255];
    if (!("x" in value)) return value;
    return [value.x, value.y, value.z, value.w].filter((number): number is number => number !== undefined);
}
