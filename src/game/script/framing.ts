// Where a sprite lies in its texture and how far it grows, as vertex attributes or as uniforms.

export type Kind = "simple" | "sliced" | "tiled" | "filled" | "text" | "letters";

interface Box {
    x: number;
    y: number;
    width: number;
    height: number;
}

export const CLAMP = 1;
export const REPEAT = 2;
export const MIRROR = 3;
/** The floats that follow the engine's own in each vertex. */
export const EXTRA_FLOATS = 15;
export const EXTRA_ATTRIBUTES = ["a_fxPlace", "a_fxRectMin", "a_fxRectMax", "a_fxSize", "a_fxValues"];
/** Flags are stored below this, where no position's z lies. */
const FLAGS_START = -1000000;
const OVER_NODE = 4;
const NO_EDGE = 2;
/** In pixels: more than a UV's rounding, and less than any border. */
const NEAR_EDGE = 0.25;

/** The engine's part says what a sprite shows; `solve` works out the rest. Sides go left, top, right, bottom. */
export class Framing {
    kind: Kind = "simple";
    isNearest = false;
    wrapAcross = CLAMP;
    wrapDown = CLAMP;
    /** Whether the node covers only the trimmed frame. */
    trims = true;
    readonly insets = [0, 0, 0, 0];
    /** From the node's origin, with y upwards. */
    readonly node: Box = { x: 0, y: 0, width: 0, height: 0 };

    private width = 1;
    private height = 1;
    private readonly margins = new Float64Array(4);
    private isRotated = false;
    /** The UV of the frame's top-left, and its change from there to the right edge and to the bottom one. */
    private cornerU = 0;
    private cornerV = 0;
    private spanAcross = 1;
    private spanDown = 1;

    private isOverNode = false;
    private flags = 0;
    private readonly rect = [0, 0, 1, 1];
    /** The size that a place runs over, and the two changes of UV for a pixel. */
    private readonly scale = [1, 1, 1, 1];
    private readonly growPixels = [0, 0, 0, 0];
    private readonly growUnits = [0, 0, 0, 0];

    /** The longer side of the untrimmed image. */
    get longest(): number {
        const margins = this.margins;
        return Math.max(margins[0] + this.width + margins[2], margins[1] + this.height + margins[3]);
    }

    setNode(width: number, height: number, anchorX: number, anchorY: number): void {
        const node = this.node;
        node.x = -anchorX * width;
        node.y = -anchorY * height;
        node.width = width;
        node.height = height;
    }

    /** An untrimmed frame. `uv` starts with its bottom-left, bottom-right and top-left, as they are shown. */
    setFrame(uv: ArrayLike<number>, width: number, height: number): void {
        const isRotated = (this.isRotated = uv[0] === uv[2]);
        this.cornerU = uv[4];
        this.cornerV = uv[5];
        this.spanAcross = isRotated ? uv[3] - uv[1] : uv[2] - uv[0];
        this.spanDown = isRotated ? uv[0] - uv[4] : uv[1] - uv[5];
        this.width = width || 1;
        this.height = height || 1;
        for (let side = 0; side < 4; side++) this.margins[side] = 0;
    }

    /** For the types of sprite that take no notice of a flipped frame. */
    unflip(): void {
        const spanU = this.isRotated ? this.spanDown : this.spanAcross;
        const spanV = this.isRotated ? this.spanAcross : this.spanDown;
        this.cornerU += this.isRotated ? Math.max(spanU, 0) : Math.min(spanU, 0);
        this.cornerV += Math.min(spanV, 0);
        this.spanAcross = Math.abs(this.spanAcross);
        this.spanDown = this.isRotated ? -Math.abs(this.spanDown) : Math.abs(this.spanDown);
    }

