// Creator 3.6 to 3.8.
import * as cc from "cc";
import { EDITOR } from "cc/env";
import { Actor, advance, beforeDraw, beforeStillDraw, follow, watch } from "./actor";
import { Effect } from "./effect";
import type { Property } from "./effect";
import { CLAMP, EXTRA_ATTRIBUTES, EXTRA_FLOATS, MIRROR, REPEAT, framing, writeValues } from "./framing";
import type { Kind } from "./framing";
import type { MotionData, SizeOf } from "./motion";
import { Surface, clock } from "./surface";

export type Target = cc.Node | cc.Component;
type Drawn = (cc.Sprite | cc.Label) & { spriteFx?: SpriteActor };
type VersionedNode = cc.Node & { flagChangedVersion?: number };
type Batcher = cc.UIRenderer["batcher"];
type Accessor = ReturnType<typeof cc.RenderData.createStaticVBAccessor>;

/** What the engine keeps to itself. Without any of it, frames travel in uniforms. */
interface Private {
    _render(this: Drawn, batcher: Batcher): void;
    updateRenderer(this: Drawn): void;
    destroyRenderData(this: Drawn): void;
    getMaterialInstance(this: Drawn, index: number): cc.Material | null;
}

/** The editor runs this script afresh after every change, in the same engine. */
const globals = globalThis as {
    cc?: { GAME_VIEW?: boolean };
    spriteFxMaterials?: Record<string, MotionData | undefined>;
    spriteFxUninstall?: () => void;
    spriteFxAccessor?: Accessor;
};
/** There, no material is ever changed, since it might be saved. */
const isSceneView = EDITOR && !globals.cc?.GAME_VIEW;

const PLAIN_STRIDE = 9;
const UV_AT = 3;
const COLOR_AT = 5;
const STRIDE = PLAIN_STRIDE + EXTRA_FLOATS;
/** The engine's own size would break a batch every 380 sprites. */
const BUFFER_VERTICES = 16000;
/** The engine overwrites the last number of any attribute of four, taking it for opacity. */
const FORMAT = [
    new cc.gfx.Attribute("a_position", cc.gfx.Format.RGB32F),
    new cc.gfx.Attribute("a_texCoord", cc.gfx.Format.RG32F),
    new cc.gfx.Attribute("a_color", cc.gfx.Format.RGBA32F),
].concat(EXTRA_ATTRIBUTES.map((name) => new cc.gfx.Attribute(name, cc.gfx.Format.RGB32F)));
/** By `Sprite.Type`. */
const KINDS: Kind[] = ["simple", "sliced", "tiled", "filled"];
const { POINT } = cc.gfx.Filter;
const { WRAP: WRAPPED, MIRROR: MIRRORED } = cc.gfx.Address;
/** Before any frame. */
const NEVER = -2;
const WHOLE_TEXTURE = [0, 1, 1, 1, 0, 0];
const QUAD = [0, 1, 2, 1, 3, 2];
const NINE_QUADS: number[] = [];
for (const corner of [0, 1, 2, 4, 5, 6, 8, 9, 10]) NINE_QUADS.push(...[0, 1, 4, 1, 5, 4].map((step) => corner + step));

const vectors = [new cc.Vec2(), new cc.Vec3(), new cc.Vec4()];
const surfaces = new WeakMap<cc.Material, MaterialSurface>();

class MaterialSurface extends Surface {
    constructor(readonly material: cc.Material) {
        super(effectOf(material)!, motionOf(material));
        watch(material, this);
    }

    read({ name, count }: Property, pass = 0): number[] {
        const passes = this.material.passes;
        const holder = passes[pass]?.getHandle(name) ? passes[pass] : passes.find((other) => other.getHandle(name));
        if (!holder) return new Array<number>(count).fill(0);
        if (count === 1) return [holder.getUniform<number>(holder.getHandle(name), 0)];
        const { x, y, z, w } = holder.getUniform(holder.getHandle(name), vectors[count - 2]) as cc.Vec4;
        return [x, y, z, w].slice(0, count);
    }

