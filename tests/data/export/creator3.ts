// The module `cc` of Creator 3.8, as strict as the engine was seen to be.

import type { DrawnPass, EffectAsset, Macros, PassInfo, SpriteFrame, Stored } from "./engine.js";
import { Component, Renderer, canvas, color, fieldsOf, isLink, nodeSize, opacity, warn } from "./engine.js";

export { Component, Director, EffectAsset, _decorator, director, warn, warn as error } from "./engine.js";

class Numbers {
    numbers: number[];
    constructor(...numbers: number[]) {
        this.numbers = numbers;
    }
}
export class Vec2 extends Numbers {}
export class Vec4 extends Numbers {}
export class Mat4 extends Numbers {}
export class Texture2D {}

/** The types that the engine can write, and the numbers in each. It has no way to write a `bool`. */
const SIZES: Record<string, number> = { int: 1, float: 1, ivec2: 2, vec2: 2, ivec4: 4, vec4: 4, mat4: 16 };

interface Handle {
    name: string;
    type: string;
}

class Pass {
    info: PassInfo;
    /** Where in a material's lists its values are kept. */
    propertyIndex: number;
    drawn: DrawnPass;

    constructor(info: PassInfo, propertyIndex: number, drawn: DrawnPass) {
        this.info = info;
        this.propertyIndex = propertyIndex;
        this.drawn = drawn;
    }

    getHandle(name: string, _offset: number = 0, type: string = ""): Handle | null {
        return name in this.info.uniforms ? { name, type: type || this.info.uniforms[name].type } : null;
    }

    setUniformArray({ name, type }: Handle, elements: unknown[]): void {
        this.drawn.values[name] = elements.flatMap((element) => {
            const numbers = element instanceof Numbers ? element.numbers : [element];
            const fits = numbers.length === SIZES[type] && numbers.every((number) => typeof number === "number");
            return fits ? numbers : warn(`${JSON.stringify(element)} cannot be written to the ${type} ${name}`);
        });
    }

    /** Whether it has the name. */
    take(name: string, value: unknown): boolean {
        const handle = this.getHandle(name);
        if (!handle) return false;
        if (value === null) {
            delete this.drawn.values[name];
        } else if (!handle.type.startsWith("sampler")) {
            this.setUniformArray(handle, Array.isArray(value) ? value : [value]);
        } else if (Array.isArray(value)) {
            const bound = (this.drawn.values[name] ?? []) as (string | null)[];
            const textures = value as (string | null)[];
            const length = this.info.uniforms[name].count;
            this.drawn.values[name] = Array.from({ length }, (_, index) => textures[index] ?? bound[index] ?? null);
        } else {
            this.drawn.values[name] = value as Stored;
        }
        return true;
    }
}

interface MaterialInfo {
    effectAsset: EffectAsset;
    defines: Macros | Macros[] | undefined;
    states: unknown;
}

export class Material {
    effectAsset: EffectAsset | null = null;
    parent: Material | null = null;
    /** Those that are switched on. */
    passes: Pass[] = [];
    /** Filled in only as far as there are such passes, though each keeps its values under its number in the effect. */
    props: Record<string, unknown>[] = [];
    isDestroyed: boolean = false;

    initialize({ effectAsset, defines, states }: MaterialInfo): void {
        const of = (given: unknown, index: number): object => (Array.isArray(given) ? given[index] : given) as object;
        this.effectAsset = effectAsset;
        for (const [index, info] of effectAsset.techniques[0].passes.entries()) {
            const source = info.propertyIndex ?? index;
            const macros: Macros = { ...of(defines, index), ...of(defines, source) };
            if (info.switch !== null && !macros[info.switch]) continue;
            const drawn = { defines: macros, values: {}, states: of(states, index) ?? {} };
            JSON.stringify(drawn.states, (key, state: unknown) => (typeof state === "string" ? warn(`${key} is a word`) : state));
            this.passes.push(new Pass(info, source, drawn));
        }
        this.upload();
    }

