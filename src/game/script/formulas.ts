// How values move. Each formula mirrors one that spritefx previews with.

/** A value at a moment, and how it moves on to the next one. */
export interface Key {
    time: number;
    value: number[];
    ease: (progress: number) => number;
}

export const wrap = (value: number, length: number): number => (value % length) + (value % length < 0 ? length : 0);

export const pingPong = (time: number, length: number): number => length - Math.abs(wrap(time, 2 * length) - length);

export const lerp = (from: number, to: number, amount: number): number => from + (to - from) * amount;

export const sine = (turns: number): number => 0.5 - 0.5 * Math.cos(wrap(turns, 1) * 2 * Math.PI);

export const triangle = (turns: number): number => 1 - Math.abs(2 * wrap(turns, 1) - 1);

export const square = (turns: number): number => Math.floor(2 * wrap(turns, 1));

export const saw = (turns: number): number => wrap(turns, 1);

export const linear = (progress: number): number => progress;

export const easeIn = (progress: number): number => progress * progress;

export const easeOut = (progress: number): number => progress * (2 - progress);

export const easeInOut = (progress: number): number => progress * progress * (3 - 2 * progress);

export const hold = (): number => 0;

export function keyframes(keys: Key[], time: number): number[] {
    let next = 0;
    while (next < keys.length && keys[next].time <= time) next++;
    if (next === 0 || next === keys.length) return keys[Math.max(next - 1, 0)].value;
    const from = keys[next - 1];
    const to = keys[next];
    const amount = from.ease((time - from.time) / (to.time - from.time));
    const count = Math.min(from.value.length, to.value.length);
    const mixed: number[] = [];
    for (let index = 0; index < count; index++) mixed[index] = lerp(from.value[index], to.value[index], amount);
    return mixed;
}
