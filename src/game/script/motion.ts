// The drivers and clips of a material. They come in a script of their own, as its preset stores them.
import { numbersOf } from "./effect";
import { easeIn, easeInOut, easeOut, hold, keyframes, lerp, linear, pingPong, wrap } from "./formulas";
import { saw, sine, square, triangle } from "./formulas";
import type { Key } from "./formulas";

interface KeyData {
    time: number;
    value: unknown;
    ease: keyof typeof EASES;
}

type DriverData =
    | { kind: "clock"; scale: number; offset: number; wrap?: number }
    | { kind: "wave"; shape: keyof typeof SHAPES; from: unknown; to: unknown; period: number; phase: number }
    | { kind: "keyframes"; keys: KeyData[]; repeat: string }
    | { kind: "size"; of: SizeOf; axis?: number; inverse: boolean }
    | { kind: "node-color" };

export interface MotionData {
    drivers: Record<string, DriverData>;
    clips: Record<string, { keys: Record<string, KeyData[]>; end: string }>;
}

export type SizeOf = "sprite" | "node" | "canvas";

/** What drivers read of a sprite. */
export interface Subject {
    size(of: SizeOf): { width: number; height: number };
    tint(): number[];
}

export interface Driver {
    name: string;
    /** Whether it gives every sprite the same. */
    isShared: boolean;
    numbers(time: number, subject: Subject): number[];
}

export interface Clip {
    name: string;
    curves: { name: string; keys: Key[] }[];
    length: number;
    end: string;
}

export interface PlayOptions {
    /** 1 by default. Below 0, the clip plays backwards from its end. */
    speed?: number;
    /** Seconds in which the clip takes over from what was shown. */
    blendIn?: number;
    /** Seconds in which it gives way again, once it has ended or is stopped. */
    blendOut?: number;
    /** Called when the clip reaches its end: not when it is stopped, and never for one that repeats. */
    onEnd?: () => void;
}

const EASES = { linear, in: easeIn, out: easeOut, "in-out": easeInOut, hold };
const SHAPES = { sine, triangle, square, saw };

const keysOf = (keys: KeyData[]): Key[] =>
    keys.map(({ time, value, ease }) => ({ time, value: numbersOf(value), ease: EASES[ease] }));

function repeated(time: number, length: number, repeat: string): number {
    // The usual case, spared a remainder, which is slow.
    if (time >= 0 && time < length) return time;
    if (length > 0 && repeat === "loop") return wrap(time, length);
    return length > 0 && repeat === "ping-pong" ? pingPong(time, length) : time;
}

function formulaOf(data: DriverData): Driver["numbers"] {
    switch (data.kind) {
        case "clock":
            return (time) => {
                const value = time * data.scale + data.offset;
                return new Array<number>(4).fill(data.wrap && data.wrap > 0 ? wrap(value, data.wrap) : value);
            };
        case "wave": {
            const to = numbersOf(data.to);
            const from = numbersOf(data.from).slice(0, to.length);
            return (time) => {
                const amount = SHAPES[data.shape]((data.period > 0 ? time / data.period : 0) + data.phase);
                return from.map((start, index) => lerp(start, to[index], amount));
            };
        }
        case "keyframes": {
            const keys = keysOf(data.keys);
            return (time) => keyframes(keys, repeated(time, keys[keys.length - 1].time, data.repeat));
        }
        case "size":
            return (_time, subject) => {
                const { width, height } = subject.size(data.of);
                const sizes = [width, height, 1 / width, 1 / height];
                const first = (data.inverse ? 2 : 0) + Math.min(data.axis ?? 0, 1);
                return sizes.slice(first).concat(sizes.slice(0, first));
            };
        case "node-color":
            return (_time, subject) => subject.tint();
    }
}

export function driversOf({ drivers }: MotionData): Driver[] {
    return Object.keys(drivers).map((name) => {
        const data = drivers[name];
        const isShared = data.kind === "size" ? data.of === "canvas" : data.kind !== "node-color";
        return { name, isShared, numbers: formulaOf(data) };
    });
}

export function clipsOf({ clips }: MotionData): Clip[] {
    return Object.keys(clips).map((name) => {
        const { keys, end } = clips[name];
        const curves = Object.keys(keys).map((property) => ({ name: property, keys: keysOf(keys[property]) }));
        const length = curves.reduce((most, curve) => Math.max(most, curve.keys[curve.keys.length - 1].time), 0);
        return { name, curves, length, end };
    });
}

/** A clip as it plays on one sprite. */
export class Playback {
    speed: number;
    /** Seconds into the clip. */
    time: number;
    /** From 0 to 1, how much of the clip shows. */
    weight: number;
    /** False once it has ended or been stopped. */
    isPlaying = true;
    /** The change of weight in a second. */
    private fade: number;
    private isShown = false;

    constructor(
        readonly clip: Clip,
        readonly options: PlayOptions,
    ) {
        const { speed = 1, blendIn = 0 } = options;
        this.speed = speed;
        this.time = speed < 0 ? clip.length : 0;
        this.weight = blendIn > 0 ? 0 : 1;
        this.fade = blendIn > 0 ? 1 / blendIn : 0;
    }

    get isGone(): boolean {
        return this.weight <= 0 && this.fade < 0;
    }

    stop(blendOut: number = this.options.blendOut ?? 0): void {
        this.isPlaying = false;
        this.fade = blendOut > 0 ? -1 / blendOut : -1;
        if (!(blendOut > 0)) this.weight = 0;
    }

    /** Returns whether it has just ended. Its first key is drawn before any time passes. */
    advance(seconds: number): boolean {
        if (!this.isShown) return false;
        const { length, end } = this.clip;
        this.weight = Math.min(Math.max(this.weight + this.fade * seconds, 0), 1);
        this.time += seconds * this.speed;
        if (end === "loop") this.time = repeated(this.time, length, end);
        if (end === "loop" || end === "ping-pong") return false;
        const isOver = this.speed < 0 ? this.time <= 0 : this.time >= length;
        this.time = Math.min(Math.max(this.time, 0), length);
        if (!isOver || !this.isPlaying) return false;
        this.isPlaying = false;
        if (end !== "hold") this.stop();
        return true;
    }

    /** The numbers to draw for one of the clip's curves. */
    show(keys: Key[]): number[] {
        return keyframes(keys, repeated(this.time, this.clip.length, this.clip.end));
    }

    markShown(): void {
        this.isShown = true;
    }
}