    /** `x` and `y` are the frame's place in `texture`, which is the one that it was imported in. */
    setTrim(
        image: Omit<Box, "x" | "y">,
        offset: Pick<Box, "x" | "y">,
        texture: typeof image,
        x: number,
        y: number,
    ): void {
        const left = (image.width - this.width) / 2 + offset.x;
        const top = (image.height - this.height) / 2 - offset.y;
        // A frame that a script cut from a sheet still has the sheet as its image.
        const isSheet = image.width === texture.width && image.height === texture.height;
        if (this.trims && isSheet && (Math.abs(left - x) >= 1 || Math.abs(top - y) >= 1)) return;
        this.margins[0] = Math.max(left, 0);
        this.margins[1] = Math.max(top, 0);
        this.margins[2] = Math.max(image.width - this.width - left, 0);
        this.margins[3] = Math.max(image.height - this.height - top, 0);
    }

    /** `space` is the effect's `fxSpace`, and `growth` is in pixels of the image. */
    solve(space: number, growth: number): void {
        const { kind, margins, node, rect, scale, isRotated } = this;
        const endU = this.cornerU + (isRotated ? this.spanDown : this.spanAcross);
        const endV = this.cornerV + (isRotated ? this.spanAcross : this.spanDown);
        rect[0] = Math.min(this.cornerU, endU);
        rect[1] = Math.min(this.cornerV, endV);
        rect[2] = Math.max(this.cornerU, endU);
        rect[3] = Math.max(this.cornerV, endV);

        const imageWidth = margins[0] + this.width + margins[2];
        const imageHeight = margins[1] + this.height + margins[3];
        const isStretched = kind !== "simple" && kind !== "filled";
        const isOverNode = (this.isOverNode = kind === "letters" || space >= (isStretched ? 1 : 2));
        scale[0] = (isOverNode ? node.width : imageWidth) || 1;
        scale[1] = (isOverNode ? node.height : imageHeight) || 1;
        scale[2] = this.spanAcross / this.width;
        scale[3] = this.spanDown / this.height;

        const isTrimmed = imageWidth > this.width || imageHeight > this.height;
        const isWhole = !isRotated && !isTrimmed && rect[2] - rect[0] === 1 && rect[3] - rect[1] === 1;
        const edge = isOverNode && kind === "tiled" ? NO_EDGE : Number(this.isNearest);
        const wraps = isOverNode ? 11 * OVER_NODE : isWhole ? 0 : this.wrapAcross + 10 * this.wrapDown;
        this.flags = FLAGS_START - (Number(isRotated) + 10 * edge + 100 * wraps);

        for (let side = 0; side < 4; side++) {
            const isAcross = side % 2 === 0;
            const units = isAcross ? node.width : node.height;
            const pixels = isAcross ? this.width : this.height;
            let outset = kind === "text" || kind === "sliced" ? growth : 0;
            let unitsPerPixel = 1;
            if (kind === "simple") {
                outset = margins[side] + growth;
                unitsPerPixel = units / (this.trims ? pixels : isAcross ? imageWidth : imageHeight);
            } else if (kind === "sliced") {
                const borders = this.insets[side] + this.insets[(side + 2) % 4];
                const centre = Math.max(units - borders, 0) / Math.max(pixels - borders, 1);
                unitsPerPixel = this.insets[side] > 0 ? Math.min(units / borders, 1) : centre;
            }
            this.growPixels[side] = outset;
            this.growUnits[side] = outset * unitsPerPixel;
        }
    }

