// The part of Creator 2.4 that components use. Only the editor gives out the whole of its types.
declare namespace cc {
    interface Size {
        width: number;
        height: number;
    }

    class Node implements Size {
        name: string;
        width: number;
        height: number;
        opacity: number;
        color: { r: number; g: number; b: number };
    }

    class Component {
        name: string;
        node: Node;
        enabled: boolean;
        isValid: boolean;
        getComponent<T extends Component>(kind: { prototype: T }): T;
    }

    class Texture2D {
        width: number;
    }

    class Material {
        define(name: string, value: boolean | number, pass?: number): void;
        getProperty(name: string, pass: number): unknown;
        setProperty(name: string, value: number | Float32Array | Texture2D | null, pass?: number): void;
    }

    class Sprite extends Component {
        spriteFrame: { getRect(): Size; getTexture(): Texture2D };
        getMaterial(index: number): Material;
        setMaterial(index: number, material: Material): Material;
    }

    class Director {
        static EVENT_BEFORE_DRAW: string;
        on(event: string, listener: () => void): void;
        off(event: string, listener: () => void): void;
        getScheduler(): { getTimeScale(): number };
    }

    const director: Director;
    const game: { canvas: HTMLCanvasElement };
    const _decorator: {
        ccclass: ClassDecorator;
        executionOrder: (order: number) => ClassDecorator;
        property: (options: { type?: unknown; tooltip: string }) => PropertyDecorator;
        requireComponent: (kind: typeof Component) => ClassDecorator;
    };

    function warn(message: string): void;
}