    write({ name, count }: Property, numbers: number[], only?: number): void {
        const vector = vectors[count - 2] as cc.Vec4 | undefined;
        vector?.set(numbers[0], numbers[1], numbers[2], numbers[3]);
        const passes = this.material.passes;
        for (let pass = 0; pass < passes.length; pass++) {
            const handle = passes[pass].getHandle(name);
            if (handle && (only === undefined || pass === only)) passes[pass].setUniform(handle, vector ?? numbers[0]);
        }
    }

    repeat(call: unknown[]): void {
        cc.Material.prototype.setProperty.apply(this.material, call as Parameters<cc.Material["setProperty"]>);
    }
}

/**
 * The engine goes on building its plain vertices, and is handed a wider copy of them to draw. So its assemblers, which
 * take the stride for granted, never write into ours.
 */
class SpriteActor extends Actor {
    /** Whether the sprite's own material was made here, and nobody else has asked for it. */
    isOwnOurs = false;
    isMakingOwn = false;
    private readonly sprite: cc.Sprite | null;
    private wide: cc.RenderData | null = null;
    /** The x, y, u and v of each vertex. */
    private readonly points: number[] = [];
    private indices = QUAD;
    private picture: cc.SpriteFrame | cc.Texture2D | null = null;
    private placedFrame = NEVER;
    private placedVersion: number | undefined = 0;
    private isTinted = true;
    private rgb = -1;
    private opacity = -1;

    constructor(private readonly drawn: Drawn) {
        super();
        this.sprite = drawn instanceof cc.Sprite ? drawn : null;
        drawn.spriteFx = this;
        Object.assign(drawn, HOOKS);
    }

    isValid(): boolean {
        return this.drawn.isValid;
    }

    isActive(): boolean {
        return this.drawn.enabledInHierarchy;
    }

    size(of: SizeOf): { width: number; height: number } {
        if (of === "canvas") return cc.screen.windowSize;
        const frame = of === "sprite" ? this.sprite?.spriteFrame : null;
        return frame?.rect ?? this.drawn.node._uiProps.uiTransformComp!;
    }

    tint(): number[] {
        const { r, g, b, a } = this.drawn.color;
        return [r / 255, g / 255, b / 255, (a / 255) * ((this.drawn.getComponent(cc.UIOpacity)?.opacity ?? 255) / 255)];
    }

    emit(event: string, clip: string): void {
        this.drawn.node.emit(event, clip);
    }

    /** Has the engine build its vertices, and copies them while they are fresh in the processor's cache. */
    update(): void {
        // A tiled sprite never packs its frame, and breaks when another sprite does.
        if (this.isWide && this.sprite && KINDS[this.sprite.type] === "tiled") this.settle();
        privateOf(this.drawn).updateRenderer.call(this.drawn);
        if (this.isWide) this.layOut();
    }

    render(batcher: Batcher): void {
        if (this.isOutgrown()) this.layOut();
        if (this.wide) batcher.commitComp(this.drawn, this.wide, this.picture, this, null);
    }

    /** The batcher calls this as it would an assembler's. */
    fillBuffers(): void {
        const { vb, meshBuffer, vertexOffset } = this.wide!.chunk;
        const node = this.drawn.node as VersionedNode;
        // A node's flags last one frame, which it may have spent hidden.
        if (
            node.hasChangedFlags ||
            node.flagChangedVersion !== this.placedVersion ||
            this.placedFrame < clock.frame - 1
        ) {
            this.place(vb);
        }
        this.placedFrame = clock.frame;
        this.paint(vb);
        if (this.areValuesStale) writeValues(this.values, vb, STRIDE);
        this.areValuesStale = false;

        const { indices } = this;
        const { iData, indexOffset } = meshBuffer;
        for (let index = 0; index < indices.length; index++) iData[indexOffset + index] = vertexOffset + indices[index];
        meshBuffer.indexOffset = indexOffset + indices.length;
    }

    free(): void {
        if (this.wide) cc.RenderData.remove(this.wide);
        this.wide = null;
        this.isMeshStale = true;
    }

