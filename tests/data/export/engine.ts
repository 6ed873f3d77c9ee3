// What Creator 3.x and 2.4 have in common, as far as a component can tell: the order of a frame, and nodes.

/** What an effect's compiler found in a pass. */
export interface PassInfo {
    switch: string | null;
    propertyIndex: number | null;
    /** By name. An array of samplers has one entry. */
    uniforms: Record<string, { type: string; count: number }>;
}

export type Macros = Record<string, unknown>;

/** Numbers, a texture's name, or the names in an array of textures. */
export type Stored = number[] | string | (string | null)[];

/** A pass as it reaches the screen. What was never set is absent, and has its default. */
export interface DrawnPass {
    defines: Macros;
    values: Record<string, Stored>;
    states: unknown;
}

/** How a scenario reaches what differs between the engines. */
export interface Creator {
    /** From the contents of a `.mtl`. */
    loadMaterial(effect: EffectAsset, file: unknown): unknown;
    /** Those of a Sprite's node, the Sprite first. */
    newComponents(material: unknown): Component[];
}

export class EffectAsset {
    techniques: { passes: PassInfo[] }[];
    constructor(passes: PassInfo[]) {
        this.techniques = [{ passes }];
    }
}

export class Component {
    node: Node = null as unknown as Node;
    enabled: boolean = true;
    isValid: boolean = true;

    getComponent(kind: unknown): Component | null {
        return this.node.components.find((component) => component.constructor === kind) ?? null;
    }
    onLoad(): void {}
    onEnable(): void {}
    start(): void {}
    update(_seconds: number): void {}
    onDisable(): void {}
    onDestroy(): void {}
}

export class Renderer extends Component {
    spriteFrame: SpriteFrame = new SpriteFrame();

    assign(_material: unknown): void {}
    /** What a game's own script does to tune the Sprite's material. */
    ownMaterial(): unknown {
        return null;
    }
    /** What a copy of the node starts from. */
    savedMaterial(): unknown {
        return null;
    }
    draw(): DrawnPass[] {
        return [];
    }
}

export class SpriteFrame {
    rect = { width: 8, height: 4 };
    texture: string = "the sprite's texture";

    /** Both engines do this to a new frame as they first draw it. */
    pack(): void {
        this.texture = "the dynamic atlas";
    }
    getRect(): unknown {
        return this.rect;
    }
    getTexture(): string {
        return this.texture;
    }
}

export const nodeSize = { width: 20, height: 10 };
export const canvas = { width: 200, height: 100 };
export const color = { r: 255, g: 51, b: 102, a: 255 };
export const opacity: number = 153;

export class Node {
    name: string = "sprite";
    width: number = nodeSize.width;
    height: number = nodeSize.height;
    color = color;
    opacity: number = opacity;
    components: Component[] = [];

    /** It is in the scene at once. */
    constructor(components: Component[]) {
        director.nodes.push(this);
        this.add(components);
    }

    add(components: Component[]): void {
        this.components.push(...components);
        for (const component of components) component.node = this;
        for (const component of components) component.onLoad();
        for (const component of components) component.onEnable();
        director.unstarted.push(...components);
    }

    remove(component: Component): void {
        director.setEnabled(component, false);
        component.onDestroy();
        component.isValid = false;
        this.components = this.components.filter((other) => other !== component);
    }

    /** Its components can still find each other meanwhile, the destroyed ones too. */
    destroy(): void {
        for (const component of this.components) director.setEnabled(component, false);
        for (const component of this.components) {
            component.onDestroy();
            component.isValid = false;
        }
        director.nodes = director.nodes.filter((node) => node !== this);
    }
}

export class Director {
    static EVENT_BEFORE_DRAW: string = "before draw";
    nodes: Node[] = [];
    unstarted: Component[] = [];
    listeners: Set<() => void> = new Set();
    timeScale: number = 1;
    isPaused: boolean = false;

    on(event: string, listener: () => void): void {
        if (event === Director.EVENT_BEFORE_DRAW) this.listeners.add(listener);
    }
    off(event: string, listener: () => void): void {
        if (event === Director.EVENT_BEFORE_DRAW) this.listeners.delete(listener);
    }
    getScheduler(): unknown {
        return { getTimeScale: (): number => this.timeScale };
    }

    setEnabled(component: Component, enabled: boolean): void {
        if (component.enabled === enabled) return;
        component.enabled = enabled;
        if (enabled) component.onEnable();
        else component.onDisable();
    }

    /** One frame, and what each Sprite drew. A node that `during` adds gets `start` on this frame, but no `update`. */
    tick(seconds: number, during: () => void = () => {}): DrawnPass[][] {
        if (!this.isPaused) {
            this.startNew();
            for (const component of this.components()) if (component.enabled) component.update(seconds);
            during();
            this.startNew();
        }
        for (const listener of this.listeners) listener();
        const sprites = this.components().filter((component) => component instanceof Renderer);
        for (const sprite of sprites) sprite.spriteFrame.pack();
        return sprites.map((sprite) => sprite.draw());
    }

    components(): Component[] {
        return this.nodes.flatMap((node) => node.components);
    }

    startNew(): void {
        for (const component of this.unstarted.splice(0)) component.start();
    }
}

export const director: Director = new Director();
export const _decorator = {};

/** The engines only log many a mistake, and then draw something else. Here each one ends the run. */
export function warn(message: string): never {
    throw new Error(message);
}

/** The numbers in a value such as `{ x: 1, y: 2 }`, in the order of its fields. */
export function fieldsOf(value: object): number[] {
    return Object.values(value).filter((field) => typeof field === "number");
}

export function isLink(value: unknown): value is { __uuid__: string } {
    return typeof value === "object" && value !== null && "__uuid__" in value;
}
