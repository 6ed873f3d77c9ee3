// Just enough of Creator 3.x and 2.4 to run a component, as strict about values as the engines are.

/** By pass, the numbers or the texture's name that each property was last given. */
const passes: Record<string, number[] | string>[] = [{}, {}];
const defines: Record<string, unknown>[] = [{}, {}];
let timeScale: number = 1;

class Numbers {
    constructor(count: number, numbers: number[]) {
        if (numbers.length !== count) throw new Error(`${numbers.length} numbers in place of ${count}`);
        Object.assign(this, { numbers });
    }
}
class Vec2 extends Numbers {
    constructor(...numbers: number[]) { super(2, numbers); }
}
class Vec4 extends Numbers {
    constructor(...numbers: number[]) { super(4, numbers); }
}
class Mat4 extends Numbers {
    constructor(...numbers: number[]) { super(16, numbers); }
}

function flatten(value: any): number[] {
    if (typeof value === "number") return [value];
    if (Array.isArray(value)) return value.flatMap(flatten);
    if (value instanceof Numbers || value instanceof Float32Array) return Array.from((value as any).numbers ?? value);
    throw new Error(`not a value: ${value}`);
}

class Material {
    initialize(info: any): void {
        defines.forEach((own, pass) => Object.assign(own, Array.isArray(info.defines) ? info.defines[pass] : info.defines));
    }
    define(name: string, value: unknown, only: number): void {
        defines.filter((_, pass) => only === undefined || only === pass).forEach((own) => (own[name] = value));
    }
    setProperty(name: string, value: any, only: number): void {
        const given = typeof value === "string" ? value : flatten(value);
        passes.filter((_, pass) => only === undefined || only === pass).forEach((own) => (own[name] = given));
    }
    getProperty(): string {
        return "the material's texture";
    }
}

const rect = { width: 8, height: 4 };
const color = { r: 255, g: 51, b: 102, a: 255 };
const nodeSize = { width: 20, height: 10 };
const canvas = { width: 200, height: 100 };
const spriteFrame = { rect, texture: "the sprite's texture", getRect: () => rect, getTexture: () => "the sprite's texture" };

const Sprite = { customMaterial: new Material(), color, spriteFrame, getMaterial: () => new Material() };
const UITransform = nodeSize;
const UIOpacity = { opacity: 153 };
const screen = { windowSize: canvas };
const director = { getScheduler: () => ({ getTimeScale: () => timeScale }) };
const _decorator = {};

class Component {
    node = { ...nodeSize, color, opacity: UIOpacity.opacity };
    getComponent(kind: unknown): unknown {
        return kind;
    }
}

const cc = { _decorator, Component, Sprite, director, game: { canvas } };

/** Prints the material after each step of `[seconds, the scheduler's time scale, the component's speed]`. */
function play(component: any, steps: number[][]): void {
    component.start();
    for (const [seconds, scale, speed] of steps) {
        [timeScale, component.speed] = [scale, speed];
        component.update(seconds);
        console.log(JSON.stringify({ passes, defines }));
    }
}
