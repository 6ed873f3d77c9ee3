// Creator 2.4.
import { Actor, advance, beforeDraw, beforeStillDraw, follow, watch } from "./actor";
import { Effect } from "./effect";
import type { EffectData, Property } from "./effect";
import { CLAMP, EXTRA_ATTRIBUTES, EXTRA_FLOATS, MIRROR, REPEAT, framing, writeValues } from "./framing";
import type { Kind } from "./framing";
import type { MotionData, SizeOf } from "./motion";
import { Surface } from "./surface";

export type Target = cc.Node | cc.Component;

// The editor's types leave out much of what follows, so this script has its own.
interface Size {
    width: number;
    height: number;
}

interface Point {
    x: number;
    y: number;
}

interface Material {
    _uuid: string;
    effectAsset: EffectData | null;
    techniqueIndex: number;
    effect: { _dirty: boolean; passes: { _properties: Record<string, unknown> }[] } | null;
    /** In a sprite's variant, the shared material. */
    material?: Material;
    getHash(): number;
    getProperty(name: string, pass: number): number | ArrayLike<number> | undefined;
    setProperty(...call: unknown[]): void;
}

interface Texture extends Size {
    _magFilter: number;
    _wrapS: number;
    _wrapT: number;
}

interface Frame {
    uv: number[];
    _rect: (Point & Size) | null;
    _texture: (Texture & { loaded: boolean }) | null;
    _original: { _texture: Texture; _x: number; _y: number } | null;
    _originalSize: Size;
    _offset: Point;
    insetLeft: number;
    insetTop: number;
    insetRight: number;
    insetBottom: number;
}

interface Buffer {
    _vData: Float32Array;
    _iData: Uint16Array;
    request(vertices: number, indices: number): { byteOffset: number; vertexOffset: number; indiceOffset: number };
}

interface Batcher {
    worldMatDirty: number;
    getBuffer?(kind: string, format: unknown): Buffer;
}

interface Assembler {
    packToDynamicAtlas?(drawn: Drawn, frame: Frame): void;
    floatsPerVert: number;
    verticesCount: number;
    indicesCount: number;
    _renderData: { vDatas: Float32Array[]; uintVDatas: Uint32Array[]; iDatas: Uint16Array[] };
    updateWorldVerts(drawn: { node: { _worldMatrix: { m: ArrayLike<number> } } }): void;
    updateRenderData: (this: Assembler, drawn: Drawn) => void;
    fillBuffers: (this: Assembler, drawn: Drawn, batcher: Batcher) => void;
}

interface Drawn {
    spriteFx?: SpriteActor;
    isValid: boolean;
    enabledInHierarchy: boolean;
    node: Size & {
        anchorX: number;
        anchorY: number;
        opacity: number;
        is3DNode: boolean;
        color: { r: number; g: number; b: number };
        _worldMatrix: { m: ArrayLike<number> };
        _updateWorldMatrix(): void;
        emit(event: string, clip: string): void;
    };
    _materials: (Material | null | undefined)[];
    _assembler: Assembler | null;
    _vertsDirty: boolean;
    _checkBacth: (this: Drawn, batcher: Batcher, mask: number) => void;
    getMaterial(index: number): Material | null;
    // A Sprite's.
    spriteFrame?: Frame | null;
    type: number;
    trim: boolean;
    // A Label's.
    _frame?: Frame | null;
    font?: unknown;
    cacheMode?: number;
}

interface Engine {
    Sprite: { prototype: Drawn };
    Label: { prototype: Drawn; CacheMode: { CHAR: number } };
    BitmapFont: new () => unknown;
    Material: { prototype: Material };
    Texture2D: { Filter: { NEAREST: number }; WrapMode: { REPEAT: number; MIRRORED_REPEAT: number } };
    Director: { EVENT_AFTER_UPDATE: string };
    director: { getDeltaTime(): number; getScene(): { getComponentsInChildren(kind: unknown): Drawn[] } | null };
    renderer: { _handle?: Batcher };
    gfx: { VertexFormat: new (attributes: object[]) => unknown; ATTR_TYPE_FLOAT32: number; ATTR_TYPE_UINT8: number };
    sys: { isNative: boolean };
}

const engine = cc as unknown as Engine;
/** The editor runs this script afresh after every change, in the same engine. */
const globals = window as {
    CC_EDITOR?: boolean;
    spriteFxMaterials?: Record<string, MotionData | undefined>;
    spriteFxUninstall?: () => void;
};