    protected canWiden(): boolean {
        const engine = privateOf(this.drawn) as Partial<Private>;
        const hasCalls = engine._render && engine.updateRenderer && engine.destroyRenderData && "renderData" in engine;
        return !!hasCalls && this.drawn.node._uiProps.opacity !== undefined && !!accessor();
    }

    protected settle(): void {
        const drawn = this.drawn;
        if (!(drawn instanceof cc.Sprite)) return drawn.updateRenderData();
        const frame = drawn.spriteFrame;
        if (!frame || frame.original) return;
        cc.dynamicAtlasManager.packToDynamicAtlas(drawn, frame);
        if (!frame.original) return;
        drawn.setTextureDirty();
        drawn.markForUpdateRenderData();
    }

    protected describe(): boolean {
        const { drawn, sprite } = this;
        const picture = (this.picture = drawn.spriteFrame);
        const frame = (sprite || picture instanceof cc.SpriteFrame ? picture : null) as cc.SpriteFrame | null;
        const texture = frame ? (frame.original?._texture ?? frame.texture) : (picture as cc.Texture2D | null);
        if (!texture) return false;
        const { width, height, anchorX, anchorY } = drawn.node._uiProps.uiTransformComp!;
        const sampler = texture.getSamplerInfo();
        framing.setNode(width, height, anchorX, anchorY);
        framing.isNearest = sampler.magFilter === POINT;
        framing.wrapAcross = wrapOf(sampler.addressU);
        framing.wrapDown = wrapOf(sampler.addressV);

        if (!frame) {
            framing.kind = "letters";
            framing.setFrame(WHOLE_TEXTURE, texture.width, texture.height);
        } else if (sprite) {
            const { rect, original } = frame;
            const kind = (framing.kind = KINDS[sprite.type]);
            framing.trims = sprite.trim || kind !== "simple";
            framing.setFrame(frame.uv, rect.width, rect.height);
            framing.setTrim(frame.originalSize, frame.offset, texture, original?._x ?? rect.x, original?._y ?? rect.y);
            if (kind !== "simple") framing.unflip();
            if (kind === "sliced")
                framing.insets.splice(0, 4, frame.insetLeft, frame.insetTop, frame.insetRight, frame.insetBottom);
        } else if ((drawn as cc.Label).font instanceof cc.BitmapFont) {
            framing.kind = "letters";
            framing.setFrame(frame.uv, frame.rect.width, frame.rect.height);
        } else {
            // The text's texture is finer on a finer screen, so its pixels are taken to be the node's.
            framing.kind = "text";
            framing.setFrame(frame.uv, width, height);
        }
        return true;
    }

    protected worldMatrix(): ArrayLike<number> {
        return cc.Mat4.toArray<number[]>([], this.drawn.node.worldMatrix);
    }

    protected keepOwnMaterial(isNeeded: boolean): void {
        if (isNeeded && !this.own) {
            this.isMakingOwn = true;
            this.drawn.getMaterialInstance(0);
            this.isMakingOwn = false;
            this.isOwnOurs = true;
        } else if (!isNeeded && this.own && this.isOwnOurs) {
            this.drawn.material = this.drawn.sharedMaterial;
        }
    }