    upload(): void {
        for (const [place, pass] of this.passes.entries()) {
            this.props[place] = { ...this.props[place], ...this.props[pass.propertyIndex] };
            for (const [name, value] of Object.entries(this.props[place])) pass.take(name, value);
        }
    }

    setProperty(name: string, value: unknown, place: number | null = null): void {
        const passes = (place === null ? this.passes : [this.passes[place]]).filter((pass) => pass.take(name, value));
        if (passes.length === 0) warn(`illegal property name: ${name}`);
        for (const pass of passes) this.props[pass.propertyIndex][name] = value;
    }

    getProperty(name: string): unknown {
        return this.props.find((props) => name in props)?.[name] ?? null;
    }

    destroy(): void {
        this.passes = [];
        this.isDestroyed = true;
    }
}

/** A copy of its parent as that is now. */
class MaterialInstance extends Material {
    constructor({ parent }: { parent: Material }) {
        super();
        this.parent = parent;
        this.effectAsset = parent.effectAsset;
        this.props = (parent.effectAsset?.techniques[0].passes ?? []).map((_, index) => ({ ...parent.props[index] }));
        this.passes = parent.passes.map((pass) => new Pass(pass.info, pass.propertyIndex, structuredClone(pass.drawn)));
        this.upload();
    }
}

export class Sprite extends Renderer {
    color = color;
    custom: Material | null = null;
    sharedMaterial: Material | null = null;
    instance: Material | null = null;

    get customMaterial(): Material | null {
        return this.custom;
    }
    set customMaterial(material: Material | null) {
        this.custom = material;
        if (material !== this.sharedMaterial) this.material = material;
    }

    /** Reading it is enough to have an instance drawn from then on. */
    get material(): Material | null {
        if (this.sharedMaterial) this.instance ??= new MaterialInstance({ parent: this.sharedMaterial });
        return this.instance;
    }
    set material(material: Material | null) {
        if (material?.parent) {
            this.instance = material;
            return;
        }
        this.instance?.destroy();
        this.instance = null;
        this.sharedMaterial = material;
    }

    getRenderMaterial(): Material | null {
        if (!this.isValid) warn("the Sprite is destroyed");
        return this.instance ?? this.sharedMaterial;
    }

    assign(material: unknown): void {
        this.customMaterial = material as Material;
    }
    ownMaterial(): unknown {
        return this.material;
    }
    savedMaterial(): unknown {
        return this.custom;
    }
    draw(): DrawnPass[] {
        const material = this.getRenderMaterial();
        if (!material || material.isDestroyed) return warn("the Sprite's material is destroyed");
        return material.passes.map((pass) => structuredClone(pass.drawn));
    }
}

export class UITransform extends Component {
    width: number = nodeSize.width;
    height: number = nodeSize.height;
}

export class UIOpacity extends Component {
    opacity: number = opacity;
}

export const screen = { windowSize: canvas };
export const renderer = { MaterialInstance };
export const gfx = { Type: { INT: "int", INT2: "ivec2", INT4: "ivec4" } };
export const dynamicAtlasManager = { packToDynamicAtlas: (_sprite: Sprite, frame: SpriteFrame): void => frame.pack() };

function deserialize(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(deserialize);
    if (isLink(value)) return value.__uuid__;
    return typeof value === "object" && value !== null ? new Numbers(...fieldsOf(value)) : value;
}

export function loadMaterial(effectAsset: EffectAsset, file: unknown): Material {
    const { _defines, _states, _props } = file as { _defines: Macros[]; _states: unknown; _props: object[] | undefined };
    const material = new Material();
    for (const props of _props ?? []) {
        material.props.push(Object.fromEntries(Object.entries(props).map(([name, value]) => [name, deserialize(value)])));
    }
    material.initialize({ effectAsset, defines: _defines, states: _states });
    return material;
}

export function newComponents(material: unknown): Component[] {
    const sprite = new Sprite();
    sprite.assign(material);
    return [sprite, new UITransform(), new UIOpacity()];
}
