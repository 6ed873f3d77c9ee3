// Things that games do to a Sprite with an exported component. Each gives the frames that were drawn meanwhile.

import type { Component, Creator, DrawnPass, PassInfo, Renderer } from "./engine.js";
import { EffectAsset, Node, director } from "./engine.js";

/** For each Sprite, its passes. */
type Frame = DrawnPass[][];

export interface Request {
    scenario: string;
    passes: PassInfo[];
    /** The contents of the Sprite's `.mtl`. */
    material: unknown;
    /** What is filled in on the component, just after it is added. */
    fields: object;
    /** For `play`: seconds, the scheduler's time scale and the component's speed. */
    steps: number[][];
}

interface Spawned {
    node: Node;
    sprite: Renderer;
    component: Component;
}

/** In seconds. */
const STEP: number = 0.25;

export function run(creator: Creator, newComponent: () => Component, request: Request): Frame[] {
    const effect = new EffectAsset(request.passes);
    const material = creator.loadMaterial(effect, request.material);
    const spawn = (from: unknown = material): Spawned => {
        const components = creator.newComponents(from);
        const component = newComponent();
        const node = new Node([...components, component]);
        Object.assign(component, request.fields);
        return { node, sprite: components[0] as Renderer, component };
    };
    /** A frame, and then one after each action. */
    const after = (...actions: ((spawned: Spawned) => unknown)[]): Frame[] => {
        const spawned = spawn();
        const frames = [director.tick(STEP)];
        for (const action of actions) {
            action(spawned);
            frames.push(director.tick(STEP));
        }
        return frames;
    };
    const otherEffect = new EffectAsset(request.passes.map((pass) => ({ ...pass, uniforms: {} })));

    const scenarios: Record<string, () => Frame[]> = {
        draw: () => after(),
        play: () => {
            const { component } = spawn();
            return request.steps.map(([seconds, timeScale, speed]) => {
                director.timeScale = timeScale;
                Object.assign(component, { speed });
                return director.tick(seconds);
            });
        },
        remove: () => after(({ node, component }) => node.remove(component)),
        readMaterial: () => after(({ sprite }) => sprite.ownMaterial()),
        disable: () =>
            after(
                ({ component }) => director.setEnabled(component, false),
                ({ component }) => director.setEnabled(component, true),
            ),
        assign: () =>
            after(
                ({ sprite }) => sprite.assign(creator.loadMaterial(otherEffect, {})),
                ({ sprite }) => sprite.assign(creator.loadMaterial(effect, {})),
            ),
        share: () => after(() => spawn(), () => new Node(creator.newComponents(material))),
        instantiate: () => {
            const original = spawn();
            const first = director.tick(STEP);
            const copy = spawn(original.sprite.savedMaterial());
            original.node.destroy();
            const second = director.tick(STEP);
            copy.node.remove(copy.component);
            return [first, second, director.tick(STEP)];
        },
        spawnInUpdate: () => [director.tick(STEP, () => void spawn()), director.tick(STEP)],
        spawnInPause: () => {
            director.isPaused = true;
            return after();
        },
        addLater: () => {
            const node = new Node(creator.newComponents(material));
            const first = director.tick(STEP);
            node.add([newComponent()]);
            return [first, director.tick(STEP)];
        },
    };
    return scenarios[request.scenario]();
}