const PLAIN_STRIDE = 5;
const UV_AT = 2;
const COLOR_AT = 4;
const STRIDE = PLAIN_STRIDE + EXTRA_FLOATS;
/** By `Sprite.Type`. The last is a mesh. */
const KINDS: Kind[] = ["simple", "sliced", "tiled", "filled", "filled"];
const WHOLE_TEXTURE = [0, 1, 1, 1, 0, 0];
/** Has an assembler leave its vertices in the node's own space. */
const UNMOVED = { node: { _worldMatrix: { m: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] } } };

const surfaces = new WeakMap<Material, MaterialSurface>();
let wideBuffer: Buffer | undefined;

class MaterialSurface extends Surface {
    constructor(readonly material: Material) {
        super(effectOf(material)!, material.material ? undefined : motionOf(material));
        this.follows = !!material.material;
        // On native, a variant is a copy.
        this.inherits = this.follows && !engine.sys.isNative;
        watch(material, this);
    }

    read({ name, count }: Property, pass = 0): number[] {
        const passes = this.material.effect!.passes;
        const holder = passes[pass]?._properties[name] ? pass : passes.findIndex((other) => !!other._properties[name]);
        const value = this.material.getProperty(name, holder) ?? 0;
        return typeof value === "number" ? new Array<number>(count).fill(value) : Array.from(value);
    }

    write({ name, count }: Property, numbers: number[], only?: number): void {
        const passes = this.material.effect!.passes;
        for (let pass = 0; pass < passes.length; pass++) {
            if (passes[pass]._properties[name] && (only === undefined || pass === only))
                this.repeat([name, count === 1 ? numbers[0] : new Float32Array(numbers), pass]);
        }
    }

    repeat(call: unknown[]): void {
        engine.Material.prototype.setProperty.call(this.material, ...call);
    }

    /** A batch key holds the values of the moment at which it is made, so it is made without the moving ones. */
    renewKey(variant: Material): void {
        const driven = this.drivers
            .filter(({ name }) => this.isDriving(name))
            .map(({ name }) => this.effect.properties[name]!);
        const values = driven.map((property) => this.read(property));
        for (const property of driven) this.write(property, new Array<number>(property.count).fill(0));
        variant.getHash();
        for (let index = 0; index < driven.length; index++) this.write(driven[index], values[index]);
    }

    protected inherit({ name }: Property): void {
        if (!this.inherits) return;
        for (const pass of this.material.effect!.passes) delete pass._properties[name];
        this.material.effect!._dirty = true;
    }
}

/** The engine goes on building its plain vertices, and a wider copy of them is drawn. */
class SpriteActor extends Actor {
    private assembler: Assembler | null = null;
    /** The x, y, u and v of each vertex. */
    private readonly points: number[] = [];
    private floats = new Float32Array(0);
    private words = new Uint32Array(0);

    constructor(private readonly drawn: Drawn) {
        super();
        drawn.spriteFx = this;
        drawn._checkBacth = checkBatch;
    }

    isValid(): boolean {
        return this.drawn.isValid;
    }

    isActive(): boolean {
        return this.drawn.enabledInHierarchy;
    }

    size(of: SizeOf): Size {
        if (of === "canvas") return cc.game.canvas;
        return (of === "sprite" && this.drawn.spriteFrame?._rect) || this.drawn.node;
    }

    tint(): number[] {
        const { color, opacity } = this.drawn.node;
        return [color.r / 255, color.g / 255, color.b / 255, opacity / 255];
    }

    emit(event: string, clip: string): void {
        this.drawn.node.emit(event, clip);
    }

    markStale(): void {
        this.isMeshStale = true;
    }

    /** Runs just before the sprite is drawn. The engine changes assemblers without notice. */
    prepare(): void {
        const assembler = this.drawn._assembler!;
        if (this.isWide && (assembler !== this.assembler || assembler.fillBuffers !== fillBuffers)) {
            this.assembler = assembler;
            assembler.fillBuffers = fillBuffers;
            assembler.updateRenderData = updateRenderData;
            this.isMeshStale = true;
        }
        const variant = this.drawn._materials[0];
        if (this.shared?.drivers.length && variant?.effect?._dirty) (this.shared as MaterialSurface).renewKey(variant);
    }

