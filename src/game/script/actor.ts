// One Sprite or Label that this script looks after. Its values come in layers: material, drivers, `set`, clips.
import { SPRITE_VALUES, largest } from "./effect";
import type { Effect, Property } from "./effect";
import { lerp } from "./formulas";
import { framing } from "./framing";
import { Playback } from "./motion";
import type { PlayOptions, SizeOf, Subject } from "./motion";
import { asUniform, clock } from "./surface";
import type { Surface } from "./surface";

/** A property that has, or had, a value of this sprite's own. */
interface Track {
    property: Property;
    /** What the game gave to `set`. */
    held: number[] | null;
    value: number[];
    isActive: boolean;
}

export const CLIP_END = "spritefx-clip-end";
/** In a vertex, leaves a value to the material. */
const UNSET = -1e30;
/** The frame's edge fades over one pixel. */
const SOFT_EDGE = 1;

/** Those that need work before each frame. A still sprite whose frame travels in its vertices needs none. */
const busy: Actor[] = [];

export abstract class Actor implements Subject {
    shared: Surface | null = null;
    own: Surface | null = null;
    /** That of the material which is drawn. */
    effect: Effect | null = null;
    /** Whether the frame and the `PerSprite` values travel in the vertices. */
    isWide = false;
    isBusy = false;
    plays: Playback[] = [];
    protected readonly values = new Array<number>(SPRITE_VALUES).fill(UNSET);
    protected areValuesStale = true;
    protected isMeshStale = true;
    private tracks: Track[] = [];
    private longest = 0;
    private grown = 0;
    /** What the shared material's `measure` gave when the growth was last checked, or -1. */
    private measured = -1;

    abstract isValid(): boolean;
    abstract isActive(): boolean;
    abstract size(of: SizeOf): { width: number; height: number };
    abstract tint(): number[];
    abstract emit(event: string, clip: string): void;
    protected abstract canWiden(): boolean;
    /** Does now the packing and typesetting that the engine would do as it draws. */
    protected abstract settle(): void;
    /** Fills `framing`, unless there is nothing to show. */
    protected abstract describe(): boolean;
    protected abstract worldMatrix(): ArrayLike<number>;
    /** Gives the sprite a material of its own, or takes back one that was made here and is no longer needed. */
    protected abstract keepOwnMaterial(isNeeded: boolean): void;

    /** To be told whenever the sprite's materials change. */
    wear(shared: Surface | null, own: Surface | null): void {
        const effect = (own ?? shared)?.effect ?? null;
        if (shared !== this.shared || effect !== this.effect) {
            this.stop(undefined, 0);
            this.tracks = [];
            this.values.fill(UNSET);
            this.areValuesStale = true;
        }
        this.shared = shared;
        this.own = own;
        this.effect = effect;
        this.isWide = !!effect?.hasFrame && this.canWiden();
        this.isMeshStale = true;
        this.measured = -1;
        if (shared && own?.follows && !own.inherits) shared.isCopied = true;
        this.wake();
    }

    wake(): void {
        if (!this.isBusy && this.shared) busy.push(this);
        this.isBusy = this.isBusy || !!this.shared;
    }

    play(name: string, options: PlayOptions): Playback | null {
        const clip = this.shared?.clips.find((known) => known.name === name);
        if (!clip) return null;
        this.stop(name, options.blendIn ?? 0);
        const playback = new Playback(clip, options);
        this.plays = this.plays.concat(playback);
        this.wake();
        return playback;
    }

    stop(name: string | undefined, blendOut: number | undefined): void {
        for (const playback of this.plays) {
            if (!playback.isGone && (name === undefined || playback.clip.name === name)) playback.stop(blendOut);
        }
    }

    /** Returns whether the effect has the property. */
    set(name: string, value: number | readonly number[] | null): boolean {
        const track = this.track(name);
        if (!track) return false;
        if (typeof value === "number" && track.held?.length === 1) track.held[0] = value;
        else track.held = value === null ? null : ([] as number[]).concat(value);
        // Many sprites may get a value in every frame, so the usual case skips `step`.
        if (track.held?.length === track.property.count && this.travels(track) && this.plays.length === 0) {
            this.lay(track, track.held, 1);
            this.fillValues(track);
        } else {
            this.wake();
        }
        return true;
    }

