// A sprite's values as materials, drivers, `set` and clips give them, on an engine that only stores numbers.
import { deepStrictEqual, strictEqual } from "node:assert";
import { test } from "node:test";
import { Actor, advance, beforeDraw, beforeStillDraw, watch } from "../../src/game/script/actor";
import { Effect } from "../../src/game/script/effect";
import type { EffectData, Property } from "../../src/game/script/effect";
import type { MotionData } from "../../src/game/script/motion";
import { Surface } from "../../src/game/script/surface";

const FLOAT = 13;
const member = (name: string, type: number = FLOAT) => ({ name, type, count: 1 });
const DATA: EffectData = {
    techniques: [
        {
            passes: [
                {
                    program: "main",
                    properties: {
                        lift: { type: FLOAT, handleInfo: ["shift", 1, FLOAT] },
                        growWith_width: { type: FLOAT, value: [2] },
                    },
                },
                { program: "main" },
            ],
        },
    ],
    shaders: [
        {
            name: "main",
            blocks: [
                { name: "FxFrame", members: [] },
                { name: "PerSprite", members: [member("amount"), member("shift", FLOAT + 1)] },
                { name: "Params", members: [member("width")] },
            ],
        },
    ],
};

const ramp = (from: number, to: number) => [
    { time: 0, value: from, ease: "linear" as const },
    { time: 1, value: to, ease: "linear" as const },
];
const CLIPS: MotionData["clips"] = {
    hit: { keys: { amount: ramp(1, 0.5) }, end: "release" },
    swell: { keys: { width: ramp(4, 8) }, end: "hold" },
};

class Material extends Surface {
    constructor(
        readonly numbers: Record<string, number[]> = { amount: [0], width: [2] },
        drivers: MotionData["drivers"] = {},
    ) {
        super(Effect.of(DATA, 0), { drivers, clips: CLIPS });
        this.call = Object.create(null) as typeof this.call;
        watch(this.call, this);
    }

    /** What the game holds. */
    readonly call: { setProperty(name: string, value: number, pass?: number): void };
    /** The second pass's values, as `numbers` are the first's. */
    readonly second: Record<string, number[]> = { amount: [0], width: [1] };

    read({ name }: Property, pass = 0): number[] {
        return ([this.numbers, this.second][pass][name] ?? [0, 0]).slice();
    }
    write({ name }: Pick<Property, "name">, numbers: number[], pass?: number): void {
        if (pass !== 1) this.numbers[name] = numbers.slice();
        if (pass !== 0) this.second[name] = numbers.slice();
    }
    repeat([name, value, pass]: unknown[]): void {
        this.write({ name: name as string }, [value as number], pass as number | undefined);
    }
}

class Sprite extends Actor {
    readonly heard: string[] = [];

    constructor(readonly material: Material = new Material()) {
        super();
        this.wear(material, null);
    }

    /** Lets time pass, and gives what is then drawn for `amount` and `width`. */
    after(seconds: number): number[] {
        advance(seconds);
        beforeDraw();
        const { amount, width } = ((this.own as Material | null) ?? this.material).numbers;
        return [this.values[0] > -1e20 ? this.values[0] : amount[0], width[0]];
    }
    vertexValues = (): number[] => this.values;
    needsLayout = (): boolean => this.isOutgrown();
    layOut(): void {
        this.isMeshStale = !this.solve();
    }

    isValid = (): boolean => true;
    isActive = (): boolean => true;
    size = () => ({ width: 8, height: 4 });
    tint = (): number[] => [1, 1, 1, 1];
    emit = (_event: string, clip: string): void => void this.heard.push(clip);
    protected canWiden(): boolean {
        return true;
    }
    protected settle = (): void => undefined;
    protected describe = (): boolean => true;
    protected worldMatrix = (): number[] => [];
    protected keepOwnMaterial(isNeeded: boolean): void {
        if (isNeeded === !!this.own) return;
        this.wear(
            this.material,
            isNeeded ? Object.assign(new Material({ ...this.material.numbers }), { follows: true }) : null,
        );
    }
}

void test("a clip shows its first key, ends once, and needs no material for a PerSprite value", () => {
    const sprite = new Sprite();
    sprite.play("hit", { onEnd: () => sprite.heard.push("callback") });
    deepStrictEqual([sprite.after(0.5), sprite.after(0.5), sprite.own], [[1, 2], [0.75, 2], null]);
    deepStrictEqual(
        [sprite.after(0.75), sprite.after(1), sprite.heard],
        [
            [0, 2],
            [0, 2],
            ["callback", "hit"],
        ],
    );
    strictEqual(sprite.isBusy, false);
    strictEqual(sprite.play("absent", {}), null);
});