    private layOut(): void {
        const { drawn, points } = this;
        const plain = drawn.renderData;
        if (!plain?.chunk || plain.vertexCount === 0 || plain.data.length < plain.vertexCount || !this.solve())
            return this.free();
        const count = plain.vertexCount;
        const isFan = framing.kind === "filled" && (drawn as cc.Sprite).fillType === cc.Sprite.FillType.RADIAL;
        // These get their UVs only as they are drawn.
        const isLate = isFan || framing.kind === "tiled" || framing.kind === "letters";
        const { data, floatStride } = plain;
        const plainFloats = plain.chunk.vb;
        if (points.length > count * 4) points.length = count * 4;
        for (let index = 0; index < count; index++) {
            const vertex = data[index];
            points[index * 4] = vertex.x;
            points[index * 4 + 1] = vertex.y;
            points[index * 4 + 2] = isLate ? vertex.u : plainFloats[index * floatStride + UV_AT];
            points[index * 4 + 3] = isLate ? vertex.v : plainFloats[index * floatStride + UV_AT + 1];
        }
        this.indices = framing.kind === "sliced" ? NINE_QUADS : isLate ? separateShapes(count, isFan) : QUAD;

        const wide = this.wide ?? (this.wide = cc.RenderData.add(FORMAT, accessor()));
        if (wide.vertexCount !== count || wide.indexCount !== this.indices.length) {
            wide.resize(count, this.indices.length);
            this.rgb = -1;
            this.areValuesStale = true;
        }
        if (!wide.chunk) return this.free();
        framing.writeVertices(points, wide.chunk.vb, STRIDE, UV_AT);
        // The engine's batch key leaves out the format. Its own keys are never negative.
        const key =
            this.picture!.getHash() ^
            Math.imul(drawn.node.layer, 0x9e3779b1) ^
            Math.imul(wide.chunk.bufferId, 0x85ebca6b);
        wide.dataHash = ~(key >>> 2);
        wide.material = drawn.getRenderMaterial(0);
        // Other fonts are drawn into their texture in colour.
        this.isTinted = !!this.sprite || (drawn as cc.Label).font instanceof cc.BitmapFont;
        this.placedFrame = NEVER;
        this.isMeshStale = false;
    }

    private place(out: Float32Array): void {
        const { points } = this;
        const node = this.drawn.node as VersionedNode;
        const { m00, m01, m02, m04, m05, m06, m12, m13, m14 } = node.worldMatrix;
        for (let from = 0, to = 0; from < points.length; from += 4, to += STRIDE) {
            const x = points[from];
            const y = points[from + 1];
            out[to] = m00 * x + m04 * y + m12;
            out[to + 1] = m01 * x + m05 * y + m13;
            out[to + 2] = m02 * x + m06 * y + m14;
        }
        this.placedVersion = node.flagChangedVersion;
    }

    private paint(out: Float32Array): void {
        const drawn = this.drawn;
        const { r, g, b } = this.isTinted ? drawn.color : cc.Color.WHITE;
        const rgb = (r << 16) | (g << 8) | b;
        const opacity = drawn.node._uiProps.opacity;
        if (rgb === this.rgb && opacity === this.opacity) return;
        this.rgb = rgb;
        this.opacity = opacity;
        for (let at = COLOR_AT; at < out.length; at += STRIDE) {
            out[at] = r / 255;
            out[at + 1] = g / 255;
            out[at + 2] = b / 255;
            out[at + 3] = opacity;
        }
    }
}

const privateOf = (drawn: Drawn): Private => Object.getPrototypeOf(drawn) as Private;

/** Put on each component that this script looks after, and on no other. */
const HOOKS: Private = {
    _render(batcher) {
        if (this.spriteFx!.isWide) this.spriteFx!.render(batcher);
        else privateOf(this)._render.call(this, batcher);
    },
    updateRenderer() {
        this.spriteFx!.update();
    },
    destroyRenderData() {
        this.spriteFx!.free();
        privateOf(this).destroyRenderData.call(this);
    },
    getMaterialInstance(index) {
        this.spriteFx!.isOwnOurs = false;
        return privateOf(this).getMaterialInstance.call(this, index);
    },
};

/** The indices of triangles or of quads that share no vertices. */
function separateShapes(vertices: number, areTriangles: boolean): number[] {
    const indices: number[] = [];
    for (let first = 0; first < vertices; first += areTriangles ? 3 : 4) {
        for (let index = 0; index < (areTriangles ? 3 : 6); index++) indices.push(first + QUAD[index]);
    }
    return indices;
}

function wrapOf(address: cc.gfx.Address): number {
    if (address === WRAPPED) return REPEAT;
    return address === MIRRORED ? MIRROR : CLAMP;
}