    /** Works out this frame's values, and returns whether the next frame needs that too. */
    step(): boolean {
        const { shared, effect } = this;
        if (!shared || !effect) return false;
        const needsUniforms = effect.hasFrame && !this.isWide;
        const isMoving = needsUniforms || shared.drivers.length > 0 || this.plays.length > 0;
        if (!isMoving && this.tracks.length === 0) return false;
        if (!this.isActive()) return true;

        this.mix(shared);
        let needsMaterial = needsUniforms;
        for (let index = 0; index < this.tracks.length; index++) {
            const track = this.tracks[index];
            if (this.travels(track)) this.fillValues(track);
            else if (track.isActive) needsMaterial = true;
        }
        this.keepOwnMaterial(needsMaterial);
        const own = this.own;
        if (own) this.fillMaterial(own, shared);
        if (own && needsUniforms) {
            this.settle();
            if (!this.solve()) return true;
            framing.writeUniforms(this.worldMatrix(), (name, numbers) => own.cover(effect.properties[name]!, numbers));
        }
        return isMoving || needsMaterial || (!!own?.follows && !own.inherits);
    }

    /** Whether the vertices must be laid out again. */
    protected isOutgrown(): boolean {
        if (!this.isMeshStale) this.renewGrowth();
        return this.isMeshStale;
    }

    protected solve(): boolean {
        if (!this.describe()) return false;
        const longest = framing.longest;
        if (longest !== this.longest) this.measured = -1;
        this.longest = longest;
        this.renewGrowth();
        framing.solve(this.effect!.space, this.grown);
        return true;
    }

    private renewGrowth(): void {
        const changes = this.shared!.measure();
        if (changes === this.measured && !this.own) return;
        this.measured = changes;
        const grown = this.growth();
        if (grown !== this.grown) this.isMeshStale = true;
        this.grown = grown;
    }

    private mix(shared: Surface): void {
        // Creator compiles `for of` into calls, so the loops that run for every sprite count instead.
        const { plays } = this;
        for (let index = 0; index < this.tracks.length; index++) this.tracks[index].isActive = false;
        if (shared.drivers.length > 0 && !this.own?.isForeign) {
            shared.drive(this);
            for (const driver of shared.drivers) {
                if (driver.isShared || shared.claimed[driver.name] || this.own?.claimed[driver.name]) continue;
                this.lay(this.track(driver.name), driver.numbers(0, this), 1);
            }
        }
        for (let index = 0; index < this.tracks.length; index++) {
            const track = this.tracks[index];
            if (track.held) this.lay(track, track.held, 1);
        }
        let hasGone = false;
        for (let index = 0; index < plays.length; index++) {
            const playback = plays[index];
            const curves = playback.clip.curves;
            playback.markShown();
            hasGone = hasGone || playback.isGone;
            for (let curve = 0; curve < curves.length && !playback.isGone; curve++) {
                this.lay(this.track(curves[curve].name), playback.show(curves[curve].keys), playback.weight);
            }
        }
        if (hasGone) this.plays = this.plays.filter((playback) => !playback.isGone);
    }

    /** Blends `numbers` over the layers below. */
    private lay(track: Track | null, numbers: number[], weight: number): void {
        if (!track) return;
        const { property, value } = track;
        if (!track.isActive && (weight < 1 || numbers.length < property.count)) {
            const below = this.source(property).value(property);
            for (let index = 0; index < property.count; index++) value[index] = below[index];
        }
        track.isActive = true;
        for (let index = 0; index < property.count && index < numbers.length; index++) {
            const number = asUniform(property, numbers[index], index);
            value[index] = weight < 1 ? lerp(value[index], number, weight) : number;
        }
    }

    /** Whether it has a place in the vertices. */
    private travels(track: Track): boolean {
        return this.isWide && track.property.slot >= 0;
    }

    private fillValues({ property, value, isActive }: Track): void {
        for (let index = 0; index < property.count; index++) {
            this.values[property.slot + index] = isActive ? value[index] : UNSET;
        }
        this.areValuesStale = true;
        if (property.grows) this.measured = -1;
    }

    private fillMaterial(own: Surface, shared: Surface): void {
        for (const track of this.tracks) {
            const { property } = track;
            if (track.isActive && !this.travels(track)) own.cover(property, track.value);
            else own.uncover(property, this.source(property));
        }
        if (own.inherits || own.isForeign) return;
        for (const { name } of shared.drivers) {
            const property = shared.effect.properties[name]!;
            if (shared.isDriving(name) && !own.claimed[name] && !this.activeTrack(property)) {
                own.write(property, shared.read(property));
            }
        }
    }