    fill(assembler: Assembler, batcher: Batcher): void {
        const isNew = this.isOutgrown();
        if (isNew && !this.layOut(assembler)) return;
        const { points, floats, words } = this;
        if (isNew || batcher.worldMatDirty) {
            const matrix = this.drawn.node._worldMatrix.m;
            for (let from = 0, to = 0; from < points.length; from += 4, to += STRIDE) {
                floats[to] = matrix[0] * points[from] + matrix[4] * points[from + 1] + matrix[12];
                floats[to + 1] = matrix[1] * points[from] + matrix[5] * points[from + 1] + matrix[13];
            }
        }
        const { uintVDatas, iDatas } = assembler._renderData;
        const count = points.length / 4;
        for (let index = 0; index < count; index++) {
            words[index * STRIDE + COLOR_AT] = uintVDatas[0][index * PLAIN_STRIDE + COLOR_AT];
        }
        if (isNew || this.areValuesStale) writeValues(this.values, floats, STRIDE);
        this.areValuesStale = false;

        const buffer = wideBuffer!;
        const { byteOffset, vertexOffset, indiceOffset } = buffer.request(count, assembler.indicesCount);
        buffer._vData.set(floats, byteOffset / Float32Array.BYTES_PER_ELEMENT);
        for (let index = 0; index < assembler.indicesCount; index++) {
            buffer._iData[indiceOffset + index] = vertexOffset + iDatas[0][index];
        }
    }

    protected canWiden(): boolean {
        const batcher = engine.renderer._handle;
        if (engine.sys.isNative || this.drawn.node.is3DNode || !batcher?.getBuffer) return false;
        if (wideBuffer) return true;
        const { VertexFormat, ATTR_TYPE_FLOAT32: type, ATTR_TYPE_UINT8 } = engine.gfx;
        const format = new VertexFormat([
            { name: "a_position", type, num: 2 },
            { name: "a_uv0", type, num: 2 },
            { name: "a_color", type: ATTR_TYPE_UINT8, num: 4, normalize: true },
            ...EXTRA_ATTRIBUTES.map((name) => ({ name, type, num: 3 })),
        ]);
        wideBuffer = batcher.getBuffer("mesh", format);
        return true;
    }

    protected settle(): void {
        const { drawn } = this;
        const frame = drawn.spriteFrame;
        if (frame?._texture?.loaded) drawn._assembler?.packToDynamicAtlas?.(drawn, frame);
        else if (drawn._frame?._texture && drawn._vertsDirty) drawn._assembler?.updateRenderData(drawn);
    }

    protected describe(): boolean {
        const { drawn } = this;
        const frame = drawn.spriteFrame ?? drawn._frame;
        const texture = frame?._original?._texture ?? frame?._texture;
        if (!frame || !texture) return false;
        const { node } = drawn;
        const rect = frame._rect;
        framing.setNode(node.width, node.height, node.anchorX, node.anchorY);
        framing.isNearest = texture._magFilter === engine.Texture2D.Filter.NEAREST;
        framing.wrapAcross = wrapOf(texture._wrapS);
        framing.wrapDown = wrapOf(texture._wrapT);

        const isBitmapFont = drawn.font instanceof engine.BitmapFont;
        if (!rect || (!isBitmapFont && drawn.cacheMode === engine.Label.CacheMode.CHAR)) {
            framing.kind = "letters";
            framing.setFrame(WHOLE_TEXTURE, texture.width, texture.height);
            return true;
        }
        // The rectangle of a Label's own texture is not kept up to date.
        const { width, height } = drawn.spriteFrame || isBitmapFont ? rect : texture;
        framing.setFrame(frame.uv, width, height);
        if (!drawn.spriteFrame) {
            framing.kind = isBitmapFont ? "letters" : "text";
            return true;
        }
        const kind = (framing.kind = KINDS[drawn.type]);
        framing.trims = drawn.trim || kind !== "simple";
        framing.setTrim(
            frame._originalSize,
            frame._offset,
            texture,
            frame._original?._x ?? rect.x,
            frame._original?._y ?? rect.y,
        );
        if (kind === "filled") framing.unflip();
        if (kind === "sliced")
            framing.insets.splice(0, 4, frame.insetLeft, frame.insetTop, frame.insetRight, frame.insetBottom);
        return true;
    }

    protected worldMatrix(): ArrayLike<number> {
        this.drawn.node._updateWorldMatrix();
        return this.drawn.node._worldMatrix.m;
    }

    protected keepOwnMaterial(): void {
        // Every sprite has a variant, and those with equal values are batched.
    }

    private layOut(assembler: Assembler): boolean {
        if (!this.solve()) return false;
        const { points } = this;
        const count = assembler.verticesCount;
        assembler.updateWorldVerts(UNMOVED);
        const plain = assembler._renderData.vDatas[0];
        if (points.length > count * 4) points.length = count * 4;
        for (let index = 0; index < count * 4; index++)
            points[index] = plain[(index >> 2) * PLAIN_STRIDE + (index & 3)];
        assembler.updateWorldVerts(this.drawn);
        if (this.floats.length !== count * STRIDE) {
            this.floats = new Float32Array(count * STRIDE);
            this.words = new Uint32Array(this.floats.buffer);
        }
        framing.writeVertices(points, this.floats, STRIDE, UV_AT);
        this.isMeshStale = false;
        return true;
    }
}