/** The batcher finds an accessor by its stride, so one that another script has registered rules ours out. */
function accessor(): Accessor | null {
    const batcher = cc.director.root?.batcher2D;
    if (cc.sys.isNative || !batcher?.registerBufferAccessor || !cc.RenderData?.createStaticVBAccessor) return null;
    const key = STRIDE * Float32Array.BYTES_PER_ELEMENT;
    const registered = (batcher as unknown as { _bufferAccessors?: Map<number, Accessor> })._bufferAccessors;
    if (registered?.has(key)) return registered.get(key) === globals.spriteFxAccessor ? registered.get(key)! : null;
    if (registered || !globals.spriteFxAccessor) {
        globals.spriteFxAccessor = cc.RenderData.createStaticVBAccessor(FORMAT, BUFFER_VERTICES);
        batcher.registerBufferAccessor(key, globals.spriteFxAccessor);
    }
    return globals.spriteFxAccessor;
}

function effectOf(material: cc.Material | null): Effect | null {
    return material?.effectAsset ? Effect.of(material.effectAsset, material.technique) : null;
}

function motionOf(material: cc.Material): MotionData | undefined {
    return globals.spriteFxMaterials?.[material._uuid];
}

function surfaceOf(material: cc.Material): MaterialSurface {
    let surface = surfaces.get(material);
    // The editor changes a material's effect in place.
    if (!surface || surface.effect !== effectOf(material))
        surfaces.set(material, (surface = new MaterialSurface(material)));
    return surface;
}

/** `isAsked` takes on a sprite whose material alone would not need this script. */
function refresh(drawn: Drawn, isAsked = false): void {
    const shared = drawn.sharedMaterial ?? drawn.customMaterial;
    const material = drawn.getRenderMaterial(0) ?? shared;
    const effect = effectOf(material);
    let actor = drawn.spriteFx;
    const isKept = isAsked || (actor?.shared as MaterialSurface | null | undefined)?.material === shared;
    if (!shared?.effectAsset || !material || !effect || !(isKept || effect.hasFrame || motionOf(shared))) {
        actor?.wear(null, null);
        return actor?.free();
    }
    actor = actor ?? new SpriteActor(drawn);
    const own = material === shared ? null : surfaceOf(material);
    if (own && own !== actor.own) {
        own.follows = actor.isMakingOwn;
        own.isForeign = material.parent !== shared;
        actor.isOwnOurs = false;
    }
    actor.wear(surfaceOf(shared), own);
}

export function actorOf(target: Target): Actor | undefined {
    const known = (target as Drawn).spriteFx;
    if (known?.shared) return known;
    const isDrawn = target instanceof cc.Sprite || target instanceof cc.Label;
    const drawn: Drawn | null = isDrawn ? target : (target.getComponent(cc.Sprite) ?? target.getComponent(cc.Label));
    if (drawn && !drawn.spriteFx?.shared && drawn.customMaterial) refresh(drawn, true);
    return drawn?.spriteFx;
}

export function complain(target: Target, fault: string): void {
    cc.warn(`SpriteFx: ${target.name}: ${fault}`);
}

class Timekeeper extends cc.System {
    postUpdate(seconds: number): void {
        // Listeners run in the order of their coming, and ours has to see what the others set.
        cc.director.off(cc.Director.EVENT_BEFORE_DRAW, beforeDraw);
        cc.director.on(cc.Director.EVENT_BEFORE_DRAW, beforeDraw);
        advance(seconds * cc.director.getScheduler().getTimeScale());
    }
}

function install(): void {
    globals.spriteFxUninstall?.();
    const setters = ["setMaterial", "setSharedMaterial", "setMaterialInstance"];
    const undos = [cc.Sprite, cc.Label].map((kind) => follow<Drawn>(kind, setters, refresh));
    const timekeeper = new Timekeeper();
    const listener = isSceneView ? beforeStillDraw : beforeDraw;
    cc.director.on(cc.Director.EVENT_BEFORE_DRAW, listener);
    if (!isSceneView) cc.director.registerSystem("SpriteFx", timekeeper, 0);
    globals.spriteFxUninstall = () => {
        for (const undo of undos) undo();
        cc.director.off(cc.Director.EVENT_BEFORE_DRAW, listener);
        if (!isSceneView) cc.director.unregisterSystem(timekeeper);
    };
    for (const drawn of cc.director.getScene()?.getComponentsInChildren(cc.UIRenderer) ?? []) {
        if (drawn instanceof cc.Sprite || drawn instanceof cc.Label) refresh(drawn);
    }
}

install();