    /** The material that has the say on a property. */
    private source({ name }: Property): Surface {
        const own = this.own;
        const shared = this.shared!;
        if (!own) return shared;
        if (own.isForeign || own.claimed[name]) return own;
        return own.follows || shared.isDriving(name) ? shared : own;
    }

    /** In pixels of the image: the most that any pass asks for. */
    private growth(): number {
        const terms = this.effect!.growth;
        let most = 0;
        let sum = 0;
        for (let index = 0; index < terms.length; index++) {
            const { property, pass, factor, isShare } = terms[index];
            if (index === 0 || terms[index - 1].pass !== pass) sum = SOFT_EDGE;
            const track = this.activeTrack(property);
            const size = track ? largest(track.value) : this.source(property).magnitude(index);
            sum += factor * size * (isShare ? this.longest : 1);
            most = Math.max(most, sum);
        }
        // An edge between pixels would be smoothed by antialiasing.
        return Math.ceil(most);
    }

    private activeTrack(property: Property): Track | null {
        for (let index = 0; index < this.tracks.length; index++) {
            const track = this.tracks[index];
            if (track.property === property && track.isActive) return track;
        }
        return null;
    }

    private track(name: string): Track | null {
        for (let index = 0; index < this.tracks.length; index++) {
            const track = this.tracks[index];
            if (track.property.name === name) return track;
        }
        const property = this.effect?.properties[name];
        if (!property) return null;
        // A list that is pushed to reserves room for many more, and a thousand sprites' lists then overflow the cache.
        const track = { property, held: null, value: new Array<number>(property.count).fill(0), isActive: false };
        this.tracks = this.tracks.concat(track);
        return track;
    }
}

/** Lets the game's time pass, and tells the game of the clips that end. */
export function advance(seconds: number): void {
    clock.time += seconds;
    const ended: [Actor, Playback][] = [];
    for (let index = 0; index < busy.length; index++) {
        const actor = busy[index];
        if (actor.plays.length === 0 || !actor.isValid() || !actor.isActive()) continue;
        for (let play = 0; play < actor.plays.length; play++) {
            if (actor.plays[play].advance(seconds)) ended.push([actor, actor.plays[play]]);
        }
    }
    for (const [actor, { clip, options }] of ended) {
        options.onEnd?.();
        actor.emit(CLIP_END, clip.name);
    }
}

/** Runs after every script, tween and animation, and so sees each node as it is about to be drawn. */
export function beforeDraw(): void {
    clock.frame++;
    let kept = 0;
    for (let index = 0; index < busy.length; index++) {
        const actor = busy[index];
        actor.isBusy = actor.isValid() && actor.step();
        if (actor.isBusy) busy[kept++] = actor;
    }
    busy.length = kept;
}

/** For the editor, where nothing is played. It lets go of the sprites, which `busy` would keep for ever. */
export function beforeStillDraw(): void {
    clock.frame++;
    for (const actor of busy) actor.isBusy = false;
    busy.length = 0;
}

/** Has `material` tell `surface` of each `setProperty`, and passes the call on to the copies made here. */
export function watch(material: object, surface: Surface): void {
    type Settable = { setProperty: (...call: unknown[]) => void };
    (material as Settable).setProperty = (...call): void => {
        const name = call[0] as string;
        surface.noteSet(name);
        surface.repeat(call);
        if (!surface.isCopied) return;
        for (const actor of busy) {
            const { shared, own } = actor;
            if (shared !== surface || !actor.isValid()) continue;
            if (!own || !own.follows || own.inherits || own.claimed[name]) continue;
            own.repeat(call);
            own.forgetWritten();
        }
    };
}

/** Calls `after` each time that one of a class's methods has run. Returns how to undo that. */
export function follow<T>(kind: { prototype: T }, names: string[], after: (component: T) => void): () => void {
    type Method = (this: T, ...call: unknown[]) => unknown;
    const methods = kind.prototype as Record<string, Method | undefined>;
    const originals = names.map((name) => methods[name]);
    const followed = (original: Method): Method =>
        function (this: T, ...call): unknown {
            const result = original.apply(this, call);
            after(this);
            return result;
        };
    for (const name of names) {
        const original = methods[name];
        if (original) methods[name] = followed(original);
    }
    return () => {
        for (let index = 0; index < names.length; index++) methods[names[index]] = originals[index];
    };
}