// These three are put on the components that this script looks after, and on their assemblers.
function checkBatch(this: Drawn, batcher: Batcher, mask: number): void {
    this.spriteFx!.prepare();
    (Object.getPrototypeOf(this) as Drawn)._checkBacth.call(this, batcher, mask);
}

function updateRenderData(this: Assembler, drawn: Drawn): void {
    drawn.spriteFx?.markStale();
    (Object.getPrototypeOf(this) as Assembler).updateRenderData.call(this, drawn);
}

function fillBuffers(this: Assembler, drawn: Drawn, batcher: Batcher): void {
    if (drawn.spriteFx?.isWide && this.floatsPerVert === PLAIN_STRIDE) return drawn.spriteFx.fill(this, batcher);
    // Assemblers are pooled, so this one may have passed to a plain sprite.
    const original = Object.getPrototypeOf(this) as Assembler;
    this.fillBuffers = original.fillBuffers;
    this.updateRenderData = original.updateRenderData;
    this.updateWorldVerts(drawn);
    this.fillBuffers(drawn, batcher);
}

function wrapOf(mode: number): number {
    if (mode === engine.Texture2D.WrapMode.REPEAT) return REPEAT;
    return mode === engine.Texture2D.WrapMode.MIRRORED_REPEAT ? MIRROR : CLAMP;
}

function effectOf(material: Material): Effect | null {
    const { effectAsset, techniqueIndex } = material.material ?? material;
    return effectAsset && material.effect ? Effect.of(effectAsset, techniqueIndex) : null;
}

function motionOf(material: Material): MotionData | undefined {
    return globals.spriteFxMaterials?.[material._uuid];
}

function surfaceOf(material: Material): MaterialSurface {
    let surface = surfaces.get(material);
    // The editor changes a material's effect in place.
    if (!surface || surface.effect !== effectOf(material))
        surfaces.set(material, (surface = new MaterialSurface(material)));
    return surface;
}

/** `isAsked` takes on a sprite whose material alone would not need this script. */
function refresh(drawn: Drawn, isAsked = false): void {
    const variant = drawn._materials[0];
    const shared = variant?.material;
    const effect = shared && effectOf(shared);
    const actor = drawn.spriteFx;
    const isKept = isAsked || (actor?.shared as MaterialSurface | null | undefined)?.material === shared;
    if (!variant || !shared || !effect || !(isKept || effect.hasFrame || motionOf(shared)))
        return actor?.wear(null, null);
    (actor ?? new SpriteActor(drawn)).wear(surfaceOf(shared), surfaceOf(variant));
}

export function actorOf(target: Target): Actor | undefined {
    const holder = target as unknown as { getComponent(kind: unknown): Drawn | null };
    const drawn =
        "spriteFx" in target
            ? (target as unknown as Drawn)
            : (holder.getComponent(engine.Sprite) ?? holder.getComponent(engine.Label));
    if (drawn && !drawn.spriteFx?.shared && drawn.getMaterial(0)) refresh(drawn, true);
    return drawn?.spriteFx;
}

export function complain(target: Target, fault: string): void {
    cc.warn(`SpriteFx: ${target.name}: ${fault}`);
}

function afterUpdate(): void {
    // Listeners run in the order of their coming, and ours has to see what the others set.
    cc.director.off(cc.Director.EVENT_BEFORE_DRAW, beforeDraw);
    cc.director.on(cc.Director.EVENT_BEFORE_DRAW, beforeDraw);
    advance(engine.director.getDeltaTime() * cc.director.getScheduler().getTimeScale());
}

function install(): void {
    globals.spriteFxUninstall?.();
    const kinds = [engine.Sprite, engine.Label];
    const undos = kinds.map((kind) => follow(kind, ["setMaterial", "_activateMaterial", "_on3DNodeChanged"], refresh));
    // In the editor no material is ever changed, since it might be saved.
    const listener = globals.CC_EDITOR ? beforeStillDraw : beforeDraw;
    cc.director.on(cc.Director.EVENT_BEFORE_DRAW, listener);
    if (!globals.CC_EDITOR) cc.director.on(engine.Director.EVENT_AFTER_UPDATE, afterUpdate);
    globals.spriteFxUninstall = () => {
        for (const undo of undos) undo();
        cc.director.off(cc.Director.EVENT_BEFORE_DRAW, listener);
        cc.director.off(engine.Director.EVENT_AFTER_UPDATE, afterUpdate);
    };
    for (const kind of kinds) {
        for (const drawn of engine.director.getScene()?.getComponentsInChildren(kind) ?? []) refresh(drawn);
    }
}

install();