    /**
     * Grows `points`, which holds x, y, u and v for each vertex, and writes their UVs and all but the values into
     * `out`. In a vertex there, the UV is at `uvAt`, and the extra floats come last.
     */
    writeVertices(points: number[], out: Float32Array, stride: number, uvAt: number): void {
        const { node, rect, growPixels, growUnits, isRotated, isOverNode, cornerU, cornerV, flags } = this;
        const width = this.scale[0];
        const height = this.scale[1];
        const stepAcross = this.scale[2];
        const stepDown = this.scale[3];
        const left = this.margins[0];
        const top = this.margins[1];
        const hasLetters = this.kind === "letters";
        for (let from = 0, to = 0; from < points.length; from += 4, to += stride) {
            if (hasLetters && from % 16 === 0) {
                for (let axis = 0; axis < 2; axis++) {
                    rect[axis] = Math.min(points[from + 2 + axis], points[from + 14 + axis]);
                    rect[axis + 2] = Math.max(points[from + 2 + axis], points[from + 14 + axis]);
                }
            }
            const u = points[from + 2] - cornerU;
            const v = points[from + 3] - cornerV;
            let across = (isRotated ? v : u) / stepAcross;
            let down = (isRotated ? u : v) / stepDown;
            // A vertex on the frame's edge moves outwards, as `fxGrow` moves it in the shader.
            if (across < NEAR_EDGE) {
                across -= growPixels[0];
                points[from] -= growUnits[0];
            } else if (across > this.width - NEAR_EDGE) {
                across += growPixels[2];
                points[from] += growUnits[2];
            }
            if (down < NEAR_EDGE) {
                down -= growPixels[1];
                points[from + 1] += growUnits[1];
            } else if (down > this.height - NEAR_EDGE) {
                down += growPixels[3];
                points[from + 1] -= growUnits[3];
            }
            out[to + uvAt] = cornerU + (isRotated ? down * stepDown : across * stepAcross);
            out[to + uvAt + 1] = cornerV + (isRotated ? across * stepAcross : down * stepDown);

            const at = to + stride - EXTRA_FLOATS;
            out[at] = (isOverNode ? points[from] - node.x : left + across) / width;
            out[at + 1] = (isOverNode ? node.y + node.height - points[from + 1] : top + down) / height;
            out[at + 2] = flags;
            out[at + 3] = rect[0];
            out[at + 4] = rect[1];
            out[at + 5] = stepAcross;
            out[at + 6] = rect[2];
            out[at + 7] = rect[3];
            out[at + 8] = stepDown;
            out[at + 9] = width;
            out[at + 10] = height;
        }
    }

    /** The members of `FxFrame`, for a node with this world matrix. */
    writeUniforms(matrix: ArrayLike<number>, write: (name: string, numbers: number[]) => void): void {
        const { margins, node, scale } = this;
        const across = -margins[0] * scale[2];
        const down = -margins[1] * scale[3];
        const origin = this.isRotated ? [down, across] : [across, down];
        write("fxRect", this.rect);
        write("fxScale", scale);
        write("fxOrigin", [this.cornerU + origin[0], this.cornerV + origin[1], this.flags, 0]);
        write("fxGrowPixels", this.growPixels);
        write("fxGrowUnits", this.growUnits);

        const right = [matrix[0], matrix[1], matrix[2], 0];
        const below = [-matrix[4], -matrix[5], -matrix[6], 0];
        write("fxAxisX", right);
        write("fxAxisY", below);
        if (!this.isOverNode) return;
        const position = [matrix[12], matrix[13], matrix[14]];
        write("fxAcross", placeRow(right, below, position, node.x, scale[0]));
        write("fxDown", placeRow(below, right, position, -node.y - node.height, scale[1]));
    }
}

const dot = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The row that gives 0 at `start` units along `axis` from `position`, 1 at `length` more, and ignores `other`. */
function placeRow(axis: number[], other: number[], position: number[], start: number, length: number): number[] {
    const lean = dot(axis, other) / (dot(other, other) || 1);
    const square = [0, 1, 2].map((index) => axis[index] - lean * other[index]);
    const row = square.map((number) => number / (dot(square, axis) * length || 1));
    return row.concat(-dot(row, position) - start / length);
}

/** Writes a sprite's four values into each of its vertices. */
export function writeValues(values: number[], out: Float32Array, stride: number): void {
    for (let end = stride; end <= out.length; end += stride) {
        out[end - 4] = values[3];
        out[end - 3] = values[0];
        out[end - 2] = values[1];
        out[end - 1] = values[2];
    }
}

export const framing = new Framing();
