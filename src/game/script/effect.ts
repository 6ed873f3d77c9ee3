// What an effect offers and asks for, from the data that a built game keeps of it.

/** The part of an `EffectAsset` that both engines share. */
export interface EffectData {
    techniques: { passes: PassData[] }[];
    shaders: { name: string; blocks: { name: string; members: { name: string; type: number; count: number }[] }[] }[];
}

interface PassData {
    program: string;
    properties?: Record<string, PropertyData>;
}

interface PropertyData {
    type: number;
    value?: unknown;
    linear?: boolean;
    /** The uniform that it targets, and its first component there. */
    handleInfo?: [string, number, number];
}

/** A number or a vector that a material holds. */
export interface Property {
    name: string;
    count: number;
    /** Where it starts among the four values of `PerSprite`, or -1. */
    slot: number;
    isLinear: boolean;
    /** Whether the quad grows with it. */
    grows: boolean;
}

interface GrowthTerm {
    property: Property;
    pass: number;
    factor: number;
    isShare: boolean;
}

export const SPRITE_VALUES = 4;
/** Types are numbered from 1 in fours: bool, int, uint and float, each with its three vectors. */
const LAST_VECTOR_TYPE = 16;

export const table = <T>(): Record<string, T | undefined> => Object.create(null) as Record<string, T | undefined>;

export const numbersOf = (value: unknown): number[] => ([] as unknown[]).concat(value ?? []).map(Number);

export function largest(numbers: number[]): number {
    let most = 0;
    for (const number of numbers) most = Math.max(most, Math.abs(number));
    return most;
}

export class Effect {
    private static readonly known = new WeakMap<EffectData, Effect[]>();
    readonly properties = table<Property>();
    /** In order of pass. */
    readonly growth: GrowthTerm[] = [];
    readonly passCount: number;
    hasFrame = false;
    /** The effect's `fxSpace`. */
    space = 0;

    static of(data: EffectData, technique: number): Effect {
        const effects = Effect.known.get(data) ?? [];
        Effect.known.set(data, effects);
        return effects[technique] ?? (effects[technique] = new Effect(data, technique));
    }

    private constructor(data: EffectData, technique: number) {
        const passes = data.techniques[technique]?.passes ?? [];
        this.passCount = passes.length;
        for (let pass = 0; pass < passes.length; pass++) this.readPass(data, passes[pass], pass);
    }

    private readPass(data: EffectData, { program, properties = {} }: PassData, pass: number): void {
        for (const block of data.shaders.find((shader) => shader.name === program)?.blocks ?? []) {
            if (block.name === "FxFrame") this.hasFrame = true;
            let slot = block.name === "PerSprite" ? 0 : -1;
            for (const { name, type, count } of block.members) {
                if (count <= 1) this.add(name, type, slot, properties[name]);
                if (slot >= 0) slot += this.properties[name]?.count ?? SPRITE_VALUES;
            }
        }
        for (const name of Object.keys(properties)) {
            const { type, handleInfo } = properties[name];
            const slot = handleInfo && this.properties[handleInfo[0]]?.slot;
            if (slot !== undefined) this.add(name, type, slot < 0 ? -1 : slot + handleInfo![1], properties[name]);
        }
        for (const name of Object.keys(properties)) this.readWish(name, properties[name], pass);
    }

    private add(name: string, type: number, slot: number, data: PropertyData | undefined): void {
        if (this.properties[name] || type > LAST_VECTOR_TYPE) return;
        const count = ((type - 1) % 4) + 1;
        this.properties[name] = {
            name,
            count,
            slot: slot + count > SPRITE_VALUES ? -1 : slot,
            isLinear: !!data?.linear,
            grows: false,
        };
    }

    private readWish(name: string, data: PropertyData, pass: number): void {
        const factor = largest(numbersOf(data.value));
        if (name === "fxSpace") this.space = Math.round(factor);
        const match = /^grow(Share)?With_(.+)$/.exec(name);
        const property = match && this.properties[match[2]];
        if (!property) return;
        property.grows = true;
        this.growth.push({ property, pass, factor, isShare: !!match[1] });
    }
}
