// The numbers that `docs/frames.md` promises to an effect.
import { deepStrictEqual } from "node:assert";
import { test } from "node:test";
import { EXTRA_FLOATS, Framing, REPEAT } from "../../src/game/script/framing";
import type { Kind } from "../../src/game/script/framing";

const STRIDE = 2 + EXTRA_FLOATS;
const SHEET = { width: 256, height: 256 };
/** A 32 by 16 frame at (64, 128), by its bottom-left, bottom-right, top-left and top-right. */
const UPRIGHT = [64, 144, 96, 144, 64, 128, 96, 128].map((texels) => texels / 256);
const ROTATED = [64, 128, 64, 160, 80, 128, 80, 160].map((texels) => texels / 256);

const rounded = (numbers: ArrayLike<number>): number[] =>
    Array.from(numbers, (number) => Math.round(number * 1e4) / 1e4 + 0);

/** Trimmed from a 40 by 32 image, with margins of 2, 4, 6 and 12, on a node of twice its size. */
function trimmed(uv: number[], kind: Kind = "simple"): Framing {
    const framing = new Framing();
    framing.kind = kind;
    framing.setNode(64, 32, 0, 0);
    framing.setFrame(uv, 32, 16);
    framing.setTrim({ width: 40, height: 32 }, { x: -2, y: 4 }, SHEET, 64, 128);
    return framing;
}

/** For the bottom-left and top-right vertices: the position, the UV in texels, and the place with its flags. */
function corners(framing: Framing, uv: number[]): number[][] {
    const points = [0, 0, uv[0], uv[1], 64, 32, uv[6], uv[7]];
    const out = new Float32Array(2 * STRIDE);
    framing.writeVertices(points, out, STRIDE, 0);
    return [0, 1].map((index) => {
        const [u, v, x, y, flags] = out.subarray(index * STRIDE);
        return rounded([points[index * 4], points[index * 4 + 1], u * 256, v * 256, x, y, -1000000 - flags]);
    });
}

function uniforms(framing: Framing, matrix: number[]): Record<string, number[]> {
    const all: Record<string, number[]> = {};
    framing.writeUniforms(matrix, (name, numbers) => (all[name] = rounded(numbers)));
    return all;
}

void test("a simple sprite covers its untrimmed image, however it is stored", () => {
    const [upright, rotated] = [trimmed(UPRIGHT), trimmed(ROTATED)];
    upright.wrapDown = REPEAT;
    upright.solve(0, 0);
    rotated.solve(0, 0);
    deepStrictEqual(corners(upright, UPRIGHT), [
        [-4, -24, 62, 156, 0, 1, 2100],
        [76, 40, 102, 124, 1, 0, 2100],
    ]);
    deepStrictEqual(corners(rotated, ROTATED), [
        [-4, -24, 52, 126, 0, 1, 1101],
        [76, 40, 84, 166, 1, 0, 1101],
    ]);
});

void test("growth moves the quad, its UVs and its places together", () => {
    const framing = trimmed(UPRIGHT);
    framing.solve(0, 8);
    deepStrictEqual(corners(framing, UPRIGHT)[0], [-20, -40, 54, 164, -0.2, 1.25, 1100]);
});

void test("a tiled sprite does not grow, and its places can run across the node", () => {
    const framing = trimmed(UPRIGHT, "tiled");
    framing.solve(1, 8);
    deepStrictEqual(corners(framing, UPRIGHT), [
        [0, 0, 64, 144, 0, 1, 4420],
        [64, 32, 96, 128, 1, 0, 4420],
    ]);
});

void test("a frame that a script cut from a sheet has no margins", () => {
    const framing = new Framing();
    framing.setFrame(UPRIGHT, 32, 16);
    framing.setTrim(SHEET, { x: 0, y: 0 }, SHEET, 64, 128);
    deepStrictEqual(framing.longest, 32);
});

void test("undoing a flip gives the frame as it is stored", () => {
    for (const uv of [UPRIGHT, ROTATED]) {
        const flipped = trimmed(
            [6, 7, 4, 5, 2, 3, 0, 1].map((index) => uv[index]),
            "filled",
        );
        const stored = trimmed(uv, "filled");
        flipped.unflip();
        flipped.solve(0, 0);
        stored.solve(0, 0);
        deepStrictEqual(corners(flipped, uv), corners(stored, uv));
    }
});

void test("the uniforms turn a position into a place in a turned and scaled node", () => {
    const framing = trimmed(UPRIGHT);
    framing.solve(2, 0);
    const all = uniforms(framing, [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 100, 64, 0, 1]);
    deepStrictEqual([all.fxAcross, all.fxDown], [rounded([0, 1 / 128, 0, -0.5]), rounded([1 / 32, 0, 0, -68 / 32])]);
    deepStrictEqual(
        [all.fxGrowPixels, all.fxGrowUnits],
        [
            [2, 4, 6, 12],
            [4, 8, 12, 24],
        ],
    );
    deepStrictEqual(all.fxOrigin, rounded([62 / 256, 124 / 256, -1004400, 0]));
});
