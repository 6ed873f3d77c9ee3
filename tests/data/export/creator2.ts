// The global `cc` of Creator 2.4, as strict as the engine was seen to be.

import type { DrawnPass, EffectAsset, SpriteFrame } from "./engine.js";
import { Component, Director, Renderer, _decorator, canvas, director, fieldsOf, isLink, warn } from "./engine.js";

/** It has every pass: the engine knows neither `switch` nor `propertyIndex`. */
class Material {
    effectAsset: EffectAsset;
    passes: DrawnPass[];
    /** The shared material, if this is a Sprite's own variant of one. */
    material: Material | null = null;
    /** The macros by which it is batched. Only a change of value renews them. */
    hashed: unknown[] | null = null;

    constructor(effectAsset: EffectAsset) {
        this.effectAsset = effectAsset;
        this.passes = effectAsset.techniques[0].passes.map(() => ({ defines: {}, values: {}, states: {} }));
    }

    variant(): Material {
        const shared = this.material ?? this;
        return Object.assign(new Material(this.effectAsset), { material: shared, passes: structuredClone(shared.passes) });
    }

    places(only: number | null): number[] {
        return only === null ? [...this.passes.keys()] : [only];
    }

    define(name: string, value: unknown, only: number | null = null): void {
        for (const place of this.places(only)) this.passes[place].defines[name] = value;
    }

    getProperty(name: string, place: number): unknown {
        const has = name in (this.effectAsset.techniques[0].passes[place]?.uniforms ?? {});
        return has ? (this.passes[place].values[name] ?? null) : undefined;
    }

    setProperty(name: string, value: unknown, only: number | null = null): void {
        this.hashed = null;
        if (name === "texture") return;
        for (const place of this.places(only)) {
            const { type, count } = this.effectAsset.techniques[0].passes[place].uniforms[name] ?? warn(`no ${name}`);
            // A plain list is copied into the default, which has one element. A typed one replaces it.
            if (Array.isArray(value) && (count > 1 || type.startsWith("sampler"))) warn(`${name} has the wrong length`);
            const isList = Array.isArray(value) || value instanceof Float32Array;
            const numbers = isList ? Array.from(value as number[]) : [Number(value)];
            this.passes[place].values[name] = typeof value === "string" ? value : numbers;
        }
    }
}

class Sprite extends Renderer {
    variant: Material;
    _assembler = { packToDynamicAtlas: (_sprite: Sprite, frame: SpriteFrame): void => frame.pack() };

    constructor(material: Material) {
        super();
        this.variant = material.variant();
    }

    getMaterial(): Material {
        return this.isValid ? this.variant : warn("the Sprite is destroyed");
    }
    setMaterial(_index: number, material: Material): void {
        if (material !== this.variant) this.variant = material.variant();
    }

    assign(material: unknown): void {
        this.setMaterial(0, material as Material);
    }
    ownMaterial(): unknown {
        return this.variant;
    }
    savedMaterial(): unknown {
        return this.variant;
    }
    /** With a stale hash, it is drawn in one batch with a neighbour that has the old macros. */
    draw(): DrawnPass[] {
        const passes = structuredClone(this.variant.passes);
        const hashed = (this.variant.hashed ??= passes.map((pass) => pass.defines));
        return passes.map((pass, index) => ({ ...pass, defines: hashed[index] as DrawnPass["defines"] }));
    }
}

const IDENTITY: number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** A `cc.Mat4` is saved with the fields `m00` to `m15`, and has `m0` to `m15`. */
const LOST_FIELDS: number = 10;

function deserialize(value: unknown): unknown {
    if (isLink(value)) return value.__uuid__;
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const numbers = fieldsOf(value);
    return numbers.length === IDENTITY.length ? [...IDENTITY.slice(0, LOST_FIELDS), ...numbers.slice(LOST_FIELDS)] : numbers;
}

export function loadMaterial(effectAsset: EffectAsset, file: unknown): Material {
    const { _techniqueData } = file as { _techniqueData: Record<string, Record<string, object | undefined>> | undefined };
    const material = new Material(effectAsset);
    for (const [place, { defines, props }] of Object.entries(_techniqueData ?? {})) {
        for (const [name, value] of Object.entries(defines ?? {})) material.define(name, value, Number(place));
        for (const [name, value] of Object.entries(props ?? {})) material.setProperty(name, deserialize(value), Number(place));
    }
    return material;
}

export function newComponents(material: unknown): Component[] {
    return [new Sprite(material as Material)];
}

Object.assign(globalThis, { cc: { Component, Director, Sprite, _decorator, director, warn, game: { canvas } } });