void test("a clip blends with the material as that now is, and gives its own material back", () => {
    const sprite = new Sprite();
    sprite.play("swell", { blendIn: 1, speed: 2 });
    deepStrictEqual(
        [sprite.after(0), sprite.after(0.5)],
        [
            [0, 2],
            [0, 5],
        ],
    );
    sprite.material.call.setProperty("amount", 0.25);
    sprite.material.call.setProperty("width", 4);
    deepStrictEqual([sprite.after(0), sprite.after(5), sprite.heard], [[0.25, 6], [0.25, 8], ["swell"]]);
    sprite.stop("swell", 1);
    deepStrictEqual([sprite.after(0.75), sprite.after(1), sprite.own], [[0.25, 5], [0.25, 4], null]);
});

void test("a clip plays backwards from its end, and one that is stopped is not heard", () => {
    const sprite = new Sprite();
    const playback = sprite.play("hit", { speed: -1 });
    deepStrictEqual(
        [sprite.after(0), sprite.after(0.5)],
        [
            [0.5, 2],
            [0.75, 2],
        ],
    );
    playback?.stop();
    deepStrictEqual([sprite.after(5), sprite.heard], [[0, 2], []]);
});

void test("a property that targets part of a PerSprite member takes its place there", () => {
    const sprite = new Sprite();
    sprite.set("lift", 3);
    sprite.after(0);
    deepStrictEqual(sprite.vertexValues(), [-1e30, -1e30, 3, -1e30]);
});

void test("a time driver moves the shared material from its first frame, until the game sets the property", () => {
    const material = new Material(undefined, { amount: { kind: "clock", scale: 2, offset: 0.5 } });
    const sprite = new Sprite(material);
    deepStrictEqual([sprite.after(9), sprite.after(1), sprite.own], [[0.5, 2], [2.5, 2], null]);
    sprite.play("swell", {});
    deepStrictEqual(
        [sprite.after(1), sprite.after(1)],
        [
            [4.5, 4],
            [6.5, 8],
        ],
    );
    material.call.setProperty("amount", 0.25);
    deepStrictEqual(sprite.after(1), [0.25, 8]);
});

void test("a size driver gives each sprite its own value", () => {
    const sprite = new Sprite(new Material(undefined, { width: { kind: "size", of: "node", axis: 1, inverse: true } }));
    deepStrictEqual([sprite.after(0), sprite.material.numbers.width], [[0, 0.25], [2]]);
});

void test("the quad is laid out again when a property that it grows with changes", () => {
    const sprite = new Sprite();
    sprite.layOut();
    sprite.after(0);
    strictEqual(sprite.needsLayout(), false);
    sprite.material.numbers.width = [3];
    sprite.after(0);
    strictEqual(sprite.needsLayout(), true);
});

/** Its frame travels in uniforms, so it keeps a material of its own. */
class NarrowSprite extends Sprite {
    widths(): number[] {
        const { numbers, second } = this.own as Material;
        return [numbers.width[0], second.width[0]];
    }
    protected canWiden(): boolean {
        return false;
    }
    protected describe = (): boolean => false;
}

void test("each pass has its own value again after a clip or `set`", () => {
    const sprite = new NarrowSprite();
    const widthsAfter = (change: () => unknown): number[] => {
        change();
        sprite.after(0);
        return sprite.widths();
    };
    const seen = [
        widthsAfter(() => sprite.play("swell", {})),
        widthsAfter(() => sprite.stop("swell", 0)),
        widthsAfter(() => sprite.set("width", 6)),
        widthsAfter(() => sprite.set("width", null)),
        widthsAfter(() => sprite.set("width", 7)),
        widthsAfter(() => (sprite.own as Material).call.setProperty("width", 3, 0)),
        widthsAfter(() => sprite.set("width", null)),
    ];
    strictEqual(seen.join(" "), "4,4 2,1 6,6 2,1 7,7 7,7 3,1");
});

void test("the editor keeps no sprite, and changes no material", () => {
    const sprite = new Sprite(new Material(undefined, { amount: { kind: "clock", scale: 1, offset: 0.5 } }));
    beforeStillDraw();
    strictEqual(sprite.isBusy, false);
    // A sprite that was still listed would be driven now.
    beforeDraw();
    deepStrictEqual(sprite.material.numbers.amount, [0]);
});

void test("a clip has the quad laid out again only if it moves a property that the quad grows with", () => {
    const sprite = new Sprite();
    const needsLayoutDuring = (clip: string): boolean => {
        sprite.play(clip, {});
        sprite.after(0);
        sprite.layOut();
        sprite.after(0.5);
        return sprite.needsLayout();
    };
    deepStrictEqual([needsLayoutDuring("hit"), needsLayoutDuring("swell")], [false, true]);
});
