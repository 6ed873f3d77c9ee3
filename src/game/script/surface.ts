// A material, shared or one sprite's own, and what this script has laid over its values.
import { Effect, largest, table } from "./effect";
import type { Property } from "./effect";
import { clipsOf, driversOf } from "./motion";
import type { Clip, Driver, MotionData, Subject } from "./motion";

/** The game's time in seconds, and the count of frames drawn. */
export const clock = { time: 0, frame: 0 };

/** A property's value in the form that its uniform holds. */
export const asUniform = (property: Property, number: number, index: number): number =>
    property.isLinear && index < 3 ? number * number : number;

export abstract class Surface {
    readonly drivers: Driver[];
    readonly clips: Clip[];
    /** The properties that the game has set on it. Their drivers leave them alone. */
    readonly claimed = table<boolean>();
    /** For a sprite's own material: whether it shows the shared one's values, wherever it has not been given others. */
    follows = false;
    /** Whether the engine sees to that. */
    inherits = false;
    /** Whether it was made from another material than the sprite's, as the exported component's is. */
    isForeign = false;
    /** For a shared material: whether any has followed it that does not inherit. */
    isCopied = false;
    /** `under` is by pass, since each may have a value of its own. */
    private readonly covers = table<{ under: number[][]; written: number[] }>();
    private readonly magnitudes: number[] = [];
    private measuredFrame = -1;
    private changes = 0;
    private drivenFrame = -2;
    private startTime = 0;

    constructor(
        readonly effect: Effect,
        motion: MotionData | undefined,
    ) {
        this.drivers = motion ? driversOf(motion).filter((driver) => effect.properties[driver.name]) : [];
        this.clips = motion ? clipsOf(motion) : [];
    }

    /** From `pass` if that has the property, and otherwise from the first that does. */
    abstract read(property: Property, pass?: number): number[];
    /** To `pass`, or with none to every pass. Unseen by `noteSet`. */
    abstract write(property: Property, numbers: number[], pass?: number): void;
    /** Calls the engine's own `setProperty` with these arguments. */
    abstract repeat(call: unknown[]): void;

    /** To be told just before a `setProperty` of the game's, which may be for one pass only. */
    noteSet(name: string): void {
        const property = this.effect.properties[name];
        if (property) this.uncover(property, this);
        this.claimed[name] = true;
        this.forgetWritten();
    }

    forgetWritten(): void {
        for (const name in this.covers) this.covers[name]?.written.splice(0);
    }

    /** What the property would be without `cover`. */
    value(property: Property, pass = 0): number[] {
        return this.covers[property.name]?.under[pass] ?? this.read(property, pass);
    }

    cover(property: Property, numbers: number[]): void {
        let cover = this.covers[property.name];
        if (!cover) {
            cover = this.covers[property.name] = { under: [], written: [] };
            for (let pass = 0; pass < this.effect.passCount; pass++) cover.under[pass] = this.read(property, pass);
        }
        let isSame = true;
        for (let index = 0; index < property.count; index++) {
            if (cover.written[index] !== numbers[index]) isSame = false;
            cover.written[index] = numbers[index];
        }
        if (!isSame) this.write(property, cover.written);
    }

    /** `source` is the material whose value is to show again: this one, or the shared one. */
    uncover(property: Property, source: Surface): void {
        if (!this.covers[property.name]) return;
        for (let pass = 0; pass < this.effect.passCount; pass++) {
            this.write(property, source.value(property, pass), pass);
        }
        this.covers[property.name] = undefined;
        if (source !== this) this.inherit?.(property);
    }

    protected inherit?(property: Property): void;

    /** Reads the properties that the effect grows with, once a frame. Returns a number that changes when they do. */
    measure(): number {
        if (this.measuredFrame === clock.frame) return this.changes;
        this.measuredFrame = clock.frame;
        for (let index = 0; index < this.effect.growth.length; index++) {
            const { property, pass } = this.effect.growth[index];
            const magnitude = largest(this.value(property, pass));
            if (magnitude !== this.magnitudes[index]) this.changes++;
            this.magnitudes[index] = magnitude;
        }
        return this.changes;
    }

    /** The size of the property in one of the effect's growth terms. */
    magnitude(term: number): number {
        this.measure();
        return this.magnitudes[term];
    }

    isDriving(name: string): boolean {
        return !this.claimed[name] && this.drivers.some((driver) => driver.isShared && driver.name === name);
    }

    /** Once a frame. The drivers' time starts when the material comes into view. */
    drive(subject: Subject): void {
        if (this.drivenFrame === clock.frame) return;
        if (this.drivenFrame < clock.frame - 1) this.startTime = clock.time;
        this.drivenFrame = clock.frame;
        for (const driver of this.drivers) {
            if (!driver.isShared || this.claimed[driver.name]) continue;
            const property = this.effect.properties[driver.name]!;
            const numbers = driver.numbers(clock.time - this.startTime, subject);
            const value = this.read(property);
            for (let index = 0; index < property.count && index < numbers.length; index++) {
                value[index] = asUniform(property, numbers[index], index);
            }
            this.write(property, value);
        }
    }
}
